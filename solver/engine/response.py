"""How to answer known habits: the solution with them, beside the equilibrium without."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from gametree.errors import InputError, one_of
from gametree.rules import Rules
from solver.core.job import Job
from solver.core.solution import Solution
from solver.engine.runner import Runner
from solver.habits.given import HabitLike
from solver.methods.registry import method_for
from solver.runtime.arrays import Array, Number
from solver.runtime.scope import warn_if_late

BySeat = Mapping[int, Number]

OTHERS = ("adapt", "fixed")


@dataclass(frozen=True, eq=False)
class Response:
    """Seats count from 1 here, as in `habits`."""

    is_estimate: ClassVar[bool] = False

    equilibrium: Solution  # with no habits
    solution: Solution  # with the habits and the answer to them
    seats: tuple[int, ...]  # whose changes are reported
    # For each of those without a habit, per hand: what it earns over keeping to the equilibrium,
    # and what it loses if it adjusts alone when in truth everyone else plays the equilibrium.
    adjusting_earns: BySeat
    cost_if_wrong: BySeat
    play_styles: Array | None = field(default=None, repr=False)  # internal: see `Comparison`

    @property
    def others(self) -> str:
        return "adapt" if self.solution.job.responder is None else "fixed"

    @property
    def value_changes(self) -> list[Number]:
        """What each seat gains or loses per hand, against the equilibrium."""
        pairs = zip(self.solution.values, self.equilibrium.values, strict=True)
        return [after - before for after, before in pairs]


def checked_request(
    rules: Rules, habits: Mapping[int, HabitLike], seat: int | None, others: str
) -> str:
    """Returns the choice for the others, as OTHERS spells it."""
    mode = one_of("choice for the others:", others, OTHERS)
    if habits is None or (isinstance(habits, Mapping) and not habits):
        raise InputError("There is no habit to respond to. Give one, as in --habit 1=coin.")
    if seat is not None:
        rules.check_seat(seat)
    elif mode == "fixed":
        raise InputError("With the others fixed, say which seat responds, as in --seat 3.")
    return mode


def responding_seats(free: Sequence[int], seat: int | None) -> tuple[int, ...]:
    if seat is not None and seat not in free:
        raise InputError(f"Seat {seat} cannot respond: its own habit leaves it nothing to choose.")
    return tuple(free) if seat is None else (int(seat),)


def respond(
    runner: Runner, job: Job, habits: Mapping[int, HabitLike], seat: int | None, others: str
) -> Response:
    """For a job that gets a certificate."""
    mode = checked_request(job.rules, habits, seat, others)
    job = runner.with_habits(job, habits)
    free = [place + 1 for place in range(job.rules.players) if not job.is_locked(place)]
    seats = responding_seats(free, seat)
    if seat is not None and mode == "fixed":
        job = replace(job, responder=int(seat) - 1)
    at_risk = [each for each in seats if each - 1 not in job.locks]
    method = method_for(job)
    with runner.keeping_back(comparing := method.comparing_seconds(job, len(at_risk))):
        with runner.keeping_back(method.least_seconds(job)):
            equilibrium = runner.equilibrium(job)
        solution = runner.solve(job)
    slot = runner.slot(job, equilibrium)
    kept = slot.comparison(solution) if slot and solution.reached_target else None
    if not kept:
        warn_if_late("the comparison", comparing)
    found = method.compare(solution, equilibrium, [each - 1 for each in at_risk], kept)
    earnings, costs = (
        {each: of.values[each - 1] - value for each, value in zip(at_risk, values, strict=True)}
        for of, values in ((solution, found.unadjusted), (equilibrium, found.alone))
    )
    return Response(equilibrium, solution, seats, earnings, costs, found.styles)


def least_change(job: Job) -> float:
    """Points each time, below which a change of action is not worth reporting."""
    return method_for(job).least_change(job)
