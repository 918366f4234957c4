"""Rules of thumb for the forehead hand, each with what it costs over every deal.

A rule looks only at the best card in sight, and at who holds it. The best card is the one that
would take the trick. For a seat that leads it is the highest trump, or else the highest rank.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from gametree.cards import ACE
from gametree.forehead import card_suits, strengths, views
from gametree.rules import Bids, Rules, deal_count
from gametree.tricks import ruffing_suit
from solver.core.losses import FEWEST_DEALS
from solver.core.solution import Solution
from solver.methods.forehead.strategy import ForeheadStrategy
from solver.runtime.arrays import Array

_TRUMP_STEP = ACE + 1


class Rung(NamedTuple):
    """How good a card is. Rungs sort from the weakest."""

    is_trump: bool
    rank: int


class SightRule(NamedTuple):
    """For the views in which one seat holds the best card."""

    ones: dict[Rung, float]  # for each best card that arises: how often the solution bids 1
    span: list[Rung]  # those on which the rule bids 1


class ForeheadTurn:
    """One seat's turn to bid. Arrays run over the classes of view."""

    def __init__(self, solution: Solution, bids: Bids) -> None:
        strategy, rules = solution.strategy, solution.rules
        assert isinstance(strategy, ForeheadStrategy)
        self.rules, self.bids, self.heard, self.seat = rules, bids, rules.heard(bids), len(bids)
        self.fixed_one, self.ones = strategy.fixed_one(bids), strategy.row(bids)
        deals, payoffs = (sums[strategy.places[bids]] for sums in strategy.sums)
        self.arises = deals > FEWEST_DEALS
        self.reach = self.arises * deals * views(rules).sizes / deal_count(rules)  # per hand
        self.values = payoffs / np.where(self.arises, deals, np.inf)  # [bid, view]
        self.leads = rules.first_leader((*bids, 1)) == self.seat
        self.by_holder, self.cost = self._rules_of_thumb()

    @property
    def rate(self) -> float:
        """How often the turn arises."""
        return float(self.reach.sum())

    def _rules_of_thumb(self) -> tuple[dict[int, SightRule], float]:
        """With what they lose per hand, against the best bid for every view."""
        holders, rungs = _best_cards(self.rules, self.bids)
        edge = self.reach * (self.values[1] - self.values[0])  # of bidding 1
        found, earned = {}, 0.0
        for holder in (seat for seat in range(self.rules.players) if seat != self.seat):
            among = self.leads | (holders == holder)
            reach, ones, edges = (
                np.bincount(rungs, among * it) for it in (self.reach, self.reach * self.ones, edge)
            )
            steps = reach.nonzero()[0].tolist()
            named = {step: Rung(step > ACE, step % _TRUMP_STEP) for step in steps}
            ends = combinations_with_replacement(range(len(steps)), 2)
            spans = [[], *(steps[low : high + 1] for low, high in ends)]
            best = max(spans, key=lambda span: round(edges[span].sum(), 12))
            rates = {named[step]: float(ones[step] / reach[step]) for step in steps}
            found[holder] = SightRule(rates, [named[step] for step in best])
            earned = edges[best].sum() + earned * (not self.leads)
        cost = max(float(edge.clip(0).sum() - earned), 0.0)
        return found, cost if self.fixed_one is None else 0.0


def _best_cards(rules: Rules, bids: Bids) -> tuple[Array, Array]:
    """[view]: the seat that holds the best card, and that card's rank, raised if it is a trump."""
    seen, seat, leader = views(rules).cards, len(bids), rules.first_leader((*bids, 1))

    def ladder(led: str | None) -> list[int]:
        trump = ruffing_suit(rules.trump, led)
        return [card.rank + _TRUMP_STEP * (card.suit == trump) for card in rules.deck]

    if leader == seat:
        rungs = np.array(ladder(None))[seen]
    else:
        led = card_suits(rules)[seen[leader - (leader > seat)]]
        rungs = (np.array(list(map(ladder, rules.deck_suits))) * (strengths(rules) > 0))[led, seen]
    place = rungs.argmax(axis=0)
    return place + (place >= seat), rungs.max(axis=0)
