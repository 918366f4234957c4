"""A one-card strategy in float64, under any objective."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from gametree.objective import Objective
from gametree.rules import Bids, Rules
from solver.cfr.bidding import bid_tree, kept_to
from solver.core.strategy import BidLoss
from solver.methods.one_card.leaves import TIE, VANISHING, Counts, evaluator
from solver.methods.one_card.strategy import TREMBLE, OneCardStrategy
from solver.runtime.arrays import Array

_DECIMALS = 12  # drops the trace of a vanishing tremble, so that a certainty is exactly 1


class FloatStrategy(OneCardStrategy):
    """`table` holds chances [node of the bid tree, bid, hand class]."""

    kind = "one-card-float"

    def __init__(self, rules: Rules, objective: Objective, table: Array) -> None:
        self.rules, self.objective, self.table = rules, objective, table
        self._tree = bid_tree(rules)

    @cached_property
    def counts(self) -> Counts:
        return self._count(0.0)

    @cached_property
    def _in_the_limit(self) -> Counts:
        return self._count(VANISHING).per_deal()

    @cached_property
    def _trembling(self) -> Counts:
        return self._count(float(TREMBLE)).per_deal()

    def _count(self, tremble: float) -> Counts:
        trembling = self._tree.trembling(self.table, tremble)
        return evaluator(self.rules, self.objective).counts(trembling)

    def bid_chances(self, bids: Bids) -> Sequence[Sequence[float]]:
        return self.table[self._tree.node_of[bids]].tolist()

    def bid_values(self, bids: Bids) -> Sequence[Sequence[float]]:
        values = self._in_the_limit.payoffs[self._tree.node_of[bids]]
        return (values.round(_DECIMALS) + 0.0).tolist()  # adding zero turns -0.0 into 0.0

    def win_chances(self, bids: Bids, bid: int | None = None) -> Sequence[float]:
        wins = self._in_the_limit.wins[node := self._tree.node_of[bids]]
        chances = (wins * self.table[node]).sum(axis=0) if bid is None else wins[bid]
        return chances.round(_DECIMALS).tolist()

    def hand_reach(self, bids: Bids) -> Sequence[float]:
        deals = self.counts.deals[self._tree.node_of[bids]]
        return (deals.max(axis=0) / self._tree.deals).tolist()

    def worst_bid(self, seats: Collection[int]) -> BidLoss | None:
        losses = self._tree.losses(self.table, self._in_the_limit.payoffs).round(_DECIMALS)
        return self._tree.worst(losses, self.counts.deals.max(axis=1) > 0, seats)

    def best_bids(self) -> Array:
        """[node, bid, hand class]: True for each best bid, with any ties broken by points."""
        counts, is_best = self._in_the_limit, self._tree.legal
        points = evaluator(self.rules, self.objective).points(counts)
        for values in [counts.payoffs, points][: 1 + self.objective.is_chance]:
            top = np.where(is_best, values, -np.inf).max(axis=1, keepdims=True)
            is_best = is_best & (values >= top - TIE * np.abs(values).max())
        return is_best

    def with_ties_broken(self) -> Array:
        """The table, with the bid that scores more wherever both pay the same."""
        payoffs = self._in_the_limit.payoffs
        is_tied = np.ptp(payoffs, axis=1, keepdims=True) <= TIE * np.abs(payoffs).max()
        return np.where(is_tied, kept_to(self.table, self.best_bids()), self.table)

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        return {"kind": self.kind}, {"bids": self.table}

    def _trembling_value(self, bids: Bids, bid: int, kind: int) -> float:
        return float(self._trembling.payoffs[self._tree.node_of[bids], bid, kind])

    def _number(self, exact: Fraction) -> float:
        return float(exact)
