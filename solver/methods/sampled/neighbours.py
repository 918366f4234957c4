"""Lets a cell that has seen few deals borrow from the cells that are most like it.

Each function takes sums [cell, column] and gives, for every cell, a blend of its neighbours' sums.
"""

import numpy as np

from gametree.rules import Rules
from solver.methods.sampled.tables import MAX_PLAYERS, PLAY_SHAPE, bid_shape, context_examples
from solver.runtime.arrays import Array

_FAR = 0.02  # the weight of a mean over many cells, beside that of a near neighbour
_OVERBID = [context for context, bids in context_examples(MAX_PLAYERS - 1).items() if sum(bids) > 2]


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
    """Hands of nearby ranks, after the same bids. Overbid tables, which are rare, also share."""
    grids = sums.reshape(*bid_shape(rules), -1)
    near = _blurred(grids, (2, 3, 3))
    same_first_card = _blurred(grids.sum(axis=3, keepdims=True), (2, 2))
    whole_kind = same_first_card.mean(axis=2, keepdims=True)
    near += _FAR * (same_first_card + _FAR * whole_kind)
    near[_OVERBID] += _FAR * near[_OVERBID].mean(axis=0)
    return near.reshape(sums.shape)


def near_plays(sums: Array) -> Array:
    """Like hands in the same situation, and the same hand after the other seats' other bids."""
    positions, own_bids, _, heights, high, low = PLAY_SHAPE
    cells = sums.reshape(positions * own_bids, -1, heights, high, low * sums.shape[-1])
    same_hand = cells.mean(axis=1, keepdims=True)
    same_position = same_hand.reshape(len(cells), -1, sums.shape[-1]).mean(axis=1)
    far = same_hand / 2 + _FAR * np.tile(same_position, low)[:, None, None, None]
    return (_blurred(cells, (3,)) + far).reshape(sums.shape)
