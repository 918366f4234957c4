"""A two-card strategy as saved. The kernel checks no bounds, so every array is checked here."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gametree.errors import InputError
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.locks import Locks
from solver.core.strategy import Array
from solver.methods.two_card.kernel.data import HAND_PLANES, STYLES_SHAPE
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.strategy import TwoCardStrategy
from solver.methods.two_card.tables import BYTE_STEPS, PackedTables, table_shape
from solver.runtime.lanes import LANES

_BELIEVED = "believed/"


def to_record(strategy: TwoCardStrategy) -> tuple[dict[str, Any], dict[str, Array]]:
    meta, arrays = _profile_record(strategy.profile, "")
    if strategy.profile.believed:
        meta["believed"], believed_arrays = _profile_record(strategy.profile.believed, _BELIEVED)
        arrays |= believed_arrays
    return meta, arrays | {"outcomes": strategy.outcomes, "styles": strategy.styles}


def _profile_record(profile: Profile, prefix: str) -> tuple[dict[str, Any], dict[str, Array]]:
    assert isinstance(profile.tables, PackedTables)
    blocks, _ = table_shape(profile.rules, profile.band is None)
    arrays = {f"{prefix}play/{block}": profile.tables.packed(block) for block in range(blocks)}
    meta = {"tremble": profile.tremble, "band": profile.band}
    return meta, arrays | {f"{prefix}bids": profile.bids}


def restore(job: Job, meta: dict[str, Any], arrays: Mapping[str, Array]) -> TwoCardStrategy:
    believed = None
    if "believed" in meta:  # always an equilibrium without habits
        believed = _profile(job.rules, {}, meta["believed"], arrays, _BELIEVED, None)
    profile = _profile(job.rules, job.locks, meta, arrays, "", believed)
    nodes, bids, classes = bid_tree(job.rules).shape
    outcomes = _checked(arrays, "outcomes", (nodes, bids, HAND_PLANES, classes), ("float64",))
    styles_shape = (len(bid_tree(job.rules).leaves), job.rules.players, *STYLES_SHAPE)
    styles = _checked(arrays, "styles", styles_shape, ("float64",))
    return TwoCardStrategy(job, profile, outcomes, styles)


def _profile(
    rules: Rules,
    locks: Locks,
    meta: dict[str, Any],
    arrays: Mapping[str, Array],
    prefix: str,
    believed: Profile | None,
) -> Profile:
    band = None if meta["band"] is None else float(meta["band"])
    _, rows = table_shape(rules, band is None)

    def packed(block: int) -> Array:
        table = _checked(arrays, f"{prefix}play/{block}", (rows, LANES), ("uint8", "float32"))
        certain = BYTE_STEPS if table.dtype == np.uint8 else 1
        if not (table.min(initial=0) >= 0 and table.max(initial=0) <= certain):
            raise InputError("The saved solution is damaged: it has chances outside 0 to 1.")
        return table

    bids = _checked(arrays, f"{prefix}bids", bid_tree(rules).shape, ("float64",))
    if bids.min() < 0 or not np.allclose(bids.sum(axis=1), 1):
        raise InputError("The saved solution is damaged: its chances do not add up.")
    return Profile(rules, locks, bids, PackedTables(packed), float(meta["tremble"]), band, believed)


def _checked(
    arrays: Mapping[str, Array], name: str, shape: tuple[int, ...], dtypes: tuple[str, ...]
) -> Array:
    array = arrays.get(name)
    if array is None or array.shape != shape or array.dtype not in map(np.dtype, dtypes):
        raise InputError(f"The saved solution is damaged: {name!r} does not fit its rules.")
    return np.require(array, requirements=["C", "W"])
