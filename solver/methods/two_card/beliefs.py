"""What a seat can infer about hidden cards."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.hand import InfoSet
from gametree.rules import Rules
from gametree.symmetry import Hand
from solver.runtime.arrays import Array


class Range(NamedTuple):
    """The unseen cards that a seat may hold, weighted by the chance that it acted as it did."""

    hands: Sequence[Hand]
    weights: Array


def hidden_hands(info: InfoSet, seat: int) -> list[Hand]:
    history = info.history
    unseen = [card for card in history.rules.deck if card not in (*history.played, *info.hand)]
    return list(combinations(unseen, history.rules.cards - len(history.played_by(seat))))


class _Spread(NamedTuple):
    """A range as arrays. Cards go by their places in the deck."""

    holds: Array  # [hand, card]: 1 or 0
    weights: Array
    size: int  # of a hand: 0, 1 or 2

    @classmethod
    def of(cls, deck: Sequence[Card], own: Range) -> "_Spread":
        place = {card: number for number, card in enumerate(deck)}
        cards = np.array([[place[card] for card in hand] for hand in own.hands], int)
        return cls(np.eye(len(deck))[cards].sum(axis=1), own.weights, cards.shape[1])

    @property
    def pairs(self) -> Array:
        """[card, card]: the weight of the hand of those two cards."""
        return (self.holds.T * self.weights) @ self.holds * (1 - np.eye(self.holds.shape[1]))

    def among(self, free: Array) -> tuple[Array, Array]:
        """By set of `free` cards: the weight of its hands, and [card] of those with a card."""
        by_card = free * (free @ self.pairs if self.size == 2 else self.weights @ self.holds)
        if not self.size:
            return np.full(len(free), self.weights.sum()), by_card
        return by_card.sum(axis=1) / self.size, by_card


def _deals_among(free: Array, others: Sequence[_Spread]) -> Array:
    """[set]: the weight of the ways to deal these ranges from each set of `free` [set, card]."""
    if len(others) > 2:
        *rest, last = sorted(others, key=lambda other: -len(other.weights))
        fits, total = free @ last.holds.T == last.size, np.zeros(len(free))
        for hand, (held, weight) in enumerate(zip(last.holds, last.weights, strict=True)):
            total += weight * fits[:, hand] * _deals_among(free * (1 - held), rest)
        return total
    if len(others) < 2:
        return others[0].among(free)[0] if others else np.ones(len(free))
    (first, first_by_card), (second, second_by_card) = (other.among(free) for other in others)
    # Two hands that share both cards are taken off twice, and so are put back once.
    alike = (free @ (others[0].pairs * others[1].pairs) * free).sum(axis=1) / 2
    return first * second - (first_by_card * second_by_card).sum(axis=1) + alike


def _deals_fitting(own: _Spread, others: Sequence[_Spread]) -> Array:
    """[hand]. Subtracting leaves rounding, so an exact count of the deals says which are 0."""
    unweighted = [other._replace(weights=np.ones_like(other.weights)) for other in others]
    weights, counts = (_deals_among(1 - own.holds, them) for them in (others, unweighted))
    return np.maximum(weights, 0) * (counts > 0)


def posteriors(
    deck: Sequence[Card], ranges: Mapping[int, Range]
) -> dict[int, dict[Hand, float]] | None:
    """Each seat's hands with card removal; None if no deal fits the ranges."""
    possible = {
        seat: Range([hand for hand, w in zip(*r, strict=True) if w], r.weights[r.weights > 0])
        for seat, r in ranges.items()
    }
    if not all(own.hands for own in possible.values()):
        return None
    result, spreads = {}, {seat: _Spread.of(deck, own) for seat, own in possible.items()}
    for seat, own in possible.items():
        others = [other for place, other in spreads.items() if place != seat]
        weights = own.weights * _deals_fitting(spreads[seat], others)
        if not weights.any():
            return None
        chances = zip(own.hands, (weights / weights.sum()).tolist(), strict=True)
        result[seat] = {hand: chance for hand, chance in chances if chance}
    return result


@lru_cache(maxsize=16)
def _beats(rules: Rules, led: str) -> Array:
    """[best card so far, card]"""
    return np.array([[rules.beats(card, best, led) for card in rules.deck] for best in rules.deck])


def last_trick_winners(info: InfoSet, ranges: Mapping[int, Range]) -> Array:
    """[seat]: the chance of winning the last trick, in which every card is forced."""
    history, rules = info.history, info.history.rules
    number = {card: place for place, card in enumerate(rules.deck)}
    order = [(history.leaders[-1] + place) % rules.players for place in range(rules.players)]
    known = [*history.trick, *info.hand]
    led = known[0].suit
    beats = _beats(rules, led)
    choices = [Range([(card,)], np.ones(1)) for card in known]
    choices += [ranges[seat] for seat in order[len(known) :]]
    cards = np.ix_(*([number[card] for (card,) in choice.hands] for choice in choices))
    weight, best, winner = np.ones(()), cards[0], np.zeros((), int)
    for place, weights in enumerate(np.ix_(*(choice.weights for choice in choices))):
        weight = weight * weights
        for earlier in cards[:place]:
            weight = weight * (cards[place] != earlier)
        wins = beats[best, cards[place]] | (place == 0)
        best, winner = np.where(wins, cards[place], best), np.where(wins, order[place], winner)
    chances = np.bincount(winner.ravel(), weight.ravel(), minlength=rules.players)
    return chances / chances.sum()
