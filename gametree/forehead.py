"""What a seat sees and guesses in a forehead hand, for many deals at once.

A card is its place in `rules.deck`. A *view* is the other seats' cards, in seat order.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gametree.cards import Card
from gametree.rules import Rules
from gametree.symmetry import renamed, suit_symmetries
from gametree.tricks import beats, ruffing_suit

Numbers = NDArray[Any]


def card_numbers(rules: Rules, cards: Iterable[Card]) -> Numbers:
    return np.array(list(map(rules.deck.index, cards)))


@lru_cache(maxsize=32)
def card_suits(rules: Rules) -> Numbers:
    """[card]: its suit's place in `rules.deck_suits`."""
    return np.array([rules.deck_suits.index(card.suit) for card in rules.deck])


@lru_cache(maxsize=32)
def strengths(rules: Rules) -> Numbers:
    """[suit led, card]: the strongest takes the trick. A card that cannot take it has 0."""
    table = np.zeros((rules.suits, len(rules.deck)), np.int8)
    for row, led in zip(table, rules.deck_suits, strict=True):
        live = [card for card in rules.deck if card.suit in (led, ruffing_suit(rules.trump, led))]
        for card in live:
            row[rules.deck.index(card)] = 1 + sum(beats(rules.trump, card, it, led) for it in live)
    return table


def winning_seats(rules: Rules, cards: Sequence[Numbers], leader: int) -> Numbers:
    """`cards` has an array for each seat, and they broadcast together."""
    led = card_suits(rules)[cards[leader]]
    power = strengths(rules).astype(np.int16) * rules.players  # the seat goes in the remainder
    best = reduce(np.maximum, (power[led, held] + seat for seat, held in enumerate(cards)))
    return best % rules.players


class Views:
    """Every view, with those that differ only by the names of side suits in one class."""

    def __init__(self, rules: Rules) -> None:
        self._rules, shape = rules, (len(rules.deck),) * (rules.players - 1)
        every = np.indices(shape)
        is_real = np.ones(shape, bool)
        for one, other in combinations(every, 2):
            is_real &= one != other
        renamings = (card_numbers(rules, renamed(rules.deck, it)) for it in suit_symmetries(rules))
        real = every[:, is_real]
        least = reduce(np.minimum, (np.ravel_multi_index(it[real], shape) for it in renamings))
        # Saved solutions depend on this order.
        codes, classes, self.sizes = np.unique(least, return_inverse=True, return_counts=True)
        self.cards = np.array(np.unravel_index(codes, shape))  # [other seat, class]
        self.classes = np.zeros(shape, np.intp)  # [each card seen...]; 0 where a card is repeated
        self.classes[is_real] = classes

    def __len__(self) -> int:
        return len(self.sizes)

    def index(self, seen: Iterable[Card]) -> int:
        return int(self.classes[tuple(card_numbers(self._rules, seen))])

    def example(self, view: int) -> tuple[Card, ...]:
        return tuple(self._rules.deck[card] for card in self.cards[:, view])


@lru_cache(maxsize=8)
def views(rules: Rules) -> Views:
    return Views(rules)


class Guesses:
    """Some views of one seat, each with every card of the deck as its own, along a last axis."""

    def __init__(self, rules: Rules, seat: int, seen: Iterable[Numbers]) -> None:
        """`seen` has an array for each other seat, and they broadcast together."""
        self.rules, self.seat = rules, seat
        self.cards = [np.asarray(held)[..., None] for held in seen]  # by seat
        self.cards.insert(seat, np.arange(len(rules.deck)))
        self._winners: dict[int, Numbers] = {}
        self._classes: dict[int, Numbers] = {}

    def seen_by(self, seat: int) -> list[Numbers]:
        return self.cards[:seat] + self.cards[seat + 1 :]

    @cached_property
    def possible(self) -> Numbers:
        """Whether the card is out of sight."""
        own = self.cards[self.seat]
        return reduce(np.logical_and, (own != held for held in self.seen_by(self.seat)))

    def winners(self, leader: int) -> Numbers:
        if leader not in self._winners:
            self._winners[leader] = winning_seats(self.rules, self.cards, leader)
        return self._winners[leader]

    def wins(self, leader: int) -> Numbers:
        return self.winners(leader) == self.seat

    def view_classes(self, seat: int) -> Numbers:
        """What another seat would see."""
        if seat not in self._classes:
            self._classes[seat] = views(self.rules).classes[tuple(self.seen_by(seat))]
        return self._classes[seat]
