"""Numbers hands, deals and situations so that twins, which differ only in suit names, share one.

A card goes by its place in `rules.deck`, and a hand by its place among all the hands of that size.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gametree.cards import Card
from gametree.rules import Rules
from gametree.symmetry import Hand, hand_classes, renamed, suit_symmetries

Ints = NDArray[Any]


class Twins:
    def __init__(self, rules: Rules, merges: bool = True) -> None:
        """Without `merges`, nothing has a twin, and each hand is a class of its own."""
        self._rules, self._deck = rules, rules.deck
        self.card_number = {card: number for number, card in enumerate(rules.deck)}
        self.hands = list(combinations(rules.deck, rules.cards))
        self._hand_number = {frozenset(hand): number for number, hand in enumerate(self.hands)}
        self.masks = np.array([sum(1 << n for n in self.numbers(hand)) for hand in self.hands])
        self._by_mask = self.masks.argsort()
        self.classes = np.arange(len(self.hands))  # [hand]: its place in `hand_classes`
        for place, alike in enumerate(hand_classes(rules).twins if merges else ()):
            self.classes[list(map(self.hand_number, alike))] = place
        names = suit_symmetries(rules)[: None if merges else 1]
        # [renaming, card] and [renaming, hand]: what each becomes
        self._cards = np.array([self.numbers(renamed(rules.deck, name)) for name in names])
        self._hands = np.array(
            [[self.hand_number(renamed(hand, name)) for hand in self.hands] for name in names]
        )
        self.renamings = len(names)

    def numbers(self, cards: Iterable[Card]) -> list[int]:
        return [self.card_number[card] for card in cards]

    def hand_number(self, hand: Iterable[Card]) -> int:
        return self._hand_number[frozenset(hand)]

    def with_masks(self, masks: Ints) -> Ints:
        """The numbers of the hands that have these masks."""
        return self._by_mask[self.masks.searchsorted(masks, sorter=self._by_mask)]

    def cards_of(self, mask: int) -> Hand:
        return tuple(card for number, card in enumerate(self._deck) if mask >> number & 1)

    def dealt_next(self, deals: Ints) -> tuple[Ints, Ints]:
        """Every way to add a hand to `deals` [deal, seat], and the deal that each grew from."""
        taken = self.masks[deals].sum(axis=1)
        source, hand = np.nonzero(taken[:, None] & self.masks == 0)
        return np.column_stack([deals[source], hand]), source

    def unlike_deals(self) -> tuple[Ints, Ints]:
        """One of each set of twin deals, as [deal, seat], and how many deals it stands for."""
        deals = np.zeros((1, 0), np.int64)
        counts: Ints = np.ones(1)
        for seat in range(self._rules.players):
            deals, source = self.dealt_next(deals)
            places = len(self.hands) ** np.arange(seat, -1, -1)
            keys = deals @ places
            for hands in self._hands[1:]:
                np.minimum(keys, hands[deals] @ places, out=keys)
            _, firsts, alike = np.unique(keys, return_index=True, return_inverse=True)
            deals, counts = deals[firsts], np.bincount(alike, counts[source])
        return deals, counts

    def plain_keys(self, dealt: Ints, played: Ints) -> Ints:
        """Of moves: a seat that was `dealt` [move] plays the last of `played` [move, step].

        A key over the size of the deck names the situation, and grows with the cards played.
        Saved solutions depend on the order of the keys.
        """
        size, before = len(self._deck), np.zeros(dealt.shape, np.int64)
        for step in range(played.shape[-1] - 1):
            before = before * size + played[..., step] + 1
        return (before * len(self.hands) + dealt) * size + played[..., -1]

    def every_key(self, dealt: Ints, played: Ints) -> Ints:
        """[renaming, move]: the `plain_keys` of each move's twins. The least stands for all."""
        return self.plain_keys(self._hands[:, dealt], self._cards[:, played])

    def situations(self, keys: Iterable[int]) -> Iterator[tuple[Hand, Hand, Card]]:
        """What `plain_keys` were made of: the hand dealt, the cards before, and the card."""
        size = len(self._deck)
        for key in keys:
            rest, card = divmod(key, size)
            (rest, hand), before = divmod(rest, len(self.hands)), list[Card]()
            while rest:
                rest, number = divmod(rest - 1, size)
                before.append(self._deck[number])
            yield self.hands[hand], tuple(reversed(before)), self._deck[card]


@lru_cache(maxsize=8)
def twins_of(rules: Rules) -> Twins:
    return Twins(rules)
