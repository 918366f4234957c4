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
from solver.analysis.responding.trials import TablePlan, Trials
from solver.core.control import Control
from solver.runtime.events import Progress, Starting
from solver.runtime.scope import report, thread_count, warn_if_late
from solver.runtime.units import duration, number_of
from solver.search.instant import InstantPolicy

_USUAL, _ANSWERING, _MEASURING = 0.2, 0.65, 0.15  # shares of the work
_FOR_CARDS = 0.6  # the work on a seat's cards, beside that on its bids
_LEAST_SECONDS_PER_SEAT = 0.1


def free_seats(aware: InstantPolicy) -> list[int]:
    """From 0: those whose habits, if any, leave them a choice."""
    has_play = aware.rules.cards > 1
    locked = (s for s, it in aware.habits.items() if it.bidding and (it.playing or not has_play))
    return sorted({*range(aware.rules.players)} - {*locked})


def _attention(seat: int, seats: Sequence[int], asked: Sequence[int]) -> float:
    """Its weight among `seats`, such that those which are asked about get at least half."""
    return max(len(seats) / len(asked) - 1, 1) if seat in asked else 1


def _answered(
    budget: Budget,
    aware: InstantPolicy,
    usual: TablePlan,
    adjusting: Sequence[int],
    asked: Sequence[int],
) -> TablePlan:
    """Cards come first, as the best bid depends on how the hand will be played."""
    habits, plan = aware.habits, replace(usual, has_habits=True)
    players = [seat for seat in adjusting if not (seat in habits and habits[seat].playing)]
    bidders = [seat for seat in adjusting if not (seat in habits and habits[seat].bidding)]
    steps = [(with_card_changes, seat, _FOR_CARDS) for seat in players if aware.rules.cards > 1]
    steps += [(with_bid_changes, seat, 1.0) for seat in bidders]
    weights = [weight * _attention(seat, adjusting, asked) for _, seat, weight in steps]
    for (change, seat, _), weight in zip(steps, weights, strict=True):
        plan = change(budget, _ANSWERING * weight / sum(weights), plan, seat)
    if not steps:
        budget.skip(_ANSWERING)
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
    (trials := new_trials()).finish(trials.deal(1), TablePlan())  # compiles, where Ctrl-C is heard
    budget = Budget(new_trials, effort, clock.deadline)
    weights = [_attention(seat, everyone, seats) for seat in everyone]
    usual = usual_plan(budget, [_USUAL * weight / sum(weights) for weight in weights])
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
        usual_intervals=of_everyone("usual"),
        value_intervals=of_everyone("value"),
        change_intervals=of_everyone("change"),
        earning_intervals=of_those_at_risk("earns"),
        cost_intervals=of_those_at_risk("cost"),
        deals=found.deals,
        seed=seed,
        effort=effort,
        is_cut_short=budget.is_cut_short,
    )
