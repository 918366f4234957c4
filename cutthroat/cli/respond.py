"""`cutthroat respond`"""

from typing import Annotated

from typer import Option

from cutthroat import api
from cutthroat.cli import options
from cutthroat.cli.output import show, terminal_session
from reports.response import response_document
from solver.habits.reading import parse_habit_flags


@options.with_flag_group
def respond(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    habits: options.Habits = None,
    seat: Annotated[int | None, Option(metavar="N", help="The seat that responds: yours.")] = None,
    others: Annotated[
        str,
        Option(
            metavar="NAME",
            help="adapt: everyone knows the habit. fixed: only --seat knows, and the rest keep "
            "their equilibrium strategies.",
        ),
    ] = "adapt",
    target: options.Target = None,
    format: options.Format = "table",
    max_time: options.MaxTime = None,
    no_cache: options.NoCache = False,
) -> int:
    """What to do differently against a known habit."""
    rules = flags.rules()
    by_seat = parse_habit_flags(habits or [], rules.players)
    with terminal_session(no_cache) as session:
        response = api.respond(
            rules, by_seat, seat, others, objective=aim.chosen(flags, rules), target=target,
            max_time=max_time, session=session,
        )  # fmt: skip
    return show(response_document(response), format, response.solution, response.equilibrium)
