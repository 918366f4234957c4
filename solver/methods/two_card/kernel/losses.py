"""Counts a seat's choices of a card on the path, by how much each loses."""

from typing import Any

from gametree.public_tree import FORCED, ILLEGAL, Layout
from solver.core.losses import CARD_LOSSES
from solver.methods.two_card.kernel.data import Flags, Floats
from solver.methods.two_card.kernel.simd import add_to, exceeds, load, maximum, zeros
from solver.methods.two_card.planes import FEWEST_DEALS, VALUE, WEIGHT
from solver.runtime.compiling import compiled

_SMALL, _LARGE, _GRAVE = CARD_LOSSES


@compiled
def count_losses(
    layout: Layout,
    node: Any,
    live: Flags,
    reach: Floats,
    outcomes: Floats,
    chances: Floats,
    scale: float,
    counts: Floats,
) -> None:
    """`counts` has all the choices, and then those that lose over each of CARD_LOSSES."""
    slots = layout.slots[node.context]
    every = small = large = grave = zeros(counts, (0,))
    for high in range(len(live)):
        for low in range(high if live[high] else 0):
            if not live[low] or slots[high, low] in (ILLEGAL, FORCED):
                continue
            weight, chance = load(outcomes, WEIGHT, high, low), load(chances, high, low)
            lead = load(outcomes, VALUE, high, low) - load(outcomes, VALUE, low, high)
            bids_so = exceeds(load(reach, layout.hand_class[high, low]), 0.0)
            arises = bids_so * exceeds(weight, FEWEST_DEALS)
            loss, unit = (maximum(lead, 0.0) - chance * lead) * arises, weight * scale
            every = every + arises
            small = small + exceeds(loss, unit * _SMALL) * arises
            large = large + exceeds(loss, unit * _LARGE) * arises
            grave = grave + exceeds(loss, unit * _GRAVE) * arises
    add_to(every * node.twins, counts, 0)
    add_to(small * node.twins, counts, 1)
    add_to(large * node.twins, counts, 2)
    add_to(grave * node.twins, counts, 3)
