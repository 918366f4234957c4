"""Counts how often a seat plays its stronger card, by kind of choice, for summaries of play."""

from typing import Any

from gametree.public_tree import FORCED, ILLEGAL, NO_CARD, Layout
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED
from solver.methods.two_card.kernel.data import Flags, Floats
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
from solver.runtime.compiling import compiled, inlined


@inlined
def _takeover(layout: Layout, node: Any, suit: int) -> int:
    """The suit's lowest rank that would hold the trick."""
    return 0 if node.winning == NO_CARD else takeover(layout, node, suit)


@compiled
def add_styles(
    layout: Layout,
    node: Any,
    live: Flags,
    reach: Floats,
    outcomes: Floats,
    chances: Floats,
    judged: Floats,
    matters: float,
    styles: Floats,
) -> None:
    """Adds to `styles[holding, cards that would take over, follows suit, count]`.

    A trump is stronger than a side card, and otherwise the higher rank is. Equals do not count.
    """
    ranks, slots, zero = layout.ranks, layout.slots[node.context], zeros(styles, (0,))
    for strong in range(len(live)):
        if not live[strong]:
            continue
        own_suit = strong // ranks
        strong_wins = int(strong - own_suit * ranks >= _takeover(layout, node, own_suit))
        for suit in range(layout.roles.shape[1]):
            first, is_trump = suit * ranks, layout.is_trump[node.led + 1, own_suit, suit]
            if layout.is_trump[node.led + 1, suit, own_suit] and not is_trump:
                continue
            holding = TWO_TRUMPS if is_trump else SUITED
            if suit != own_suit:
                holding = ONE_TRUMP if is_trump else UNSUITED
            stop = first + (ranks if holding == ONE_TRUMP else strong - own_suit * ranks)
            split = min(first + _takeover(layout, node, suit), stop)
            for weak_wins in range(2):
                faced = stronger = up = down = zero
                for weak in range(split if weak_wins else first, stop if weak_wins else split):
                    if not live[weak] or slots[strong, weak] in (ILLEGAL, FORCED):
                        continue
                    chance, weight = (
                        load(chances, strong, weak),
                        load(outcomes, WEIGHT, strong, weak),
                    )
                    deals = load(reach, layout.hand_class[strong, weak]) * weight
                    faced, stronger = faced + deals, stronger + deals * chance
                    if matters:
                        lead = load(outcomes, VALUE, strong, weak) - load(
                            outcomes, VALUE, weak, strong
                        )
                        shift = deals * (chance - load(judged, strong, weak))
                        up = up + maximum(shift, 0.0) * exceeds(lead, weight * matters)
                        down = down - minimum(shift, 0.0) * exceeds(0.0 - lead, weight * matters)
                winners, follows = strong_wins + weak_wins, int(own_suit == node.led)
                add_to(faced * node.twins, styles, holding, winners, follows, FACED)
                add_to(stronger * node.twins, styles, holding, winners, follows, PLAYED_STRONGER)
                add_to(up * node.twins, styles, holding, winners, follows, TO_STRONGER)
                add_to(down * node.twins, styles, holding, winners, follows, TO_WEAKER)
