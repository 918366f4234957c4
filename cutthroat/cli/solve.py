"""`cutthroat solve`"""

from functools import partial
from typing import Annotated

from typer import Option

from cutthroat import api
from cutthroat.cli import options
from cutthroat.cli.output import note, saving_first, show, terminal_session
from gametree.errors import InputError
from gametree.files.saving import check_writable
from reports.focus import check_focus, read_focus
from reports.plots import plot_kind
from reports.solution import solution_document
from reports.trace import save_trace_plot
from reports.words import either
from solver.core.algorithms import ALGORITHMS
from solver.habits.reading import parse_habit_flags
from solver.methods.registry import bare_job, check_table, method_for, method_names

_NO_CACHED_TRACE = "the cached solution has no trace. Add --no-cache"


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
    algorithm: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help=f"Learn by a textbook algorithm in place of our own: {either(ALGORITHMS)}.",
        ),
    ] = None,
    iterations: Annotated[
        int | None, Option(metavar="N", help="Run just this many iterations, whatever the gap.")
    ] = None,
    plot: Annotated[
        str | None,
        Option(metavar="FILE", help="Also draw how the gap fell, in a .svg, .png or .pdf file."),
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
    check_focus(job := bare_job(rules, objective, target, method, algorithm, iterations), focus)
    if plot is not None:
        plot_kind(plot)
        check_writable(plot)
        if not method_for(job).runs_experiments:
            raise InputError(
                f"Method {job.method} keeps no trace for --plot to draw. Try --method cfr."
            )
    if save is not None:
        check_writable(save)
    with terminal_session(no_cache) as session:
        solution = api.solve(
            rules, objective, by_seat, target, method,
            max_time=max_time, session=session, seed=seed, effort=effort,
            cluster=cluster, algorithm=algorithm, iterations=iterations,
        )  # fmt: skip
    if plot is not None and not solution.trace:
        why = "the habits make every choice" if solution.job.is_all_locked else _NO_CACHED_TRACE
        note(f"There is nothing to plot, as {why}.")
    with (
        saving_first("solution", solution.save, save),
        saving_first("plot", partial(save_trace_plot, solution), plot if solution.trace else None),
    ):
        return show(solution_document(solution, focus, flags.has_own_schedule()), format, solution)
