"""Chooses the blocks that an iteration walks. Training only: a certificate walks everything.

At first the common runs of bids matter most. Once the gap is small, what is left to learn is in the
situations whose bids still lose, and those are mostly rare.
"""

import numpy as np

from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, block_count

# A block whose runs of bids arise less often than the first number waits the second, in iterations.
_PERIODS = ((0.003, 4), (0.03, 2))
_SETTLED_PERIOD = 6  # for a block in which no bid loses, once the gap is small
_BEARS_ON = 0.2  # a block bears on a turn to bid if it follows at least so often


def mean_reach(rules: Rules, reach: Array) -> Array:
    """[leaf, seat, hand class] to [leaf, seat]: how often the seat bids so, ignoring removal."""
    sizes = np.array(hand_classes(rules).sizes)
    return reach @ (sizes / sizes.sum())


def _others_reach(rules: Rules, reach: Array) -> Array:
    """[leaf, seat]: how often all the other seats bid so."""
    own = mean_reach(rules, reach)  # never 0, as the seats tremble
    return own.prod(axis=1, keepdims=True) / own


def block_sums(by_leaf: Array) -> Array:
    return np.add.reduceat(by_leaf, np.arange(0, len(by_leaf), LANES))


class Thinning:
    """Remembers each leaf's totals, and rescales them as the other seats' bidding changes."""

    def __init__(self, rules: Rules, planes: int) -> None:
        self._rules, leaves = rules, len(bid_tree(rules).leaves)
        self._per_reach = np.zeros((leaves, rules.players, planes, len(hand_classes(rules))))
        self._walked_at = np.full(block_count(leaves), -np.inf)
        self._is_wanted = np.zeros(block_count(leaves), bool)

    def state(self) -> dict[str, Array]:
        return {
            "per_reach": self._per_reach,
            "walked_at": self._walked_at,
            "wanted": self._is_wanted,
        }

    def restart(self) -> None:
        self._walked_at[:], self._is_wanted[:] = -np.inf, False

    def _shares(self, reach: Array) -> Array:
        """[node, bid, block]: how often the block follows the bid."""
        others, tree = _others_reach(self._rules, reach), bid_tree(self._rules)
        in_block = np.eye(len(self._walked_at))[np.arange(len(others)) // LANES]
        by_block = tree.sum_by_move(others[:, :, None] * in_block[:, None])
        total = by_block.sum(axis=2, keepdims=True)
        return np.divide(by_block, total, out=np.zeros_like(by_block), where=total > 0)

    def want(self, reach: Array, bids: Array) -> None:
        """If any `bids` [node, bid] are marked, the next iteration keeps to what follows them."""
        self._is_wanted[:] = (self._shares(reach)[bids] >= _BEARS_ON).any(axis=0)

    def due(self, reach: Array, iteration: int) -> Array:
        """[block]: whether to walk it now, given `reach` [leaf, seat, hand class]."""
        if self._is_wanted.any():
            return self._is_wanted | (iteration - self._walked_at >= _SETTLED_PERIOD)
        arises = block_sums(mean_reach(self._rules, reach).prod(axis=1))
        periods = np.select([arises < limit for limit, _ in _PERIODS], [p for _, p in _PERIODS], 1)
        return iteration - self._walked_at >= periods

    def resting(self, reach: Array, iteration: int) -> Array:
        """[node]: whether this iteration has passed it by, so that its bids should stay put."""
        fresh = self._shares(reach) @ (self._walked_at == iteration)
        return (fresh.max(axis=1) < _BEARS_ON) & self._is_wanted.any()

    def completed(self, totals: Array, due: Array, reach: Array, iteration: int) -> Array:
        """The totals of the blocks just walked, with the others' filled in."""
        others = _others_reach(self._rules, reach)[:, :, None, None]
        is_fresh = np.repeat(due, LANES)[: len(totals)]
        self._per_reach[is_fresh] = (totals / others)[is_fresh]
        self._walked_at[due] = iteration
        return self._per_reach * others
