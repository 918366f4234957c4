"""Counts how often a seat plays its stronger card, by kind of choice, for summaries of play."""

from typing import Any

from gametree.public_tree import FORCED, ILLEGAL, NO_CARD, Layout
from solver.two_card.kernel.compiling import compiled, inlined
from solver.two_card.kernel.data import (
    FACED,
    ONE_TRUMP,
    PLAYED_STRONGER,
    SUITED,
    TO_STRONGER,
    TO_WEAKER,
    TWO_TRUMPS,
    UNSUITED,
    VALUE,
    WEIGHT,
    Floats,
)
from solver.two_card.kernel.last_trick import Flags
from solver.two_card.kernel.simd import add_to, exceeds, load, maximum


@inlined
def _takes_over(layout: Layout, node: Any, card: int) -> int:
    if node.winning == NO_CARD:
        return 1
    return int(card % layout.ranks >= layout.takeover[node.winning, card // layout.ranks])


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
    """Adds to `styles[holding, cards that would take over, follows suit, count]`."""
    ranks, slots = layout.ranks, layout.slots[node.context]
    for high in range(len(live)):
        for low in range(high):
            if not (live[high] and live[low]) or slots[high, low] in (ILLEGAL, FORCED):
                continue
            suit = low // ranks
            holding = SUITED if high // ranks == suit else UNSUITED
            if low < layout.trumps:
                holding = TWO_TRUMPS if holding == SUITED else ONE_TRUMP
            if holding == UNSUITED and high % ranks == low % ranks:
                continue  # neither card is the stronger
            is_low_stronger = holding == ONE_TRUMP or low % ranks > high % ranks
            strong, weak = (low, high) if is_low_stronger else (high, low)
            chance, weight = load(chances, strong, weak), load(outcomes, WEIGHT, strong, weak)
            faced = load(reach, layout.hand_class[high, low]) * weight * node.twins
            winners = _takes_over(layout, node, high) + _takes_over(layout, node, low)
            follows = int(suit == node.led)
            add_to(faced, styles, holding, winners, follows, FACED)
            add_to(faced * chance, styles, holding, winners, follows, PLAYED_STRONGER)
            if matters:
                lead = load(outcomes, VALUE, strong, weak) - load(outcomes, VALUE, weak, strong)
                shift = faced * (chance - load(judged, strong, weak))
                up = maximum(shift, 0.0) * exceeds(lead, weight * matters)
                down = maximum(0.0 - shift, 0.0) * exceeds(0.0 - lead, weight * matters)
                add_to(up, styles, holding, winners, follows, TO_STRONGER)
                add_to(down, styles, holding, winners, follows, TO_WEAKER)
