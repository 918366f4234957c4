"""`cutthroat respond`"""

from typing import Annotated

from typer import Option

from cutthroat import api
from cutthroat.cli import options
from cutthroat.cli.output import SHORT_OF_TARGET, note, show, terminal_session
from reports.estimated_response import estimated_response_document
from reports.response import response_document
from solver.engine.response import Response
from solver.habits.reading import parse_habit_flags


@options.with_flag_group
def respond(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    habits: options.Habits = None,
    seat: Annotated[
        int | None, Option(metavar="N", help="Your seat, which responds to the habit.")
    ] = None,
    others: Annotated[
        str,
        Option(
            metavar="NAME",
            help="With adapt, everyone knows the habit. With fixed, only --seat knows, and "
            "the rest keep their usual strategies.",
        ),
    ] = "adapt",
    method: Annotated[
        str,
        Option(
            metavar="NAME",
            help="With auto, the answer is certified where the table can be solved, and is "
            "otherwise estimated. Or ask for exact or estimate.",
        ),
    ] = "auto",
    target: options.Target = None,
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    format: options.Format = "table",
    max_time: options.MaxTime = None,
    no_cache: options.NoCache = False,
) -> int:
    """Show what to do differently against a known habit."""
    rules = flags.rules()
    by_seat = parse_habit_flags(habits or [], rules.players)
    with terminal_session(no_cache) as session:
        response = api.respond(
            rules, by_seat, seat, others, objective=aim.chosen(flags, rules), target=target,
            max_time=max_time, method=method, seed=seed, effort=effort, session=session,
        )  # fmt: skip
    if isinstance(response, Response):
        return show(response_document(response), format, response.solution, response.equilibrium)
    show(estimated_response_document(response), format)
    if response.is_cut_short:
        note("Time ran out, so this estimate rests on fewer deals than usual.")
    return SHORT_OF_TARGET * response.is_cut_short
