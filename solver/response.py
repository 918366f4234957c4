"""How to answer known habits: the solution with them, beside the equilibrium without."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from gametree.errors import InputError, unknown
from solver.habits.turns import HabitLike
from solver.job import Job, Progress
from solver.scale import score_scale
from solver.solution import Solution
from solver.solving import Solving
from solver.strategy import Array, Number

OTHERS = ("adapt", "fixed")
_MATTERS = 0.01  # Cutthroat points each time: a change worth less is within CFR's own error


@dataclass(frozen=True, eq=False)
class Response:
    """Seats count from 1 here, as in `habits`."""

    equilibrium: Solution  # with no habits
    solution: Solution  # with the habits and the answer to them
    seats: tuple[int, ...]  # whose changes are reported
    # For each of those without a habit: what it loses per hand if it adjusts alone, and in truth
    # everyone else plays the equilibrium.
    cost_if_wrong: Mapping[int, Number]
    play_styles: Array | None = None  # internal; two cards only: see `play_departures`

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
        alone, styles = _one_card_values_alone(equilibrium, solution, at_risk), None
    else:
        alone, styles = _compare_two_cards(solving, equilibrium, solution)
    costs = {each: equilibrium.values[each - 1] - alone[each] for each in at_risk}
    return Response(equilibrium, solution, seats, costs, styles)


def _one_card_values_alone(
    equilibrium: Solution, solution: Solution, seats: list[int]
) -> Mapping[int, Number]:
    from solver.one_card.certificate import certify_mix

    def alone(seat: int) -> Number:
        strategies = [equilibrium.strategy] * equilibrium.rules.players
        strategies[seat - 1] = solution.strategy
        return certify_mix(equilibrium.job, strategies).values[seat - 1]

    return {seat: alone(seat) for seat in seats}


def _compare_two_cards(
    solving: Solving, equilibrium: Solution, solution: Solution
) -> tuple[Mapping[int, Number], Array]:
    from solver.two_card.strategy import two_card_strategy

    job, slot = solution.job, solving.slot(solution.job, equilibrium)
    file = slot.comparison(solution) if slot and solution.reached_target else None
    styles = np.zeros_like(two_card_strategy(solution).styles)
    record = file.load({"styles": styles}) if file else None
    if record is None:
        from solver.two_card.comparing import play_departures, values_alone
        from solver.two_card.kernel.compiling import announcing_compiles

        profiles = two_card_strategy(solution).profile, two_card_strategy(equilibrium).profile
        with announcing_compiles(solving.listener):
            solving.listener(Progress("comparing", 0.0, None, None))
            record = {"alone": values_alone(job, *profiles)}
            solving.listener(Progress("comparing", 0.5, None, None))
            styles = play_departures(job, *profiles, least_change(job))
        if file:
            file.save(record, {"styles": styles})
    return dict(enumerate(record["alone"], 1)), styles
