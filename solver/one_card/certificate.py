"""Values and best-response gains, measured from a strategy whatever produced it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from gametree.rules import Bids
from solver.job import Job
from solver.locks import Locks
from solver.one_card.strategy import ExactStrategy
from solver.strategy import Certificate, Strategy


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


def certify_mix(job: Job, strategies: Sequence[Strategy]) -> Certificate:
    """The certificate when seat i bids as `strategies[i]` does. `job.locks` sets `free_gains`."""
    rules = job.rules
    ones = {
        bids: strategy.ones[bids]
        for seat, strategy in enumerate(cast(Sequence[ExactStrategy], strategies))
        for bids in rules.bid_histories(seat)
    }
    return certify_exact(ExactStrategy(rules, ones), job.locks)
