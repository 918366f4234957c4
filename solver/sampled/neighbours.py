"""Lets a cell that has seen few deals borrow from the cells that are most like it.

Each function takes sums [cell, column] and gives, for every cell, a blend of its neighbours' sums.
"""

import numpy as np

from gametree.rules import Rules
from solver.sampled.tables import PLAY_SHAPE, bid_shape
from solver.strategy import Array

_FAR = 0.02  # the weight of a mean over many cells, beside that of a near neighbour


def _blurred(sums: Array, axes: tuple[int, ...]) -> Array:
    """Adds half of each next cell along the axes."""
    for axis in axes:
        sums = sums.swapaxes(0, axis)
        half, sums = sums / 2, sums.copy(order="K")
        sums[1:] += half[:-1]
        sums[:-1] += half[1:]
        sums = sums.swapaxes(0, axis)
    return sums


def near_bids(rules: Rules, sums: Array) -> Array:
    """Hands of nearby ranks, after the same bids."""
    grids = sums.reshape(*bid_shape(rules), -1)
    near = _blurred(grids, (2, 3, 3))
    same_first_card = _blurred(grids.sum(axis=3, keepdims=True), (2, 2))
    whole_kind = same_first_card.mean(axis=2, keepdims=True)
    return (near + _FAR * (same_first_card + _FAR * whole_kind)).reshape(sums.shape)


def near_plays(sums: Array) -> Array:
    """Other hands in the same position, and the same hand after other seats' other bids."""
    *_, high, low = PLAY_SHAPE
    cells = sums.reshape(np.prod(PLAY_SHAPE[:2]), -1, high, low, sums.shape[-1])
    same_first_card = np.einsum("pbhlc->pbhc", cells)
    near = _blurred(same_first_card, (2,))[:, :, :, None] / low
    same_hand = cells.mean(axis=1, keepdims=True)
    same_position = same_hand.mean(axis=(2, 3), keepdims=True)
    return (near + (same_hand + _FAR * same_position) / 4).reshape(sums.shape)
