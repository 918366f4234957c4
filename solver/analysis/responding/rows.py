"""The kinds of change that a seat can make, numbered as *rows*. A set of rows is a mask.

Each situation has two rows: for a lower action, and then for a higher one. The situations of play
come first. Those of bidding are bands of the total bid by the earlier seats that have habits.
"""

import numpy as np

from solver.runtime.arrays import Array

LEADING, BEFORE_HABIT, AFTER_HABIT = range(3)  # whether another seat's habit is still to play
MOST_WANTED = 2
# [role, whether the seat is short of its bid, the tricks that the seats with habits still want]
CARD_SITUATIONS = (3, 2, MOST_WANTED + 1)
MOST_BANDS = 6

CARD_ROWS = 2 * int(np.prod(CARD_SITUATIONS))
ROWS = CARD_ROWS + 2 * MOST_BANDS
ALL_CARDS, ALL_BIDS = (1 << CARD_ROWS) - 1, (1 << ROWS) - (1 << CARD_ROWS)


def rows_in(mask: int) -> list[int]:
    return [row for row in range(ROWS) if mask >> row & 1]


def bid_row(bands: Array, is_higher: Array) -> Array:
    return CARD_ROWS + 2 * bands + is_higher


def band_of(row: int) -> int:
    return (row - CARD_ROWS) // 2


def card_situation_of(row: int) -> list[int]:
    return list(map(int, np.unravel_index(row // 2, CARD_SITUATIONS)))
