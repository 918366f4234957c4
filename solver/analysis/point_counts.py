"""Bidding guides: a point count in quarter tricks, fitted to the bids of the instant policy."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from gametree.cards import ACE, NO_TRUMP, Card
from gametree.game.rules import GameRules, derived_seed
from gametree.hand import InfoSet
from gametree.rules import Rules
from solver.core.turns import BidTurn
from solver.runtime.arrays import Array
from solver.search.model import Model

PER_TRICK = 4
_KING, _QUEEN, _JACK = 13, 12, 11


def _counts(rules: Rules, hand: Sequence[Card], seat: int) -> list[int]:
    """What a guide weighs: 1 to start from, and then the cards of each kind or the lead."""
    side = [card.rank for card in hand if card.suit != rules.trump]
    aces, kings = side.count(ACE), side.count(_KING)
    if rules.trump == NO_TRUMP:
        return [1, aces, kings, side.count(_QUEEN), side.count(_JACK) + side.count(10), seat == 1]
    trumps = [card.rank for card in hand if card.suit == rules.trump]
    high, low = sum(rank >= _QUEEN for rank in trumps), sum(rank < 9 for rank in trumps)
    return [1, high, len(trumps) - high - low, low, aces, kings]


def _preference(points: int | Array, bids: int | Array) -> int | Array:
    """Lowest for `points // 4`, and next for the bid below, or with 2 or 3 left over, above."""
    return abs(2 * (points - PER_TRICK * bids) - (PER_TRICK - 1))


class Guide(NamedTuple):
    """A habit of bidding."""

    weights: tuple[int, ...]  # for each thing counted

    def points(self, turn: BidTurn) -> int:
        counts = _counts(turn.rules, turn.hand, turn.seat)
        return sum(weight * count for weight, count in zip(self.weights, counts, strict=True))

    def bid(self, turn: BidTurn) -> int:
        points = self.points(turn)
        return min(turn.legal, key=lambda bid: int(_preference(points, bid)))


def _lessons(rules: Rules, deals: int, seed: int) -> Iterator[tuple[list[int], dict[int, float]]]:
    """For each seat of each deal, the counts and the policy's chance of each legal bid."""
    model, game = Model(rules), GameRules.of(rules)
    for deal in range(deals):
        state = game.deal(derived_seed(seed, rules.cards, deal), 0)
        history = state.history
        for seat, hand in enumerate(state.hands, start=1):
            policy = model.chances(InfoSet(history, hand))
            chances = {bid: policy[bid] for bid in rules.legal_bids(history.bids)}
            yield _counts(rules, hand, seat), chances
            history = history.after(max(chances, key=chances.__getitem__))


def fit_guide(hands: Sequence[Rules], deals: int, seed: int) -> Guide:
    """Least squares, rounded, and then single steps while they agree more with the policy."""
    lessons = [lesson for rules in hands for lesson in _lessons(rules, deals, seed)]
    bids = np.arange(max(rules.cards for rules in hands) + 1)
    counts = np.array([counts for counts, _ in lessons])  # [lesson, thing counted]
    chances = np.array([[found.get(int(bid), np.nan) for bid in bids] for _, found in lessons])
    legal, chances = ~np.isnan(chances), np.nan_to_num(chances)

    def agreement(weights: Array) -> float:
        order = np.where(legal, _preference((counts @ weights)[:, None], bids), np.inf)
        return float(chances[np.arange(len(order)), order.argmin(axis=1)].mean())

    middles = PER_TRICK * (chances @ bids) + (PER_TRICK - 1) / 2
    best = np.linalg.lstsq(counts, middles)[0].round().astype(int)
    best[1:] = best[1:].clip(min=0)
    units = np.eye(len(best), dtype=int)
    steps = [
        sign * unit + shift * units[0]
        for unit, sign, shift in product(units[1:], (0, 1, -1), range(-3, 4))
    ]
    while True:
        nearby = (best + step for step in steps if (best + step)[1:].min() >= 0)
        if agreement(found := max(nearby, key=agreement)) <= agreement(best):
            return Guide(tuple(best.tolist()))
        best = found
