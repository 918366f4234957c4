"""The tree of bids as arrays, and the certificate of a bidding strategy.

A strategy is an array [node, bid, hand class] of chances. Each seat bids once, so the value of a
bid is a plain sum over the complete runs of bids that follow from it.
"""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from gametree.rules import Bids, Rules, deal_count
from gametree.symmetry import hand_classes
from solver.core.locks import Locks
from solver.core.situations import bid_turns
from solver.core.strategy import BidLoss, Certificate
from solver.runtime.arrays import Array


def bid_nodes(rules: Rules) -> list[Bids]:
    return list(bid_turns(rules))


class BidTree:
    def __init__(self, rules: Rules) -> None:
        seats, bids = range(rules.players), range(rules.cards + 1)
        self.nodes = bid_nodes(rules)
        places = {history: node for node, history in enumerate(self.nodes)}
        # Where all bid at once, every run of earlier bids leads to the seat's one node.
        self.node_of = {h: places[rules.as_heard(h)] for s in seats for h in rules.bid_histories(s)}
        self.leaves = list(rules.bid_histories(rules.players))
        if rules.cards > 1:
            # High totals are rare, so this puts rare runs in the same blocks of lanes. Saved
            # solutions depend on the order.
            self.leaves.sort(key=sum)
        self.leaf_of = {history: leaf for leaf, history in enumerate(self.leaves)}
        self.seat_of = np.array([len(history) for history in self.nodes])
        self.legal = np.array([[b in rules.legal_bids(h) for b in bids] for h in self.nodes])
        self.legal = self.legal[:, :, None]  # [node, bid, 1]
        self.even = self.legal / self.legal.sum(axis=1, keepdims=True)
        self.shape = (len(self.nodes), len(bids), len(hand_classes(rules)))
        self.deals = deal_count(rules)
        # [leaf, seat]: the seat's (node, bid) on the way to the leaf, as a flat index
        self._moves = np.array(
            [[self.node_of[h[:seat]] * len(bids) + h[seat] for seat in seats] for h in self.leaves]
        )
        self._by_move = np.argsort(self._moves.ravel(), kind="stable")
        self._made, self._starts = np.unique(self._moves.ravel()[self._by_move], return_index=True)

    def trembling(self, strategy: Array, tremble: float) -> Array:
        return strategy * (1 - tremble) + self.even * tremble

    def along_leaves(self, by_move: Array) -> Array:
        """[node, bid, class] to [leaf, seat, class]: the entry for each seat's own bid."""
        return by_move.reshape(-1, by_move.shape[-1])[self._moves]

    def sum_by_move(self, by_leaf: Array) -> Array:
        """[leaf, seat, ...] to [node, bid, ...]: summed over the leaves that follow each bid."""
        rest = by_leaf.shape[2:]
        sums = np.zeros((self.legal.size, *rest))
        sums[self._made] = np.add.reduceat(by_leaf.reshape(-1, *rest)[self._by_move], self._starts)
        return sums.reshape(*self.shape[:2], *rest)

    def per_seat(self, by_node: Array) -> Array:
        """Sums [node, class] over each seat's nodes, as an average over deals."""
        return np.bincount(self.seat_of, by_node.sum(axis=1)) / self.deals

    def best(self, values: Array) -> Array:
        return np.where(self.legal, values, -np.inf).max(axis=1)

    def behind(self, values: Array) -> Array:
        """[node, bid, class]: how much less each bid is worth than the best."""
        return self.best(values)[:, None] - values

    def losses(self, strategy: Array, values: Array) -> Array:
        """[node, class]: what the strategy loses to the best bid. Both are [node, bid, class]."""
        return (strategy * self.behind(values)).sum(axis=1)

    def worst(self, losses: Array, on_path: Array, seats: Collection[int]) -> BidLoss | None:
        """Both arrays are [node, class]."""
        counts = on_path & np.isin(self.seat_of, list(seats))[:, None]
        node, hand = np.unravel_index(np.where(counts, losses, -1).argmax(), losses.shape)
        found = BidLoss(float(losses[node, hand]), self.nodes[node], int(hand))
        return found if counts.any() else None

    def locked(self, locks: Locks, start: Array | None = None) -> tuple[Array, Array]:
        """Which nodes a habit locks, and `start` or else even bidding with those filled in."""
        strategy = np.broadcast_to(self.even if start is None else start, self.shape).copy()
        is_locked = np.zeros(len(self.nodes), bool)
        for seat, lock in locks.items():
            if lock.bids is not None:
                is_locked[is_own := self.seat_of == seat] = True
                strategy[is_own] = lock.bid_chances()[: is_own.sum()]  # the rest are not heard
        return is_locked, strategy


@lru_cache(maxsize=32)
def bid_tree(rules: Rules) -> BidTree:
    return BidTree(rules)


def kept_to(strategy: Array, is_allowed: Array) -> Array:
    """The strategy among the allowed bids, or even chances of them where it makes none."""
    kept = strategy * is_allowed
    kept = np.where(kept.any(axis=1, keepdims=True), kept, is_allowed)
    is_same = (kept == strategy).all(axis=1, keepdims=True)  # dividing would move the last place
    return np.where(is_same, strategy, kept / kept.sum(axis=1, keepdims=True))


def certify(
    tree: BidTree, locks: Locks, strategy: Array, played: Array, best: Array
) -> Certificate:
    """`played` and `best` value each bid [node, bid, class] with the seat's own or best play."""
    values = tree.per_seat((strategy * played).sum(axis=1))
    best_values = tree.per_seat(tree.best(best))
    free = best_values.copy()
    for seat, lock in locks.items():
        locks_bids, locks_play = lock.parts
        by_bid = played if locks_play else best
        by_node = (strategy * by_bid).sum(axis=1) if locks_bids else tree.best(by_bid)
        free[seat] = tree.per_seat(by_node)[seat]
    # A maximum cannot fall below a mixture, except by rounding in the last place.
    gains, free_gains = (np.maximum(top - values, 0) for top in (best_values, free))
    return Certificate(tuple(values.tolist()), tuple(gains.tolist()), tuple(free_gains.tolist()))
