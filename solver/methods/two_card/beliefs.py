"""What a seat can infer about hidden cards, by direct sums in which nothing cancels."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.hand import InfoSet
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


def _apart(deck: Sequence[Card], first: Sequence[Hand], second: Sequence[Hand]) -> Array:
    """[first, second]: 1 where two hands share no card."""
    bit = {card: 1 << place for place, card in enumerate(deck)}
    masks = [
        np.array([sum(map(bit.__getitem__, hand)) for hand in side]) for side in (first, second)
    ]
    return (masks[0][:, None] & masks[1] == 0).astype(float)


def _without(whole: Range, cards: Hand) -> Range:
    kept = [place for place, hand in enumerate(whole.hands) if not set(hand) & set(cards)]
    return Range([whole.hands[place] for place in kept], whole.weights[kept])


def _deals_fitting(deck: Sequence[Card], hands: Sequence[Hand], others: Sequence[Range]) -> Array:
    """[hand]: the weight of the ways to deal the other ranges."""
    if len(others) > 2:
        *rest, last = others
        total = np.zeros(len(hands))
        for held, weight in zip(*last, strict=True):
            left = [_without(other, held) for other in rest]
            if all(other.hands for other in left):
                total += weight * _apart(deck, [held], hands)[0] * _deals_fitting(deck, hands, left)
        return total
    fitting = [_apart(deck, hands, other.hands) * other.weights for other in others]
    if len(others) == 2:
        apart = _apart(deck, others[0].hands, others[1].hands)
        return (fitting[0] @ apart * fitting[1]).sum(axis=1)
    return fitting[0].sum(axis=1) if others else np.ones(len(hands))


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
    result = {}
    for seat, own in possible.items():
        others = [other for place, other in possible.items() if place != seat]
        weights = own.weights * _deals_fitting(deck, own.hands, others)
        if not weights.any():
            return None
        chances = zip(own.hands, (weights / weights.sum()).tolist(), strict=True)
        result[seat] = {hand: chance for hand, chance in chances if chance}
    return result


def last_trick_winners(info: InfoSet, ranges: Mapping[int, Range]) -> Array:
    """[seat]: the chance of winning the last trick, in which every card is forced."""
    history, rules = info.history, info.history.rules
    number = {card: place for place, card in enumerate(rules.deck)}
    order = [(history.leaders[-1] + place) % rules.players for place in range(rules.players)]
    known = [*history.trick, *info.hand]
    led = known[0].suit
    beats = np.array([[rules.beats(card, best, led) for card in rules.deck] for best in rules.deck])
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
