"""Allocates a thread's working space for the kernel.

Its arrays are the fields of numpy records. Numba then knows their shapes while it compiles, and
most of the arithmetic on addresses folds away. They are sized for the full deck, so that every deck
shares the compiled code.
"""

import threading
from functools import cache, lru_cache
from typing import Any

import numpy as np

from gametree.cards import RANK_LETTERS, SUITS
from gametree.rules import Rules
from solver.methods.two_card.kernel.data import JUDGED, Hands, RivalSums, Scratch, Trick
from solver.methods.two_card.kernel.staked import staked_groups
from solver.methods.two_card.planes import CARD_PLANES
from solver.runtime.lanes import LANES, lane_zeros

_SUITS, _RANKS = len(SUITS), len(RANK_LETTERS)
_CARDS = _SUITS * _RANKS
_WAYS = 2 * _SUITS  # under All-Trump


@cache
def _records(players: int, dtype: type) -> list[np.dtype[Any]]:
    def record(fields: Any) -> np.dtype[Any]:
        shapes = fields._asdict().items()
        return np.dtype((np.record, [(name, dtype, (*shape, LANES)) for name, shape in shapes]))

    def shape(*sizes: int) -> Any:
        return sizes

    seats, groups = players - 1, 2 ** (players - 1)
    hands = Hands(
        chances=shape(JUDGED + 1, players, _CARDS, _CARDS),
        ranges=shape(JUDGED + 1, seats, _CARDS),
        absent=shape(players),
        outcomes=shape(players, CARD_PLANES, _CARDS, _CARDS),
        results=shape(CARD_PLANES, 2, _CARDS),
    )
    trick = Trick(
        weights=shape(_CARDS, seats),
        removal=shape(_CARDS, groups),
        suit_counts=shape(_SUITS, groups),
        whole=shape(1, groups),
        beaten=shape(2, _WAYS, _RANKS, groups),
        kept_wins=shape(_CARDS, groups),
        wins=shape(2, _CARDS),
        plays=shape(_CARDS, _CARDS),
        partners=shape(3, _SUITS, groups),
        lower_partners=shape(3, groups),
        touching=shape(2, _CARDS, groups),
        off_ladder=shape(2, _WAYS, groups),
        on_ladder=shape(2, _WAYS, groups),
        dealer_beaten=shape(2, _WAYS, _RANKS, groups),
        results=shape(CARD_PLANES, _CARDS, seats),
    )
    rows = 2 * [groups] + 3 * [len(staked_groups(seats))]
    rival_sums = RivalSums(*(shape(2, _WAYS, _RANKS + 1, count) for count in rows))
    return [record(fields) for fields in (hands, trick, rival_sums)]


def new_scratch(rules: Rules, dtype: type) -> Scratch:
    row_bytes = LANES * np.dtype(dtype).itemsize
    records = (
        lane_zeros((record.itemsize // row_bytes,), dtype).reshape(-1).view(record)[0]
        for record in _records(rules.players, dtype)
    )
    live, path = np.zeros(rules.suits * rules.ranks, bool), np.zeros(rules.players, np.int64)
    return Scratch(live, path, *records)


class _ByThread(threading.local):
    def __init__(self) -> None:
        self.scratch = lru_cache(maxsize=2)(new_scratch)  # a game's two precisions


_BY_THREAD = _ByThread()


def own_scratch(rules: Rules, dtype: type) -> Scratch:
    """This thread's. It is kept, as clearing a new one takes longer than walking a small game."""
    return _BY_THREAD.scratch(rules, dtype)
