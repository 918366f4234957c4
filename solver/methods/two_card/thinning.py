"""Walks the blocks of rare bids less often. Training only: a certificate walks everything."""

import numpy as np

from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, block_count

# A block whose runs of bids arise less often than the first number waits the second, in iterations.
_PERIODS = ((0.003, 4), (0.03, 2))


def mean_reach(rules: Rules, reach: Array) -> Array:
    """[leaf, seat, hand class] to [leaf, seat]: how often the seat bids so, ignoring removal."""
    sizes = np.array(hand_classes(rules).sizes)
    return reach @ (sizes / sizes.sum())


def block_sums(by_leaf: Array) -> Array:
    return np.add.reduceat(by_leaf, np.arange(0, len(by_leaf), LANES))


class Thinning:
    """Remembers each leaf's totals, and rescales them as the other seats' bidding changes."""

    def __init__(self, rules: Rules, planes: int) -> None:
        self._rules, leaves = rules, len(bid_tree(rules).leaves)
        self._per_reach = np.zeros((leaves, rules.players, planes, len(hand_classes(rules))))
        self._walked_at = np.full(block_count(leaves), -np.inf)

    def state(self) -> dict[str, Array]:
        return {"per_reach": self._per_reach, "walked_at": self._walked_at}

    def restart(self) -> None:
        self._walked_at[:] = -np.inf

    def due(self, reach: Array, iteration: int) -> Array:
        """[block]: whether to walk it now, given `reach` [leaf, seat, hand class]."""
        arises = block_sums(mean_reach(self._rules, reach).prod(axis=1))
        periods = np.select([arises < limit for limit, _ in _PERIODS], [p for _, p in _PERIODS], 1)
        return iteration - self._walked_at >= periods

    def completed(self, totals: Array, due: Array, reach: Array, iteration: int) -> Array:
        """The totals of the blocks just walked, with the others' filled in."""
        own = mean_reach(self._rules, reach)  # never 0, as the seats tremble
        others = (own.prod(axis=1, keepdims=True) / own)[:, :, None, None]
        is_fresh = np.repeat(due, LANES)[: len(totals)]
        self._per_reach[is_fresh] = (totals / others)[is_fresh]
        self._walked_at[due] = iteration
        return self._per_reach * others
