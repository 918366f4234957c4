"""Merges the deals, situations and cards that differ only in the names of equivalent suits.

Of any such twins, the one that sorts last stands for all, so spades come before hearts.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gametree.cards import Card
from gametree.rules import Rules
from gametree.symmetry import Hand, renamed, suit_symmetries


class MergedTurn(NamedTuple):
    played: Hand
    hand: Hand
    cards: dict[Card, Hand]  # by its name here: the real cards that an action stands for


class Merger:
    """With `merges` false, everything stands only for itself."""

    def __init__(self, rules: Rules, merges: bool) -> None:
        self._names = suit_symmetries(rules)[: None if merges else 1]
        self.turn = lru_cache(maxsize=1 << 16)(self._turn)

    def hands(self, dealt: Sequence[Hand], hands: Iterable[Hand]) -> Counter[Hand]:
        """The unlike hands that may follow those `dealt`, and how many each stands for."""
        steady = [it for it in self._names if all(_held(hand, it) == hand for hand in dealt)]
        if len(steady) == 1:
            return Counter(hands)
        return Counter(max(_held(hand, name) for name in steady) for hand in hands)

    def _turn(self, shown: Hand, hand: Hand, legal: Hand) -> MergedTurn:
        """The order of the cards `shown` matters, and that of the `hand` does not."""
        forms = [(renamed(shown, name), _held(hand, name)) for name in self._names]
        last, cards = max(forms), dict[Card, Hand]()
        names = [name for name, form in zip(self._names, forms, strict=True) if form == last]
        for card in legal:
            label = max(Card(card.rank, name[card.suit]) for name in names)
            cards[label] = (*cards.get(label, ()), card)
        return MergedTurn(*last, dict(sorted(cards.items())))


def _held(hand: Hand, name: dict[str, str]) -> Hand:
    return tuple(sorted(renamed(hand, name)))
