"""The `lp` method: which jobs it takes, and a certified solution from the linear program."""

import math
import time
from typing import TYPE_CHECKING

from gametree.errors import InputError, TooLargeError
from solver.core.job import Job, Listener, Progress
from solver.core.solution import Solution

if TYPE_CHECKING:
    from solver.methods.lp.form import Game
    from solver.methods.lp.program import Optimum, Program

MAX_CARDS = 2  # with any deck
_WORTH_A_NOTE = 2  # seconds
# A power law through the times measured on one core of a recent machine.
_NONZEROS_IN_A_SECOND, _GROWTH = 130_000, 1.6


def check_lp(job: Job) -> None:
    """Refuses a job that the method cannot do, without loading scipy."""
    rules = job.rules
    if rules.players != 2:
        raise InputError(
            f"The lp method needs a two-player zero-sum game, and this one has {rules.players} "
            "players: no linear program gives its equilibria. Use the auto or cfr method."
        )
    if not job.objective.is_zero_sum:
        raise InputError(
            f"The lp method needs a zero-sum game, and under the {job.objective} objective one "
            "seat's gain is not the other's loss. Use the margin objective, or the auto method."
        )
    if job.locks or job.responder is not None:
        raise InputError(
            "The lp method leaves every choice free, so it takes no habits. Use the cfr method."
        )
    if rules.cards > MAX_CARDS:
        raise TooLargeError(
            f"The lp method solves hands of at most {MAX_CARDS} cards, not {rules.cards}. "
            "Use fewer cards, or `advise` for an estimate of one decision."
        )


def solve_lp(job: Job, listener: Listener, max_time: float = math.inf) -> Solution:
    """`max_time` is in seconds. A program cut short has no strategy, so that is an InputError."""
    check_lp(job)
    from solver.methods.lp.program import build_program, read_plans  # loads scipy

    deadline = time.monotonic() + max_time
    game = _game(job)
    try:
        optimum = _minimise(build_program(game.form), listener, deadline)
    except TimeoutError:
        raise InputError(
            "The linear program was not solved in the time allowed, and an unfinished one "
            "gives no strategy. Allow more time, or use the cfr method, which can stop early."
        ) from None
    listener(Progress("certifying", 1.0, None, None))
    strategy, certificate = game.certify(job, *read_plans(game.form, optimum))
    stopped = "target" if certificate.nash_conv <= job.target else "stalled"
    return Solution(job, certificate, strategy, optimum.iterations, stopped)


def _game(job: Job) -> "Game":
    if job.rules.cards == 1:
        from solver.methods.lp.one_card import OneCardGame

        return OneCardGame(job.rules, job.objective)
    from solver.methods.lp.two_card import TwoCardGame

    return TwoCardGame(job.rules, job.objective)


def _minimise(program: "Program", listener: Listener, deadline: float) -> "Optimum":
    from solver.methods.lp.highs import minimise

    expected = (program.nonzeros / _NONZEROS_IN_A_SECOND) ** _GROWTH
    if expected >= _WORTH_A_NOTE:
        listener(
            f"The linear program has {len(program.costs):,} variables, {program.constraints:,} "
            f"constraints and {program.nonzeros:,} nonzeros: expect about {expected:.0f} s."
        )
    started = time.monotonic()

    def report() -> None:
        """HiGHS tells nothing until it ends, so progress is the clock against the estimate."""
        elapsed = time.monotonic() - started
        left = expected - elapsed if elapsed < expected else None
        listener(Progress("solving", min(elapsed / expected, 0.95), None, left))

    return minimise(program, deadline, report)
