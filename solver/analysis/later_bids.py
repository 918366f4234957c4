"""Fits an estimate's later bids with cut-offs on one number, and prices them on sampled deals.

A hand's *count* is the sum of its ranks, or with one trump the rank of that card alone. A *loss* is
what a seat gives up by the cut-offs' bid in place of the estimate's own.
"""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from gametree.rules import Bids
from gametree.symmetry import ONE_TRUMP, hand_classes, kind_of
from solver.analysis.bid_rates import run_rate
from solver.core.scale import score_scale
from solver.core.solution import Solution
from solver.methods.sampled.game import BIDS
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.sampled.tables import (
    COMMON_RUN,
    CONTEXTS,
    PRICE,
    PRICE_SQUARED,
    PRICED_DEALS,
    context_examples,
    context_of,
)
from solver.runtime.arrays import Array

MANY = 3  # tricks bid so far, from which the hook bars nothing
_ALLOWED_LOSS = 0.25  # Cutthroat points, on average after any common run of bids

CutOffs = dict[int, int]  # for each bid in use, in rising order, the least count that makes it


class GuideLine(NamedTuple):
    seat: int
    total: int  # of the earlier bids, capped at MANY
    exception: Bids | None  # if the line is only for the earlier bids that a seat sees as these
    cut_offs: list[CutOffs]  # by group of hands
    agreement: float  # how often the solution bids so
    bids: Array  # [hand class]


class SampledLoss(NamedTuple):
    mean: float
    error: float  # standard


class RunLoss(NamedTuple):
    loss: SampledLoss
    bids: Bids  # the earlier ones


class LaterBids(NamedTuple):
    """The figures are None for a file that was saved without prices."""

    lines: list[GuideLine]
    cost: SampledLoss | None  # a hand, for a seat that follows its lines, averaged over the seats
    worst: RunLoss | None  # of the common runs


def allowed_loss(solution: Solution) -> float:
    return _ALLOWED_LOSS * score_scale(solution.rules)


@cache
def _rising_bids(legal: Bids, counts: int) -> Array:
    """[rule, count]: every way to bid that never falls as the count rises."""
    return np.array(list(combinations_with_replacement(legal, counts)))


def _best_bids(legal: Bids, counts: Array, weights: Array) -> Array:
    """[hand]: by the cut-offs that agree with the most of `weights` [hand, bid]."""
    steps, step_of = np.unique(counts, return_inverse=True)
    by_step = np.array([weights[counts == step].sum(axis=0) for step in steps])
    rules = _rising_bids(legal, len(steps))
    return rules[by_step[np.arange(len(steps)), rules].sum(axis=1).argmax()][step_of]


def _mean(sums: Array) -> SampledLoss:
    """From the sums of the losses, of their squares and of the deals."""
    mean, square = sums[:2] / max(sums[2], 1)
    return SampledLoss(mean, np.sqrt(max(square - mean**2, 0) / max(sums[2] - 1, 1)))


def _total(bids: Bids) -> int:
    return min(sum(bids), MANY)


class _SeatGuide:
    """One seat's lines, by context. Fitting ignores card removal."""

    def __init__(self, solution: Solution, seat: int, groups: Collection[list[int]]) -> None:
        self._solution, self._seat, self._examples = solution, seat, context_examples(seat)
        classes, strategy = hand_classes(solution.rules), sampled_strategy(solution)
        kinds = np.array([kind_of(solution.rules, hand) for hand in classes.hands])
        first, second = np.array([[card.rank for card in hand] for hand in classes.hands]).T
        self._counts = first + second * (kinds != ONE_TRUMP)
        self._members = [np.isin(kinds, group) for group in groups]
        shares = np.array(classes.sizes) / sum(classes.sizes)
        self._weights = {  # [hand class, bid]
            context: run_rate(solution, bids) * (strategy.bid_chances(bids) * shares).T
            for context, bids in self._examples.items()
        }
        self._common: dict[Bids, Array] = {}
        self._rare: list[tuple[Bids, Array]] = []
        if strategy.safeguards:
            runs, sums = strategy.safeguards.prices[seat]
            earlier = np.transpose(np.unravel_index(runs, [BIDS] * seat)).tolist()
            self._common = dict(zip(map(tuple, earlier), sums[CONTEXTS:], strict=True))
            self._rare = [(bids, sums[context]) for context, bids in self._examples.items()]
        self.lines: dict[int, GuideLine] = {}
        for total in range(MANY + 1):
            self._fit_total(total)

    def _fit(self, contexts: list[int], is_exception: bool = False) -> None:
        example = self._examples[contexts[0]]
        weights = np.sum([self._weights[context] for context in contexts], axis=0)
        legal, bids = self._solution.rules.legal_bids(example), np.zeros(len(weights), int)
        cut_offs = []
        for is_in in self._members:
            counts = self._counts[is_in]
            bids[is_in] = chosen = _best_bids(legal, counts, weights[is_in])
            cut_offs.append({b: int(counts[chosen == b].min()) for b in np.unique(chosen).tolist()})
        agreement = weights[np.arange(len(bids)), bids].sum() / weights.sum()
        exception = example if is_exception else None
        line = GuideLine(self._seat, _total(example), exception, cut_offs, agreement, bids)
        self.lines |= dict.fromkeys(contexts, line)

    def _fit_total(self, total: int) -> None:
        """The context of the worst run gets a line of its own, until every common run is safe."""
        contexts = [c for c, bids in self._examples.items() if _total(bids) == total]
        arises = {context: self._weights[context].sum() for context in contexts}
        is_common = any(_total(bids) == total for bids in self._common)
        if sum(arises.values()) < (np.finfo(float).tiny if is_common else COMMON_RUN):
            return
        while True:
            self._fit(contexts)
            # A loss is made safe if it is within its error of being too large.
            doubts = [
                (loss.mean + loss.error, context)
                for loss, bids in self.run_losses()
                if (context := context_of(bids)) in contexts and arises[context]
            ]
            doubt, context = max(doubts, default=(0, 0))
            if doubt <= allowed_loss(self._solution) or sum(arises[c] > 0 for c in contexts) < 2:
                return
            contexts.remove(context)
            self._fit([context], is_exception=True)

    def _sums(self, bids: Bids, prices: Array) -> Array:
        """As `_mean` takes them. Where no line applies, the seat bids as the estimate does."""
        deals = prices[:, PRICED_DEALS].sum(dtype=float)
        if (line := self.lines.get(context_of(bids))) is None:
            return np.array([0, 0, deals])
        gain, squares = (
            prices[np.arange(len(prices)), column + line.bids].sum(dtype=float)
            for column in (PRICE, PRICE_SQUARED)
        )
        return np.array([-gain, squares, deals])

    def run_losses(self) -> Iterator[RunLoss]:
        return (RunLoss(_mean(self._sums(*run)), run[0]) for run in self._common.items())

    def cost(self) -> SampledLoss:
        runs = *self._common.items(), *self._rare
        return _mean(np.sum([self._sums(*run) for run in runs], axis=0))

    def printed(self) -> list[GuideLine]:
        """Each total's line, and then those of its exceptions that differ from it."""
        usual = {line.total: line for line in self.lines.values() if line.exception is None}
        exceptions = [
            line for line in self.lines.values() if line.cut_offs != usual[line.total].cut_offs
        ]
        lines = [*usual.values(), *exceptions]
        return sorted(lines, key=lambda line: (line.total, line.exception or ()))


def fit_later_bids(solution: Solution, groups: Collection[list[int]]) -> LaterBids:
    """For the seats after the first that bid freely. A group's kinds of hand share cut-offs."""
    seats = [_SeatGuide(solution, seat, groups) for seat in solution.job.free_seats(True) if seat]
    lines = [line for seat in seats for line in seat.printed()]
    if not seats or not sampled_strategy(solution).safeguards:
        return LaterBids(lines, None, None)
    means, errors = np.transpose([seat.cost() for seat in seats])
    cost = SampledLoss(means.mean(), float(np.linalg.norm(errors)) / len(seats))
    worst = max((loss for seat in seats for loss in seat.run_losses()), default=None)
    return LaterBids(lines, cost, worst)
