"""Values and best-response gains, measured from a strategy whatever produced it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

import numpy as np

from gametree.objective import POINTS
from solver.cfr.bidding import bid_tree, certify
from solver.core.job import Job
from solver.core.locks import Locks
from solver.core.strategy import Certificate, Strategy
from solver.methods.one_card.strategy import ExactStrategy, OneCardStrategy
from solver.methods.one_card.trained import FloatStrategy


def certify_exact(strategy: ExactStrategy, locks: Locks) -> Certificate:
    """A seat cannot change the bids before it, so it gains only at histories that arise."""
    values = [sum(each.reach * each.value for each in seat) for seat in strategy.on_path]
    gains = [sum(each.reach * each.loss.loss for each in seat) for seat in strategy.on_path]
    locked = {seat for seat, lock in locks.items() if lock.bids is not None}
    free_gains = [Fraction(0) if seat in locked else gain for seat, gain in enumerate(gains)]
    return Certificate(tuple(values), tuple(gains), tuple(free_gains))


def certify_float(strategy: FloatStrategy, locks: Locks) -> Certificate:
    values = strategy.counts.payoffs
    return certify(bid_tree(strategy.rules), locks, strategy.table, values, values)


def certify_mix(job: Job, strategies: Sequence[Strategy]) -> Certificate:
    """The certificate when seat i bids as `strategies[i]` does. `job.locks` sets `free_gains`.

    It is in fractions if the objective is `points` and every strategy is exact.
    """
    rules = job.rules
    seats = zip(range(rules.players), cast(Sequence[OneCardStrategy], strategies), strict=True)
    bidders = {bids: each for seat, each in seats for bids in rules.distinct_histories(seat)}
    ones = {bids: s.ones[bids] for bids, s in bidders.items() if isinstance(s, ExactStrategy)}
    if job.objective == POINTS and len(ones) == len(bidders):
        return certify_exact(ExactStrategy(rules, ones), job.locks)
    table = np.array([strategy.bid_chances(bids) for bids, strategy in bidders.items()], float)
    return certify_float(FloatStrategy(rules, job.objective, table), job.locks)
