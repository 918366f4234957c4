"""Walks two blocks at once in float32, on a processor whose registers hold sixteen lanes.

Lanes never affect each other, so each block gets what it would alone, but for rounding. The tables
stay in blocks of eight, so what is saved or sent to a worker has one layout on every processor.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite.binding import get_host_cpu_features

from gametree.public_tree import Ints, Layout
from gametree.rules import Rules
from solver.methods.two_card.kernel.data import Sums
from solver.methods.two_card.kernel.simd import DOUBLED
from solver.methods.two_card.kernel.walk import walk
from solver.methods.two_card.scratch import own_scratch
from solver.methods.two_card.steps import codes_for
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, lane_zeros

_TABLES = ("table", "regrets", "average")  # too large to copy, so the kernel is given both


@cache
def has_room_for_pairs() -> bool:
    return not numba.config.DISABLE_JIT and get_host_cpu_features().get("avx512f", False)


def _joined(first: Any, second: Any, field: str = "") -> Any:
    """Two blocks' arguments as one. What has no lanes is the same for both."""
    if field in _TABLES:
        return first, second
    if hasattr(first, "_fields"):
        return type(first)(*map(_joined, first, second, first._fields))
    if isinstance(first, tuple):
        return tuple(map(_joined, first, second))
    if not (isinstance(first, np.ndarray) and first.dtype == np.float32):
        return first
    both = lane_zeros(first.shape[:-1], DOUBLED)
    if both.size:
        _half(both, 0)[:], _half(both, 1)[:] = first, second
    return both


def _half(both: Array, side: int) -> Array:
    return both.view(np.float32)[..., side * LANES : (side + 1) * LANES]


class BlockPair:
    def __init__(
        self,
        rules: Rules,
        layout: Layout,
        halves: Sequence[tuple[Any, ...]],
        leads_shape: tuple[int, ...],
        sum_shapes: Sequence[tuple[int, ...]],
    ) -> None:
        """`halves` are each block's stakes, followed by the fields of its `Pass`.

        A lone block is paired with itself.
        """
        self._rules, self._layout, self._sum_shapes = rules, layout, sum_shapes
        *self._task, self._coder = _joined(halves[0], halves[-1])
        self._leads = lane_zeros(leads_shape[:-1], DOUBLED)
        self.leads = [_half(self._leads, side) for side in range(2)]  # as in `Walker`

    def take(self, steps: Ints) -> list[Sums]:
        """Each block's sums over the steps."""
        both = Sums(*(lane_zeros(shape[:-1], DOUBLED) for shape in self._sum_shapes))
        scratch, codes = own_scratch(self._rules, DOUBLED), codes_for(steps, self._coder)
        walk(steps, codes, self._layout, *self._task, scratch, self._leads, both)  # type: ignore[call-arg]
        return [Sums(*(_half(part, side) for part in both)) for side in range(2)]
