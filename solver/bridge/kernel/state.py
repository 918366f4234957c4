"""The search's records, and sets of cards as bits.

A card is the bit `13 * suit + rank - 2`, with suits in the order of SUIT_ORDER. Unless rank gaps
matter, the cards of each suit close up towards the ace after every trick.
"""

from typing import Any

import numpy as np

from solver.runtime.compiling import inlined

SUIT_ORDER = "CDHS"  # All-Trump's cycle
RANKS = 13
SUIT = (1 << RANKS) - 1
TWOS = sum(1 << RANKS * suit for suit in range(4))
CARD_BITS = 4 * RANKS
DECK = (1 << CARD_BITS) - 1
NO_CARD = 63
FEATURES = 36  # that order the cards

FIXED, CYCLE, CHAIN = range(3)  # families of strain: the ordinary five, AT3, and AT1 with AT2
MISSED, REACHED, UNKNOWN = range(3)  # whether North-South take the tricks that they need

Record = Any  # one element of an array of the types below


def _record(*names: str, **lengths: int) -> np.dtype[Any]:
    arrays = [(name, np.int64, (length,)) for name, length in lengths.items()]
    return np.dtype([*((name, np.int64) for name in names), *arrays])


SEARCH = _record(
    "family",
    "trumps",  # the trump suit's cards, in the family FIXED
    "cap",
    "gaps_matter",
    "given",  # how many cards of the first trick are already played
    "depth",  # the cards played on the line in hand
    "nodes",
    "many_tricks",  # from which a position goes on the table's second shelf
    weights=FEATURES,
)
# A trick on the line in hand. Its cards stay in their hands until the next, as nobody plays twice.
TRICK = _record(
    "present",
    "east_west",  # with `south_west`, the two bits of each card's seat
    "south_west",
    "lengths",  # four bits for each seat and suit
    "leader",
    "left",  # tricks, with this one
    "need",  # by North-South, from here
    "hint",  # a lead that was good in a like position
    "winner",  # the card
    "decisive",  # the cards whose ranks made it win
    hands=4,
    cards=4,
)
TURN = _record("untried", "relevant", "killer", scores=CARD_BITS)


@inlined
def suit_of(card: int) -> int:
    return card * 79 >> 10  # card // 13


@inlined
def suit_cards(card: int) -> int:
    return SUIT << RANKS * suit_of(card)


@inlined
def from_top_to(card: int) -> int:
    """The card and all above it in its suit."""
    return suit_cards(card) & -(1 << card)


@inlined
def seat_of(trick: Record, card: int) -> int:
    return (trick.east_west >> card & 1) + 2 * (trick.south_west >> card & 1)


@inlined
def hand_at(trick: Record, place: int) -> int:
    """Of the seat `place` after the leader."""
    return trick.hands[trick.leader + place & 3]


@inlined
def trumps_over(search: Record, card: int) -> int:
    """The cards that can trump a lead of `card`."""
    if search.family == FIXED:
        return search.trumps & ~suit_cards(card)
    if search.family == CYCLE:
        return SUIT << RANKS * (suit_of(card) + 1 & 3)
    return DECK & ~suit_cards(card)
