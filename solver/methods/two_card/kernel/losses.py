"""Counts a seat's choices of a card on the path, by how much each loses."""

from typing import Any

from gametree.public_tree import Layout
from solver.core.losses import CARD_LOSSES, FEWEST_DEALS
from solver.methods.two_card.kernel.data import HIGH, LOW, Floats, HandRow
from solver.methods.two_card.kernel.simd import add_to, any_positive, exceeds, load, maximum, zeros
from solver.methods.two_card.planes import VALUE, WEIGHT
from solver.runtime.compiling import inlined

_SMALL, _LARGE, _GRAVE = CARD_LOSSES


@inlined
def count_losses(
    layout: Layout,
    node: Any,
    reach: Floats,
    row: HandRow,
    results: Floats,
    chances: Floats,
    scale: float,
    counts: Floats,
) -> None:
    """`counts` gains the row's choices, and then those that lose over each of CARD_LOSSES."""
    high, hands = row.high, layout.hand_class[row.high]
    every = small = large = grave = zeros(counts, (0,))
    for low in range(row.first, row.stop):
        weight, chance = load(results, WEIGHT, HIGH, low), load(chances, high, low)
        lead = load(results, VALUE, HIGH, low) - load(results, VALUE, LOW, low)
        bids_so = exceeds(load(reach, hands[low]), 0.0)
        arises = bids_so * exceeds(weight, FEWEST_DEALS)
        loss, unit = (maximum(lead, 0.0) - chance * lead) * arises, weight * scale
        every = every + arises
        if not any_positive(loss - maximum(unit * _SMALL, 0.0)):
            continue
        small = small + exceeds(loss, unit * _SMALL) * arises
        large = large + exceeds(loss, unit * _LARGE) * arises
        grave = grave + exceeds(loss, unit * _GRAVE) * arises
    add_to(every * node.twins, counts, 0)
    add_to(small * node.twins, counts, 1)
    add_to(large * node.twins, counts, 2)
    add_to(grave * node.twins, counts, 3)
