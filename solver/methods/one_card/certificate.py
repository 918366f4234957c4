"""Values and best-response gains, measured from a strategy whatever produced it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

import numpy as np

from gametree.objective import POINTS
from gametree.rules import Bids
from solver.cfr.bidding import bid_tree, certify
from solver.core.job import Job
from solver.core.locks import Locks
from solver.core.strategy import Certificate, Strategy
from solver.methods.one_card.strategy import ExactStrategy, OneCardStrategy
from solver.methods.one_card.trained import FloatStrategy


def certify_exact(strategy: ExactStrategy, locks: Locks) -> Certificate:
    """A seat cannot change the bids before it, so it gains only at histories that arise."""
    rules, values, gains = strategy.rules, [], []
    histories: list[Bids] = [()]
    for _ in range(rules.players):
        histories = [bids for bids in histories if any(strategy.hand_reach(bids))]
        situations = Counter(
            (strategy.odds(bids), strategy.ones[bids], rules.legal_bids(bids)) for bids in histories
        )
        value = best = Fraction(0)
        for (odds, ones, legal), count in situations.items():
            for reach, one, *worth in zip(odds.reach, ones.chances, *odds.values, strict=True):
                value += count * reach * ((1 - one) * worth[0] + one * worth[1])
                best += count * reach * max(worth[bid] for bid in legal)
        values.append(value)
        gains.append(best - value)
        histories = [(*bids, bid) for bids in histories for bid in rules.legal_bids(bids)]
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
    bidders = {bids: strategy for seat, strategy in seats for bids in rules.bid_histories(seat)}
    ones = {bids: s.ones[bids] for bids, s in bidders.items() if isinstance(s, ExactStrategy)}
    if job.objective == POINTS and len(ones) == len(bidders):
        return certify_exact(ExactStrategy(rules, ones), job.locks)
    table = np.array([strategy.bid_chances(bids) for bids, strategy in bidders.items()], float)
    return certify_float(FloatStrategy(rules, job.objective, table), job.locks)
