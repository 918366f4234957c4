"""The one numbering of cards for tables of two-card play. Saved solutions depend on it.

A card's number is `suit * ranks + rank`, with any trump as suit 0 and ranks rising. A turned-up
card keeps its number.
"""

from functools import lru_cache
from typing import NamedTuple

from gametree.cards import Card
from gametree.rules import Rules


class Numbering(NamedTuple):
    suits: str
    cards: list[Card]
    number: dict[Card, int]


@lru_cache(maxsize=32)
def numbering(rules: Rules) -> Numbering:
    suits = rules.trump * rules.has_trump_suit + rules.side_suits
    cards = [Card(rank, suit) for suit in suits for rank in rules.deck_ranks]
    return Numbering(suits, cards, {card: number for number, card in enumerate(cards)})
