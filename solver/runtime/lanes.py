"""Runs of bids as SIMD lanes: they share one tree of cards and differ only in their numbers."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

LANES = 8  # one AVX register of float32
_CACHE_LINE = 64  # bytes


def block_count(histories: int) -> int:
    return -(-histories // LANES)


def lane_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros of `shape` plus an axis of lanes, placed so that no row straddles two cache lines."""
    size = prod(shape) * LANES * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(*shape, LANES)


def to_lanes(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    """[history, ...] to [block, ..., lane], padded with zeros."""
    blocks, size = block_count(len(array)), array[0].size
    padded = np.zeros((blocks * LANES, size), dtype)
    padded[: len(array)] = array.reshape(len(array), size)
    lanes_last = padded.reshape(blocks, LANES, size).swapaxes(1, 2)
    return np.ascontiguousarray(lanes_last).reshape(blocks, *array.shape[1:], LANES)


def from_lanes(array: NDArray[Any], histories: int) -> NDArray[np.float64]:
    """[block, ..., lane] to [history, ...]."""
    lanes_second = array.reshape(len(array), -1, LANES).swapaxes(1, 2)
    flat = np.ascontiguousarray(lanes_second, np.float64)
    return flat.reshape(-1, *array.shape[1:-1])[:histories]
