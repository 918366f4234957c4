"""`cutthroat solve`"""

from typing import Annotated

from typer import Option

from cutthroat import api
from cutthroat.cli import options
from cutthroat.cli.output import saving_first, show, terminal_session
from gametree.files.saving import check_writable
from reports.focus import check_focus, read_focus
from reports.solution import solution_document
from reports.words import either
from solver.habits.reading import parse_habit_flags
from solver.methods.registry import bare_job, check_table, method_names


@options.with_flag_group
def solve(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    habits: options.Habits = None,
    target: options.Target = None,
    method: Annotated[
        str, Option(metavar="NAME", help=f"How to solve: {either(method_names())}.")
    ] = "auto",
    seat: options.Seat = None,
    bids: options.Bids = None,
    played: options.Played = None,
    format: options.Format = "table",
    save: Annotated[
        str | None, Option(metavar="FILE", help="Also save the solution in this file.")
    ] = None,
    max_time: options.MaxTime = None,
    no_cache: options.NoCache = False,
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    cluster: Annotated[
        str | None,
        Option(
            metavar="WHERE",
            help="Share a two-card solve among dask workers. Give local "
            "to start them here, or a scheduler's address such as tcp://HOST:PORT.",
        ),
    ] = None,
) -> int:
    """Find the equilibrium bids and play for every seat.

    With two cards each and 5 to 10 players, the answer is an estimate. Three or more cards need
    a small deck, such as --suits 4 --ranks 3.
    """
    rules = flags.rules()
    check_table(rules)
    focus, by_seat = (
        read_focus(rules, seat, bids, played),
        parse_habit_flags(habits or [], rules.players),
    )
    objective = aim.chosen(flags, rules)
    check_focus(bare_job(rules, objective, target, method), focus)
    if save is not None:
        check_writable(save)
    with terminal_session(no_cache) as session:
        solution = api.solve(
            rules, objective, by_seat, target, method,
            max_time=max_time, session=session, seed=seed, effort=effort,
            cluster=cluster,
        )  # fmt: skip
    with saving_first("solution", solution.save, save):
        return show(solution_document(solution, focus, flags.has_own_schedule()), format, solution)
