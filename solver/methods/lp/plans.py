"""One seat's realisation plans: the constraints on them, and the behaviour that they stand for.

A seat makes one bid, then at most one choice between two cards. So its *plan* is short: the chance
of each bid, then the chance of each *switch*, which is making a bid and then playing the first card
of a slot instead of the second. Every chance is given the seat's own cards.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.runtime.arrays import Array

_NOISE = 1e-9  # what the solver's arithmetic may leave of a chance or a worth that is really 0


class BidSequences:
    """Numbers one seat's bids: one sequence for each legal bid of each class of hands."""

    def __init__(self, rules: Rules, seat: int) -> None:
        tree = bid_tree(rules)
        is_own = tree.legal & (tree.seat_of == seat)[:, None, None]
        self._is_own = np.broadcast_to(is_own, tree.shape)
        self.count = int(self._is_own.sum())
        self.by_leaf = tree.along_leaves(self.table(np.arange(self.count)))[
            :, seat
        ]  # [leaf, class]
        nodes, _, classes = np.nonzero(self._is_own)
        self.info_sets = np.unique(nodes * tree.shape[2] + classes, return_inverse=True)[1]

    def table(self, by_sequence: Array) -> Array:
        """[node, bid, hand class], with zeros at the other seat's nodes."""
        table = np.zeros(self._is_own.shape, by_sequence.dtype)
        table[self._is_own] = by_sequence[: self.count]
        return table

    def normalised(self, weights: Array) -> Array:
        return weights / np.bincount(self.info_sets, weights)[self.info_sets]


class Plans(NamedTuple):
    bids: BidSequences
    parents: Array = np.zeros(0, np.int64)  # [switch]: the sequence of the bid that it follows

    @property
    def size(self) -> int:
        return self.bids.count + len(self.parents)

    def bid_totals(self) -> csr_array:
        """Times a plan, this is 1 at every information set."""
        sets, count = self.bids.info_sets, self.bids.count
        return csr_array((np.ones(count), (sets, np.arange(count))), (sets.max() + 1, self.size))

    def switch_excess(self) -> csr_array:
        """Times a plan, this is at most 0: a switch is no likelier than its bid."""
        count = len(self.parents)
        rows = np.tile(np.arange(count), 2)
        columns = np.concatenate([self.bids.count + np.arange(count), self.parents])
        return csr_array((np.repeat([1.0, -1.0], count), (rows, columns)), (count, self.size))

    def even(self) -> Array:
        bids = self.bids.normalised(np.ones(self.bids.count))
        return np.concatenate([bids, bids[self.parents] / 2])

    def tidied(self, plan: Array) -> Array:
        """The solver's plan, with its constraints met exactly."""
        bids, switches = np.split(np.where(plan > _NOISE, plan, 0), [self.bids.count])
        bids = self.bids.normalised(bids)
        return np.concatenate([bids, np.minimum(switches, bids[self.parents])])

    def switch_chances(self, plan: Array, worths: Sequence[Array]) -> Array:
        """[switch]: its chance once the bid is made.

        The plan says nothing after a bid that it never makes. There the first of `worths` (each by
        sequence) that tells the two cards apart picks one; if none does, they are even.
        """
        chances = np.full(len(self.parents), 0.5)
        for worth in reversed(worths):
            gain = worth[self.bids.count :]
            chances = np.where(np.abs(gain) > _NOISE, gain > 0, chances)
        reach = plan[self.parents]
        return np.divide(plan[self.bids.count :], reach, out=chances, where=reach > 0)
