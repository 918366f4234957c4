"""How to answer known habits: the solution with them, beside the equilibrium without."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from gametree.errors import InputError, unknown
from solver.core.job import Job, Progress
from solver.core.scale import score_scale
from solver.core.solution import Solution
from solver.core.strategy import Array, Number
from solver.engine.runner import Solving
from solver.habits.turns import HabitLike

BySeat = Mapping[int, Number]

OTHERS = ("adapt", "fixed")
_MATTERS = 0.01  # Cutthroat points each time: a change worth less is within CFR's own error


@dataclass(frozen=True, eq=False)
class Response:
    """Seats count from 1 here, as in `habits`."""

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


def least_change(job: Job) -> float:
    """Points each time, below which a change of action is not worth reporting."""
    return 0.0 if job.method == "exact" else _MATTERS * score_scale(job.rules)


def respond(
    solving: Solving, job: Job, habits: Mapping[int, HabitLike], seat: int | None, others: str
) -> Response:
    mode = str(others).strip().lower()
    if mode not in OTHERS:
        raise unknown("choice for the others:", others, OTHERS)
    if not habits:
        raise InputError("There is no habit to respond to. Give one, as in --habit 1=coin.")
    if seat is not None:
        job.rules.check_seat(seat)
    elif mode == "fixed":
        raise InputError("With the others fixed, say which seat responds, as in --seat 3.")
    job = solving.with_habits(job, habits)
    free = [place + 1 for place in range(job.rules.players) if not job.is_locked(place)]
    if seat is not None and seat not in free:
        raise InputError(f"Seat {seat} cannot respond: its own habit leaves it nothing to choose.")
    if seat is not None and mode == "fixed":
        job = replace(job, responder=int(seat) - 1)
    equilibrium, solution = solving.equilibrium(job), solving.solve(job)
    seats = tuple(free) if seat is None else (int(seat),)
    at_risk = [each for each in seats if each - 1 not in job.locks]
    if job.rules.cards == 1:
        alone, styles = _one_card_values(solution, equilibrium, at_risk), None
        unadjusted = _one_card_values(equilibrium, solution, at_risk)
    else:
        alone, unadjusted, styles = _compare_two_cards(solving, equilibrium, solution)
    earnings = {each: solution.values[each - 1] - unadjusted[each] for each in at_risk}
    costs = {each: equilibrium.values[each - 1] - alone[each] for each in at_risk}
    return Response(equilibrium, solution, seats, earnings, costs, styles)


def _one_card_values(judged: Solution, table: Solution, seats: list[int]) -> BySeat:
    """Each seat's value if it alone bids as in `judged`."""
    from solver.methods.one_card.certificate import certify_mix

    def alone(seat: int) -> Number:
        strategies = [table.strategy] * table.rules.players
        strategies[seat - 1] = judged.strategy
        return certify_mix(table.job, strategies).values[seat - 1]

    return {seat: alone(seat) for seat in seats}


def _compare_two_cards(
    solving: Solving, equilibrium: Solution, solution: Solution
) -> tuple[BySeat, BySeat, Array]:
    """The values of adjusting alone and of alone not adjusting, and the changes of play."""
    from solver.methods.two_card.strategy import two_card_strategy

    job, slot = solution.job, solving.slot(solution.job, equilibrium)
    file = slot.comparison(solution) if slot and solution.reached_target else None
    styles = np.zeros_like(two_card_strategy(solution).styles)
    record = file.load({"styles": styles}) if file else None
    if record is None:
        from solver.methods.two_card.comparing import compare
        from solver.runtime.compiling import announcing_compiles

        new, old = two_card_strategy(solution).profile, two_card_strategy(equilibrium).profile
        with announcing_compiles(solving.listener):
            solving.listener(Progress("comparing", 0.0, None, None))
            alone = compare(job, new, table=old).values
            solving.listener(Progress("comparing", 0.5, None, None))
            unadjusted, styles = compare(job, old, table=new, matters=least_change(job))
        record = {"alone": alone, "unadjusted": unadjusted}
        if file:
            file.save(record, {"styles": styles})
    return dict(enumerate(record["alone"], 1)), dict(enumerate(record["unadjusted"], 1)), styles
