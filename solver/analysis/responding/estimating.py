"""Estimates the answer to habits at any table.

Three kinds of sample never share a deal: one proposes changes, one keeps those that clearly gain,
and one values what was kept. So luck in choosing cannot flatter the figures.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from solver.analysis.intervals import Interval
from solver.analysis.responding.budget import Budget, usual_seconds
from solver.analysis.responding.learning import usual_plan, with_bid_changes, with_card_changes
from solver.analysis.responding.measuring import Measurement
from solver.analysis.responding.results import EstimatedResponse
from solver.analysis.responding.trials import Plan, Trials
from solver.core.control import Control
from solver.runtime.events import Progress, Starting
from solver.runtime.scope import report, thread_count, warn_if_late
from solver.runtime.units import duration, number_of
from solver.search.instant import InstantPolicy

_USUAL, _ANSWERING, _MEASURING = 0.22, 0.58, 0.2  # shares of the work
_LEAST_SECONDS_PER_SEAT = 0.1


def free_seats(aware: InstantPolicy) -> list[int]:
    """From 0: those whose habits, if any, leave them a choice."""
    has_play = aware.rules.cards > 1
    locked = (s for s, it in aware.habits.items() if it.bidding and (it.playing or not has_play))
    return sorted({*range(aware.rules.players)} - {*locked})


def _shares(total: float, seats: Sequence[int], asked: Sequence[int]) -> dict[int, float]:
    """The seats that are asked about get at least half."""
    weights = {seat: max(len(seats) / len(asked) - 1, 1) if seat in asked else 1 for seat in seats}
    return {seat: total * weight / sum(weights.values()) for seat, weight in weights.items()}


def _answered(
    budget: Budget,
    aware: InstantPolicy,
    usual: Plan,
    adjusting: Sequence[int],
    asked: Sequence[int],
) -> Plan:
    """Cards come first, as the best bid depends on how the hand will be played."""
    habits, plan = aware.habits, replace(usual, has_habits=True)
    players = [seat for seat in adjusting if not (seat in habits and habits[seat].playing)]
    if aware.rules.cards == 1 or not any(habit.playing for habit in habits.values()):
        players = []
    bidders = [seat for seat in adjusting if not (seat in habits and habits[seat].bidding)]
    if not (steps := len(players) + len(bidders)):
        budget.skip(_ANSWERING)
    for seats, change in (
        (players, with_card_changes),
        (bidders, with_bid_changes),
    ):
        for seat, share in _shares(_ANSWERING * len(seats) / (steps or 1), seats, asked).items():
            plan = change(budget, share, plan, seat)
    return plan


def _announce(aware: InstantPolicy, effort: float, seconds_left: float) -> None:
    least = aware.rules.players * _LEAST_SECONDS_PER_SEAT
    seconds = max(min(usual_seconds(effort), seconds_left), least)
    cost = f"about {duration(seconds)} on {number_of(thread_count(), 'core')}"
    report(Starting(f"Estimating the response for {aware.rules.describe()}, for {cost}."))
    warn_if_late("even the shortest answer", least)
    report(Progress("learning the usual bids", 0.0, None, seconds))


def estimate_response(
    aware: InstantPolicy,
    seats: Sequence[int],
    others: str,
    seed: int,
    effort: float,
    clock: Control,
) -> EstimatedResponse:
    """`aware` holds the habits. `seats`, from 0, are those to report on."""
    rules, everyone = aware.rules, range(aware.rules.players)
    _announce(aware, effort, clock.seconds_left)
    new_trials = partial(Trials, InstantPolicy(rules, aware.objective), aware, seed)
    (trials := new_trials()).finish(trials.deal(1), Plan())  # compiles, where Ctrl-C is heard
    budget = Budget(new_trials, effort, clock.deadline)
    usual = usual_plan(budget, _shares(_USUAL, everyone, seats))
    plan = _answered(budget, aware, usual, seats if others == "fixed" else free_seats(aware), seats)
    found = Measurement(budget, _MEASURING, plan, seats)

    def of_everyone(name: str) -> tuple[Interval, ...]:
        return tuple(found.per_hand(name, seat) for seat in everyone)

    def of_those_at_risk(name: str) -> Mapping[int, Interval]:
        return {seat + 1: found.per_hand(name, seat) for seat in seats if seat not in aware.habits}

    return EstimatedResponse(
        rules,
        aware.objective,
        {s + 1: (it.name, " ".join(dict.fromkeys(it.notes))) for s, it in aware.habits.items()},
        others,
        tuple(seat + 1 for seat in seats),
        found.adjustments(),
        *map(of_everyone, ("usual", "value", "change")),
        *map(of_those_at_risk, ("earns", "cost")),
        deals=found.deals,
        seed=seed,
        effort=effort,
        is_cut_short=budget.is_cut_short,
    )
