"""Finds each seat's usual bids, and then the changes that the habits call for. Seats count from 0.

Seats are taken in the order of bidding, so that each learns what the earlier bids now mean.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver.analysis.intervals import SURE, ratio_and_error
from solver.analysis.responding.bid_models import BidModel
from solver.analysis.responding.budget import GROUPS, Budget
from solver.analysis.responding.ridge import evidence_of, fitted_weights
from solver.analysis.responding.rows import ALL_BIDS, ALL_CARDS, CARD_ROWS, ROWS
from solver.analysis.responding.trials import DealtHands, TablePlan, Trials
from solver.runtime.arrays import Array

_PILOT_DEALS = 512
_LEAST_GAIN = 0.01  # standard deviations of a payoff; smaller gains are within a model's error
_LEAST_SPREAD = 1e-6
_EVIDENCE_COST = 20  # in the search's units of work, for each bid tried
_DUE_TO_THE_HABIT = 2  # standard errors
_FEWEST_GROUPS = 20  # in which a change made a difference, before its error is trusted
_FITTING = 0.55  # of the work on a seat's changes; the rest tests them
_MOST_PROBES = 4  # cards tried in one deal


def in_groups(values: Array) -> Array:
    """[group, ...]: sums over the deals. Those of several batches add up."""
    return values.reshape(-1, GROUPS, *values.shape[1:]).sum(axis=0, dtype=float)


def _fit_bids(budget: Budget, stage: str, share: float, plan: TablePlan, seat: int) -> BidModel:
    trials = budget.fresh_trials()
    pilot, _ = trials.bid_up_to(trials.deal(_PILOT_DEALS), plan, seat)
    model = BidModel.unfitted(pilot if plan.has_habits else pilot._replace(heard=0 * pilot.heard))

    def study(trials: Trials, hands: DealtHands) -> Array:
        view, prior = trials.bid_up_to(hands, plan, seat)
        tried = view.to_try(trials.random)
        deals, bids = np.nonzero(tried)
        each, payoffs = hands.at(deals), np.zeros(tried.shape)
        each.bids[:, seat] = bids
        payoffs[deals, bids] = trials.finish(each, plan, seat + 1).payoffs[:, seat]
        trials.count_work(_EVIDENCE_COST * len(deals))
        used = np.flatnonzero(tried.any(axis=1))
        return model.evidence(view.at(used), prior[used], tried[used], payoffs[used])

    return model.fitted(sum(budget.sample(stage, share, study), np.zeros(())), pilot)


def usual_plan(budget: Budget, shares: Sequence[float]) -> TablePlan:
    """With no habit at the table. `shares` of the work are by seat.

    The instant policy bids for its own points at any table. Without this step, mending that would
    be mistaken for an answer to the habits.
    """
    trials = budget.fresh_trials()
    spread = trials.finish(trials.deal(_PILOT_DEALS), TablePlan()).payoffs.std(axis=0).max()
    plan = TablePlan(least_gain=_LEAST_GAIN * max(float(spread), _LEAST_SPREAD))
    for seat, share in enumerate(shares):
        model = _fit_bids(budget, "learning the usual bids", share, plan, seat)
        plan = replace(plan, usual={**plan.usual, seat: model})
    return plan


def _gains(trials: Trials, hands: DealtHands, plan: TablePlan, seat: int, rows: int) -> Array:
    """[deal, row], from making each change."""
    deals, first = np.arange(len(hands.cards)), 0
    if not rows & ALL_CARDS:  # most deals need not be played at all
        trials.bid_up_to(hands, plan, seat)
        deals, first = np.flatnonzero(hands.arose[:, seat] & rows), seat + 1
    gains = np.zeros((len(hands.cards), ROWS))
    done = trials.finish(hands.at(deals), plan, first)
    gains[deals] = trials.toggled_by_row(done, plan, seat, rows)
    return gains


def _is_clear(sums: Array, errors: float) -> bool:
    mean, error = ratio_and_error(sums, np.ones(GROUPS))
    return int(np.count_nonzero(sums)) >= _FEWEST_GROUPS and mean > errors * error


def _keeping_the_clear(
    budget: Budget, share: float, plan: TablePlan, seat: int, rows: int
) -> TablePlan:
    """A change must gain against the habits, and gain more than it would without them."""
    trying = plan.offering(seat, rows)

    def study(trials: Trials, hands: DealtHands) -> Array:
        plans = trying, trying.without_habits(seat)
        return np.array([in_groups(_gains(trials, hands.again(), p, seat, rows)) for p in plans])

    with_them, without = sum(budget.sample("testing changes", share, study), np.zeros(()))
    excess = with_them - without
    clear = sum(
        1 << row
        for row in range(ROWS)
        if _is_clear(with_them[:, row], SURE) and _is_clear(excess[:, row], _DUE_TO_THE_HABIT)
    )
    return plan.offering(seat, clear).toggling(seat, clear)


def with_card_changes(budget: Budget, share: float, plan: TablePlan, seat: int) -> TablePlan:
    """Each situation has a regression of its own."""

    def study(trials: Trials, hands: DealtHands) -> Array:
        done, evidence = trials.finish(hands, plan), np.zeros(())
        for _ in range(min(trials.rules.cards - 1, _MOST_PROBES)):
            situations, rows = trials.probe(done, plan, seat)
            own_rows = (rows[situations == each] for each in range(CARD_ROWS // 2))
            evidence = evidence + np.array([evidence_of(own, len(own) // 2) for own in own_rows])
        return evidence

    evidence = sum(budget.sample("seeking changes", share * _FITTING, study), np.zeros(()))
    weights = np.array([fitted_weights(each) for each in evidence])
    plan = replace(plan, card_weights={**plan.card_weights, seat: weights})
    return _keeping_the_clear(budget, share * (1 - _FITTING), plan, seat, ALL_CARDS)


def with_bid_changes(budget: Budget, share: float, plan: TablePlan, seat: int) -> TablePlan:
    model = _fit_bids(budget, "seeking changes", share * _FITTING, plan, seat)
    plan = replace(plan, answers={**plan.answers, seat: model})
    return _keeping_the_clear(budget, share * (1 - _FITTING), plan, seat, ALL_BIDS)
