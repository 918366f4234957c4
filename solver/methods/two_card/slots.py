"""The slots of the public tree as hands, which a policy can be asked about."""

from typing import NamedTuple

import numpy as np

from gametree.public_tree import PublicTree
from solver.core.batches import in_hand_order
from solver.runtime.arrays import Array


class SlotHands(NamedTuple):
    """One hand for each slot of a context."""

    numbers: Array  # [slot, 2]: its cards, as the tree numbers them
    cards: Array  # [slot, place]: the same, as a batch has them
    is_swapped: Array  # whether those are in the other order

    def without(self, played: list[int]) -> Array:
        """The slots whose hands hold none of these cards."""
        is_live = np.ones(len(self.numbers), bool)
        for card in played:
            is_live &= (self.numbers[:, 0] != card) & (self.numbers[:, 1] != card)
        return np.flatnonzero(is_live)

    def of_first(self, answers: Array, slots: Array) -> Array:
        """The chance of each slot's first card, from the answers for a batch of these slots."""
        return np.where(self.is_swapped[slots], answers[..., 1], answers[..., 0])


def slot_hands(tree: PublicTree) -> list[SlotHands]:
    """By context."""
    layout, deck, found = tree.layout, tree.rules.deck, []
    places = np.array([deck.index(card) if card in deck else -1 for card in tree.cards])
    for pairs, count in zip(layout.slot_cards, layout.slot_counts, strict=True):
        cards = in_hand_order(tree.rules, places[pairs[:count]])
        found.append(SlotHands(pairs[:count], cards, cards[:, 0] != places[pairs[:count, 0]]))
    return found
