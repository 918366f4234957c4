"""Counts how often a seat plays its stronger card, by kind of choice, for summaries of play."""

from typing import Any

from gametree.public_tree import NO_CARD, Layout
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED
from solver.methods.two_card.kernel.data import HIGH, LOW, Floats, HandRow
from solver.methods.two_card.kernel.last_trick import takeover
from solver.methods.two_card.kernel.simd import add_to, exceeds, load, maximum, minimum, zeros
from solver.methods.two_card.planes import (
    FACED,
    PLAYED_STRONGER,
    TO_STRONGER,
    TO_WEAKER,
    VALUE,
    WEIGHT,
)
from solver.runtime.compiling import inlined


@inlined
def _takeover(layout: Layout, node: Any, suit: int) -> int:
    """The suit's lowest rank that would hold the trick."""
    return 0 if node.winning == NO_CARD else takeover(layout, node, suit)


@inlined
def _holding(
    layout: Layout, node: Any, own_suit: int, suit: int, rank: int
) -> tuple[int, int, int]:
    """The kind of a hand with a card of this `rank` in `own_suit`, and a lower-numbered card.

    Then two ranks: that card is the weaker below the first, and the stronger from the second.
    """
    is_trump = layout.is_trump[node.led + 1, own_suit, suit]
    if suit == own_suit:
        return TWO_TRUMPS if is_trump else SUITED, rank, layout.ranks
    if is_trump:
        return ONE_TRUMP, layout.ranks, layout.ranks
    if layout.is_trump[node.led + 1, suit, own_suit]:
        return ONE_TRUMP, 0, 0
    return UNSUITED, rank, rank + 1


@inlined
def add_styles(
    layout: Layout,
    node: Any,
    reach: Floats,
    row: HandRow,
    results: Floats,
    chances: Floats,
    judged: Floats,
    matters: float,
    styles: Floats,
) -> None:
    """Adds a row's hands to `styles[holding, cards that would take over, follows suit, count]`.

    A trump is stronger than a side card, and otherwise the higher rank is. Equals do not count.
    """
    high, own_suit, hands = row.high, row.own_suit, layout.hand_class[row.high]
    ranks, zero, rank = layout.ranks, zeros(styles, (0,)), high - own_suit * layout.ranks
    high_wins = int(rank >= _takeover(layout, node, own_suit))
    holding, weaker, stronger = _holding(layout, node, own_suit, row.suit, rank)
    split = _takeover(layout, node, row.suit)
    for part in range(4):
        is_low_strong, low_wins = divmod(part, 2)
        start = max(stronger * is_low_strong, split * low_wins)
        stop = min(ranks if is_low_strong else weaker, ranks if low_wins else split)
        if start >= stop:
            continue
        faced = played_high = up = down = zero
        for low in range(row.first + start, row.first + stop):
            chance, weight = load(chances, high, low), load(results, WEIGHT, HIGH, low)
            deals = load(reach, hands[low]) * weight
            faced, played_high = faced + deals, played_high + deals * chance
            if matters:
                lead = load(results, VALUE, HIGH, low) - load(results, VALUE, LOW, low)
                shift = deals * (chance - load(judged, high, low))
                up = up + maximum(shift, 0.0) * exceeds(lead, weight * matters)
                down = down - minimum(shift, 0.0) * exceeds(0.0 - lead, weight * matters)
        played = faced - played_high if is_low_strong else played_high
        counts = styles[holding, high_wins + low_wins, int(own_suit == node.led)]
        add_to(faced * node.twins, counts, FACED)
        add_to(played * node.twins, counts, PLAYED_STRONGER)
        add_to(up * node.twins, counts, TO_WEAKER if is_low_strong else TO_STRONGER)
        add_to(down * node.twins, counts, TO_STRONGER if is_low_strong else TO_WEAKER)
