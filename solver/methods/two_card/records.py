"""Reads a two-card strategy back from what it saved."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gametree.errors import InputError
from gametree.rules import Rules
from solver.cfr.bidding import BidTree, bid_tree
from solver.cfr.ties import TieBreak
from solver.core.job import Job
from solver.core.locks import Locks
from solver.core.records import Arrays, check_bid_chances, checked_array
from solver.methods.two_card.planes import LOSS_COUNTS, STYLES_SHAPE, hand_planes
from solver.methods.two_card.profile import BELIEVED_PREFIX, Profile
from solver.methods.two_card.strategy import TwoCardStrategy
from solver.methods.two_card.tables import BYTE_STEPS, PackedTables, table_shape
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES


def restore(job: Job, meta: dict[str, Any], arrays: Arrays) -> TwoCardStrategy:
    believed = None
    if "believed" in meta:  # always an equilibrium without habits
        believed = _profile(job.rules, {}, meta["believed"], arrays, BELIEVED_PREFIX, None)
    profile = _profile(job.rules, job.locks, meta, arrays, "", believed)
    losses = None
    if "losses" in arrays:
        losses = checked_array(arrays, "losses", (job.rules.players, LOSS_COUNTS), np.float64)
    return TwoCardStrategy(job, profile, *read_results(job, arrays), losses)


def read_results(job: Job, arrays: Arrays) -> tuple[Array, Array]:
    """A strategy's `outcomes` and `styles`."""
    nodes, bids, classes = bid_tree(job.rules).shape
    outcomes = checked_array(
        arrays, "outcomes", (nodes, bids, hand_planes(job.objective), classes), np.float64
    )
    styles_shape = (len(bid_tree(job.rules).leaves), job.rules.players, *STYLES_SHAPE)
    return outcomes, checked_array(arrays, "styles", styles_shape, np.float64)


def read_bids(tree: BidTree, arrays: Arrays, prefix: str) -> Array:
    bids = checked_array(arrays, f"{prefix}bids", tree.shape, np.float64, most=1 + 1e-9)
    check_bid_chances(bids, tree.legal, axis=1, tolerance=1e-5)
    return bids


def table_reader(arrays: Arrays, prefix: str, rows: Callable[[], int]) -> Callable[[int], Array]:
    """A block's table is read only when it is needed, long after the file was opened."""

    def packed(block: int) -> Array:
        name = f"{prefix}play/{block}"
        try:
            table = checked_array(arrays, name, (rows(), LANES), np.uint8, np.float32)
            certain = BYTE_STEPS if table.dtype == np.uint8 else 1
            return checked_array({name: table}, name, table.shape, table.dtype.type, most=certain)
        except ValueError as error:
            raise InputError(f"The saved solution is damaged: {error}") from None

    return packed


def _profile(
    rules: Rules,
    locks: Locks,
    meta: dict[str, Any],
    arrays: Arrays,
    prefix: str,
    believed: Profile | None,
) -> Profile:
    band = None if meta["band"] is None else float(meta["band"])
    packed = table_reader(arrays, prefix, lambda: table_shape(rules, band is None)[1])
    bids = read_bids(bid_tree(rules), arrays, prefix)
    tremble, tables = float(meta["tremble"]), PackedTables(packed)
    bid_tremble = float(meta["bid_tremble"]) if "bid_tremble" in meta else None
    ties = TieBreak(*map(float, meta.get("ties", ())))
    return Profile(rules, locks, bids, tables, tremble, band, believed, bid_tremble, ties)
