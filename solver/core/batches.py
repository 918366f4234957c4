"""Many turns at once, as arrays, for policies that are asked about every situation of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from gametree.cards import SUITS, Card
from gametree.explicit.twins import twins_of
from gametree.hand import Action, History, InfoSet
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand, by_strength
from solver.runtime.arrays import Array


class DeckArrays(NamedTuple):
    """[card], which goes by its place in `rules.deck`."""

    cards: Array  # of `Card` objects
    ranks: Array
    suits: Array  # letters
    suit_bits: Array
    order: Array  # its place in a hand that holds the whole deck


@lru_cache(maxsize=32)
def deck_arrays(rules: Rules) -> DeckArrays:
    deck, ordered = rules.deck, by_strength(rules, sorted(rules.deck))
    return DeckArrays(
        np.fromiter(deck, object),
        np.array([card.rank for card in deck]),
        np.array([card.suit for card in deck]),
        np.array([1 << SUITS.index(card.suit) for card in deck]),
        np.array(list(map(ordered.index, deck))),
    )


def in_hand_order(rules: Rules, cards: Array) -> Array:
    """[hand, place], with each hand sorted as a bot is shown it."""
    return np.take_along_axis(cards, deck_arrays(rules).order[cards].argsort(axis=1), axis=1)


def every_hand(rules: Rules) -> Array:
    """[hand, place], in the order of `Twins.hands`."""
    numbers = np.array(list(combinations(range(len(rules.deck)), rules.cards)))
    return in_hand_order(rules, numbers)


@lru_cache(maxsize=256)
def _legal_suits(rules: Rules, led: str | None, trump_broken: bool) -> Array:
    """[the suits held]: those that may be played, each as bits. Ranks never matter."""
    hands = ([Card(2, s) for n, s in enumerate(SUITS) if held >> n & 1] for held in range(16))
    legal = (rules.legal_cards(hand, led, trump_broken) for hand in hands)
    return np.array([sum(1 << SUITS.index(card.suit) for card in cards) for cards in legal])


@dataclass(frozen=True, eq=False)
class TurnBatch:
    """One seat's turns after the same cards: each of some hands, after each of some runs of bids.

    An *action* is a bid, or the place of a card in its hand. While bidding there is one run.
    """

    rules: Rules
    runs: Sequence[Bids]  # as `InfoSet` holds them. The same seat leads after each.
    played: tuple[Card, ...]  # every card so far, in order
    # [hand, place]: places in `rules.deck`, in the order of `BotTurn.hand`. A seat that bids in a
    # forehead hand has the other seats' cards here, in seat order.
    cards: Array
    needed: Array  # [run, hand]: False where the answer is not used

    @classmethod
    def of(cls, turn: InfoSet) -> Self:
        history, rules = turn.history, turn.history.rules
        cards = np.array([list(map(rules.deck.index, turn.hand))])
        cards = cards if turn.sees_others else in_hand_order(rules, cards)
        return cls(rules, [history.bids], history.played, cards, np.ones((1, 1), bool))

    @cached_property
    def history(self) -> History:
        """After the first run."""
        return History(self.rules, self.runs[0], self.played)

    @cached_property
    def _deck(self) -> DeckArrays:
        return deck_arrays(self.rules)

    @property
    def seat(self) -> int:
        """From 1."""
        return self.history.seat + 1

    @property
    def is_bidding(self) -> bool:
        return self.history.is_bidding

    @property
    def trick(self) -> tuple[Card, ...]:
        return self.history.trick

    @property
    def tricks_won(self) -> tuple[int, ...]:
        return self.history.tricks_won

    @cached_property
    def bids(self) -> Array:
        """[run, seat]: those heard so far."""
        return np.array(list(map(self.rules.heard, self.runs)), np.int64)

    @cached_property
    def ranks(self) -> Array:
        """[hand, place], from 2 to 14."""
        return self._deck.ranks[self.cards]

    @cached_property
    def suits(self) -> Array:
        """[hand, place], as letters."""
        return self._deck.suits[self.cards]

    @cached_property
    def hands(self) -> list[Hand]:
        return list(map(tuple, self._deck.cards[self.cards].tolist()))

    @cached_property
    def legal(self) -> Array:
        """[hand, action]"""
        history = self.history
        if history.is_bidding:
            legal = np.isin(range(self.rules.cards + 1), self.rules.legal_bids(history.bids))
            return np.tile(legal, (len(self.cards), 1))
        bits = self._deck.suit_bits[self.cards]
        by_held = _legal_suits(self.rules, history.led, history.trump_broken)
        return by_held[np.bitwise_or.reduce(bits, axis=1), None] & bits > 0

    @property
    def shape(self) -> tuple[int, int, int]:
        """Of an answer: [run, hand, action]."""
        actions = self.rules.cards + 1 if self.is_bidding else self.cards.shape[1]
        return len(self.runs), len(self.cards), actions

    def actions(self, hand: int) -> Sequence[Action]:
        """What each place of an answer stands for, legal or not."""
        return range(self.rules.cards + 1) if self.is_bidding else self.hands[hand]

    def turn(self, run: int, hand: int) -> InfoSet:
        turn = InfoSet(History(self.rules, self.runs[run], self.played), self.hands[hand])
        return turn if turn.sees_others else turn._replace(hand=tuple(sorted(turn.hand)))

    def by_action(self, hand: int, numbers: Iterable[float]) -> dict[Action, float]:
        """One hand's row of an answer, for its legal actions."""
        places = zip(self.actions(hand), numbers, self.legal[hand], strict=True)
        return {action: float(number) for action, number, is_legal in places if is_legal}

    @property
    def classes(self) -> Array:
        """[hand]: its place in `hand_classes`, for a seat that still holds all its cards."""
        twins = twins_of(self.rules)
        return twins.classes[twins.with_masks((1 << self.cards).sum(axis=1))]
