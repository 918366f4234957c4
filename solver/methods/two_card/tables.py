"""Stored choices of a first card: per block of lanes, a chance for each row of the public tree."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

import numpy as np

from gametree.public_tree import public_tree
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.runtime.arrays import Array
from solver.runtime.lanes import block_count

BYTE_STEPS = 254  # even, so that one half is exact
_ROWS_AT_ONCE = 8192  # so that rounding needs no second table of floats


class Tables(Protocol):
    def __getitem__(self, block: int, /) -> Array:
        """float32 [row, lane]"""


def table_shape(rules: Rules, stores_dealer: bool) -> tuple[int, int]:
    """(blocks, rows)"""
    rows = public_tree(rules).first_rows[rules.players - (not stores_dealer)]
    return block_count(len(bid_tree(rules).leaves)), rows


def to_bytes(chances: Array) -> Array:
    """Rounds to whole steps: a quarter of the size, and stray small chances become 0."""
    steps = np.empty(chances.shape, np.uint8)
    for start in range(0, len(chances), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        steps[rows] = chances[rows] * np.float32(BYTE_STEPS) + np.float32(0.5)
    return steps


class PackedTables:
    """Finished tables, each block bytes or float32, unpacked only while a walk needs it."""

    def __init__(self, packed: Callable[[int], Array]) -> None:
        self.packed = packed
        self._lock = threading.Lock()
        self._unpacked = lru_cache(maxsize=2)(lambda block: unpack(packed(block)))

    def __getitem__(self, block: int) -> Array:
        with self._lock:
            return self._unpacked(block)


def unpack(table: Array) -> Array:
    if table.dtype == np.float32:
        return table
    return np.divide(table, np.float32(BYTE_STEPS), dtype=np.float32)
