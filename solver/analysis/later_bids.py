"""Fits a later seat's two-card bidding with cut-offs on one number.

A hand's *count* is the sum of its ranks, or with one trump the rank of that card alone.
"""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from gametree.symmetry import ONE_TRUMP, hand_classes, kind_of
from solver.analysis.bid_rates import distinct_runs, run_rate
from solver.core.solution import Solution
from solver.runtime.arrays import Array

MANY = 3  # tricks bid so far, from which the hook bars nothing
SELDOM = 0.02  # of hands: a rarer total is not fitted

CutOffs = dict[int, int]  # for each bid in use, in rising order, the least count that makes it


class TotalFit(NamedTuple):
    total: int  # of the earlier bids, capped at MANY
    cut_offs: list[CutOffs]  # by group of hands
    agreement: float  # how often the solution bids so


@cache
def _rising_bids(counts: int) -> Array:
    """[rule, count]: every way to bid that never falls as the count rises."""
    return np.array(list(combinations_with_replacement(range(3), counts)))


def _best_cut_offs(counts: Array, weights: Array) -> tuple[CutOffs, float]:
    """Those that agree with the most of `weights` [hand, bid], and the weight that agrees."""
    steps = np.unique(counts)
    by_step = np.array([weights[counts == step].sum(axis=0) for step in steps])
    rules = _rising_bids(len(steps))
    agreeing = by_step[np.arange(len(steps)), rules].sum(axis=1)
    bids, firsts = np.unique(rules[agreeing.argmax()], return_index=True)
    return dict(zip(bids.tolist(), steps[firsts].tolist(), strict=True)), agreeing.max()


def fit_by_total(
    solution: Solution, seat: int, groups: Collection[list[int]]
) -> Iterator[TotalFit]:
    """Each group lists kinds of hand that share cut-offs. Card removal is ignored."""
    classes = hand_classes(solution.rules)
    kinds = np.array([kind_of(solution.rules, hand) for hand in classes.hands])
    first, second = np.array([[card.rank for card in hand] for hand in classes.hands]).T
    counts, sizes = first + second * (kinds != ONE_TRUMP), np.array(classes.sizes)
    by_total = np.zeros((MANY + 1, len(sizes), 3))  # [total, hand class, bid]
    for bids in distinct_runs(solution, seat):
        chances = solution.strategy.bid_chances(bids) * sizes
        by_total[min(sum(bids), MANY)] += run_rate(solution, bids) * chances.T
    members = [np.isin(kinds, group) for group in groups]
    for total, weights in enumerate(by_total / sizes.sum()):
        if (arises := weights.sum()) >= SELDOM:
            fits = (_best_cut_offs(counts[is_in], weights[is_in]) for is_in in members)
            cut_offs, agreeing = zip(*fits, strict=True)
            yield TotalFit(total, list(cut_offs), sum(agreeing) / arises)
