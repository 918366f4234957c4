"""Every seat's two-card strategy, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from gametree.public_tree import Ints
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.cfr.ties import NO_TIE_BREAK, TieBreak
from solver.core.locks import Locks
from solver.methods.two_card.kernel.data import GROUPED, LOCKED, ON_DEMAND, STORED, Codes, View
from solver.methods.two_card.tables import PackedTables, Tables, table_shape
from solver.runtime.arrays import Array
from solver.runtime.lanes import to_lanes

BELIEVED_PREFIX = "believed/"  # of the arrays saved for `Profile.believed`
_FOLLOWED = -1  # a source that the kernel reads as it does STORED, and that never learns
Coder = Callable[[Ints], Codes]  # for steps that start at the root


@dataclass(frozen=True, eq=False)
class Profile:
    rules: Rules
    locks: Locks
    bids: Array  # [node, bid, hand class]
    tables: Tables
    tremble: float  # the share of even choices behind beliefs off the path
    # Set if the dealer's play is not stored but computed on demand: see `View.band`.
    band: float | None = None
    # The profile that an on-demand dealer answers, if it is not this one.
    believed: "Profile | None" = None
    bid_tremble: float | None = None  # if bids tremble less than cards do
    ties: TieBreak = NO_TIE_BREAK  # how seats that learn, or answer on demand, weigh their points
    coder: Coder | None = None  # set if many choices share each row of the tables

    @cached_property
    def sources(self) -> Array:
        sources = np.full(self.rules.players, GROUPED if self.coder else STORED)
        if self.band is not None:
            sources[-1] = ON_DEMAND
        sources[list(self._locked_plays)] = LOCKED
        sources[[seat for seat, lock in self.locks.items() if lock.followed]] = _FOLLOWED
        return sources

    @property
    def answers_on_demand(self) -> bool:
        return bool(self.sources[-1] == ON_DEMAND)

    @cached_property
    def _locked_plays(self) -> dict[int, Array]:
        return {seat: lock.play for seat, lock in self.locks.items() if lock.play is not None}

    @cached_property
    def _stacked_locks(self) -> tuple[Array, Array]:
        plays, lock_of = self._locked_plays, np.zeros(self.rules.players, np.int64)
        lock_of[list(plays)] = range(len(plays))
        return np.stack(list(plays.values())) if plays else np.zeros((0,) * 6), lock_of

    def reach(self, trembling: bool) -> Array:
        """[leaf, seat, hand class]: the chance of the seat's own bid."""
        tree = bid_tree(self.rules)
        tremble = self.tremble if self.bid_tremble is None else self.bid_tremble
        return tree.along_leaves(tree.trembling(self.bids, tremble) if trembling else self.bids)

    @property
    def unmade_bids(self) -> Array:
        """[leaf, seat]: True where no hand makes the seat's bid."""
        return self.reach(trembling=False).max(axis=2) == 0

    @property
    def others_bid_so(self) -> Array:
        """[leaf, seat]: whether the leaf counts for the seat, as no other seat's bid is unmade."""
        unmade = self.unmade_bids
        return unmade.sum(axis=1, keepdims=True) == unmade

    @property
    def seen_reach(self) -> Array:
        """`reach` with no trembles, where a bid that no hand makes comes from every hand alike.

        That is the limit of small trembles. The bid's lane would otherwise be all zeros; this way
        it holds the values off the path.
        """
        reach = self.reach(trembling=False)
        return np.where(reach.any(axis=2, keepdims=True), reach, 1.0)

    def views(
        self, dtype: DTypeLike, trembling: bool, reach: Array | None = None
    ) -> Callable[[int], View]:
        """The kernel's view of each block, with the bids as they are now or a known `reach`."""
        if reach is None:
            reach = self.reach(trembling=True) if trembling else self.seen_reach
        lanes, tremble, band = to_lanes(reach, dtype), self.tremble * trembling, self.band or 0.0
        shared = *self._stacked_locks, tremble, band, *self.ties
        return lambda block: View(lanes[block], self.sources, self.tables[block], *shared)

    def to_record(self, prefix: str = "") -> tuple[dict[str, Any], dict[str, Array]]:
        assert isinstance(self.tables, PackedTables)
        blocks, _ = table_shape(self.rules, self.band is None)
        arrays = {f"{prefix}play/{block}": self.tables.packed(block) for block in range(blocks)}
        meta: dict[str, Any] = {"tremble": self.tremble, "band": self.band}
        if self.bid_tremble is not None:
            meta |= {"bid_tremble": self.bid_tremble, "version": 3}
        if any(self.ties):
            meta["ties"] = list(self.ties)
        if self.believed:
            meta["believed"], believed_arrays = self.believed.to_record(BELIEVED_PREFIX)
            arrays |= believed_arrays
            meta["version"] = meta["believed"].pop("version", meta.get("version", 1))
        return meta, arrays | {f"{prefix}bids": self.bids}
