"""Every seat's two-card strategy, as data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from gametree.public_tree import public_tree
from gametree.rules import Rules
from solver.bidding import bid_tree
from solver.lanes import block_count, lane_zeros, to_lanes
from solver.locks import Locks
from solver.strategy import Array
from solver.two_card.kernel.data import LOCKED, ON_DEMAND, STORED, Table, View


@dataclass(frozen=True, eq=False)
class Profile:
    rules: Rules
    locks: Locks
    bids: Array  # [node, bid, hand class]
    table: Table  # [block, row, lane]: see `PublicTree` for the rows
    tremble: float  # the share of even choices behind beliefs off the path
    # Set if the dealer's play is not stored but computed on demand: see `Options.band`.
    band: float | None = None
    # The profile that an on-demand dealer answers, if it is not this one.
    believed: "Profile | None" = None

    @property
    def sources(self) -> Array:
        sources = np.full(self.rules.players, STORED)
        if self.band is not None:
            sources[-1] = ON_DEMAND
        sources[[seat for seat, lock in self.locks.items() if lock.play is not None]] = LOCKED
        return sources

    def view(self, dtype: DTypeLike, trembling: bool) -> View:
        tree, tremble = bid_tree(self.rules), self.tremble * trembling
        plays = {seat: lock.play for seat, lock in self.locks.items() if lock.play is not None}
        lock_of = np.zeros(self.rules.players, np.int64)
        lock_of[list(plays)] = range(len(plays))
        return View(
            reach=to_lanes(tree.along_leaves(tree.trembling(self.bids, tremble)), dtype),
            sources=self.sources,
            table=self.table,
            locks=np.stack(list(plays.values())) if plays else np.zeros((0,) * 6),
            lock_of=lock_of,
            tremble=tremble,
        )


def table_shape(rules: Rules, stores_dealer: bool) -> tuple[int, int]:
    """(blocks, rows)"""
    rows = public_tree(rules).first_rows[rules.players - (not stores_dealer)]
    return block_count(len(bid_tree(rules).leaves)), rows


def even_table(rules: Rules, stores_dealer: bool) -> Table:
    table = lane_zeros(table_shape(rules, stores_dealer), np.float32)
    table[:] = 0.5
    return table
