"""The rows of a compact table, which holds every choice of a card after one block of bids.

A *situation* is what a cell of the sampled solver sees besides the bids: the seat, the seat that is
winning, and the hand and trick in outline. A *verdict* says whether a card is dominated.

| Rows | Hold |
| --- | --- |
| SITUATIONS | the chance of the hand's stronger card |
| SITUATIONS more | the chance of its weaker card |
| one | an even chance |
| the rest | by seat and its verdict for each bid: -1, 0 or 1, to add to a chance |

Saved solutions depend on the order of the situations.
"""

from math import prod

import numpy as np

from solver.methods.method import MAX_TWO_CARD_PLAYERS
from solver.methods.sampled.game import BIDS
from solver.methods.sampled.tables import PLAY_SHAPE, POSITIONS
from solver.runtime.arrays import Array

ALIKE = prod(PLAY_SHAPE[3:])  # the cells that share a position and all the bids
VERDICTS = 3  # the other card is the only sound one, both are sound, or this one is the only one


def first_situation(seat: int, winner: int) -> int:
    return ((seat > 0) + seat * (seat - 1) // 2 + winner) * POSITIONS * ALIKE


SITUATIONS = first_situation(MAX_TWO_CARD_PLAYERS, 0)
CELL_ROWS = 2 * SITUATIONS


def compact_table(plays: Array, runs: Array) -> Array:
    """[row, run], from the chances `plays[run, situation]` and the bids `runs[run, seat]`."""
    by_bid = np.indices([VERDICTS] * BIDS).reshape(BIDS, -1) - 1  # [bid, verdicts]
    verdicts = by_bid[runs].reshape(len(runs), -1)
    parts = plays, 1 - plays, np.full((len(runs), 1), 0.5), verdicts
    return np.hstack(parts, dtype=np.float32, casting="unsafe").T
