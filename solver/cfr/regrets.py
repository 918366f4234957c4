"""Regret matching as the textbooks give it, for the choices of any game. See `experiments`.

A *move* is one action of a choice, or several twin cards that have equal regrets.
"""

from typing import NamedTuple

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.cfr.experiments import MatchingRule
from solver.core.job import Job
from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point


class ChoiceLayout(NamedTuple):
    starts: Array  # [choice], then the end: its first move
    copies: Array  # [move]: how many legal actions it stands for, which may be none
    learners: Array  # [choice]: the seat that learns there, or -1

    @classmethod
    def of(cls, starts: Array, copies: Array, learners: Array) -> "ChoiceLayout":
        """In the types that the kernel is compiled for."""
        parts = zip((starts, copies, learners), (np.uint32, np.uint8, np.int8), strict=True)
        return cls(*(np.ascontiguousarray(part, dtype).ravel() for part, dtype in parts))


@entry_point()
def _match(
    layout: ChoiceLayout, seat: int, rule: MatchingRule, values: Array, reach: Array,
    strategy: Array, regrets: Array, average: Array, weights: Array,
) -> None:  # fmt: skip
    """Updates the last four. It spoils `values`."""
    starts, copies = layout.starts, layout.copies
    for choice in range(len(layout.learners)):
        if layout.learners[choice] != seat:
            continue
        start, end, weight = starts[choice], starts[choice + 1], rule.weight * reach[choice]
        weights[choice] += weight
        share, value, gains, legal = weight / weights[choice] if weight else 0.0, 0.0, 0.0, 0.0
        for move in range(start, end):
            average[move] += share * (strategy[move] - average[move])
            value += strategy[move] * values[move]
        for move in range(start, end):
            regret = values[move] - value
            regret = regret if abs(regret) > rule.noise else 0.0
            total = regrets[move] + regret
            regrets[move] = total * (rule.keep_positive if total > 0 else rule.keep_negative)
            values[move] = copies[move] * max(regrets[move] + rule.prediction * regret, 0.0)
            gains += values[move]
            legal += copies[move]
        for move in range(start, end):
            strategy[move] = values[move] / gains if gains > 0 else copies[move] / legal


class RegretTable:
    """`strategy` [move] is kept up to date. Where nobody learns, it stays as it was given."""

    def __init__(self, layout: ChoiceLayout, strategy: Array) -> None:
        self._layout, self.strategy, self.average = layout, strategy, np.zeros_like(strategy)
        self._regrets, self._weights = np.zeros_like(strategy), np.zeros(len(layout.learners))
        nothing = MatchingRule(*[0.0] * len(MatchingRule._fields))
        for seat in range(layout.learners.max(initial=0) + 1):  # no regrets give even chances
            self.update(seat, nothing, np.zeros_like(strategy), np.zeros_like(self._weights))
        self.average[:] = strategy

    def update(self, seat: int, rule: MatchingRule, values: Array, reach: Array) -> None:
        """`values` [move] are one action's, and counterfactual. `reach` [choice] is the seat's."""
        state = self.strategy, self._regrets, self.average, self._weights
        _match(self._layout, seat, rule, values.ravel(), reach.ravel(), *state)


class BidRegrets:
    """The same for tables [node, bid, hand class], to which `legal` broadcasts."""

    def __init__(self, start: Array, legal: Array, learners: Array) -> None:
        """`learners` [node] are as in `ChoiceLayout`."""
        nodes, bids, classes = start.shape
        copies = np.broadcast_to(legal, start.shape).swapaxes(1, 2)
        starts = bids * np.arange(nodes * classes + 1)
        layout = ChoiceLayout.of(starts, copies, learners.repeat(classes))
        self._table, self._shape = RegretTable(layout, start.swapaxes(1, 2).flatten()), copies.shape
        self._reach = np.ones(nodes * classes)  # a bid is a seat's first action

    def _by_node(self, by_move: Array) -> Array:
        return by_move.reshape(self._shape).swapaxes(1, 2).copy()

    @property
    def strategy(self) -> Array:
        return self._by_node(self._table.strategy)

    @property
    def average(self) -> Array:
        return self._by_node(self._table.average).clip(0, 1)

    def update(self, seat: int, rule: MatchingRule, values: Array) -> None:
        self._table.update(seat, rule, values.swapaxes(1, 2).flatten(), self._reach)


def bid_regrets(job: Job) -> BidRegrets:
    """Over the game's `BidTree`, with the habits' bids filled in."""
    tree = bid_tree(job.rules)
    is_locked, start = tree.locked(job.locks)
    return BidRegrets(start, tree.legal, np.where(is_locked, -1, tree.seat_of))
