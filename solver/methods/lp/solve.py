"""A certified solution from the linear program."""

import math
import time
from dataclasses import replace

from gametree.errors import InputError
from solver.core.job import Job
from solver.core.solution import Solution, concluded
from solver.methods.lp.form import ZeroSumHand
from solver.methods.lp.highs import minimise
from solver.methods.lp.one_card import OneCardGame
from solver.methods.lp.program import Optimum, Program, build_program, read_plans
from solver.methods.lp.two_card import TwoCardGame
from solver.runtime.events import Progress, Starting
from solver.runtime.scope import report, warn_if_late

_WORTH_A_NOTE = 2  # seconds
# On one core of a recent machine, the time goes as the square of the number of constraints.
_CONSTRAINTS_IN_A_SECOND = 6500


def solve_lp(job: Job, deadline: float = math.inf) -> Solution:
    """A program cut short by the `deadline` has no strategy, so that is an InputError."""
    game: ZeroSumHand = (OneCardGame if job.rules.cards == 1 else TwoCardGame)(
        job.rules, job.objective
    )
    try:
        optimum = _minimise(build_program(game.form), deadline)
    except TimeoutError:
        raise InputError(
            "The linear program was not solved in the time allowed, and an unfinished one "
            "gives no strategy. Allow more time, or use the cfr method, which can stop early."
        ) from None
    report(Progress("certifying", 1.0))
    solution = game.certify(job, *read_plans(game.form, optimum))
    return concluded(replace(solution, iterations=optimum.iterations))


def _minimise(program: Program, deadline: float) -> Optimum:
    expected = (program.constraints / _CONSTRAINTS_IN_A_SECOND) ** 2
    if expected >= _WORTH_A_NOTE:
        size = f"{len(program.costs):,} variables, {program.constraints:,} constraints"
        size += f" and {program.nonzeros:,} nonzeros"
        report(Starting(f"The linear program has {size}: expect about {expected:.0f} s."))
    warn_if_late("the linear program", expected)
    started = time.monotonic()

    def tick() -> None:
        """HiGHS tells nothing until it ends, so progress is the clock against the estimate."""
        elapsed = time.monotonic() - started
        left = expected - elapsed if elapsed < expected else None
        report(Progress("solving", min(elapsed / expected, 0.95), None, left))

    return minimise(program, deadline, tick)
