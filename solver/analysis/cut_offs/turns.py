"""The turns to bid that arise in a one-card solution, and their cut-offs.

A cut-off is a place on the ladder of cards: bid 1 from there upwards.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, cast

from gametree.cards import Card
from gametree.rules import Bids, Rules
from gametree.symmetry import hand_classes
from solver.core.solution import Solution
from solver.methods.one_card.odds import card_classes
from solver.methods.one_card.strategy import OneCardStrategy
from solver.runtime.arrays import Number

MANY_ONES = 2  # more earlier bids of 1 count as this many


@cache
def ladder_cards(rules: Rules) -> tuple[Card, ...]:
    """A card of each hand class, from weakest to strongest: side cards, then trumps."""
    cards = (card for (card,) in hand_classes(rules).hands)
    return tuple(sorted(cards, key=lambda card: (card.suit == rules.trump, card)))


@cache
def ladder(rules: Rules) -> tuple[int, ...]:
    """The hand classes of those cards."""
    return tuple(card_classes(rules)[card] for card in ladder_cards(rules))


def chances_from(rules: Rules, cut_off: int) -> list[int]:
    """[hand class]: the chance of bidding 1. A cut-off above the ladder means never."""
    bidding = ladder(rules)[cut_off:]
    return [int(kind in bidding) for kind in range(len(ladder(rules)))]


def lowest_one(rules: Rules, chances: Sequence[Number]) -> int:
    """The first place at which 1 is the likelier bid."""
    rungs = ladder(rules)
    return next((place for place, kind in enumerate(rungs) if 2 * chances[kind] > 1), len(rungs))


class SolvedTurn(NamedTuple):
    """Sequences run over hand classes."""

    rules: Rules
    bids: Bids
    reach: Sequence[Number]
    ones: Sequence[Number]  # the chance of bidding 1
    win: Sequence[Number]
    values: Sequence[Sequence[Number]]  # [bid]

    @property
    def arises(self) -> Number:
        return sum(self.reach)

    @property
    def bids_one(self) -> Number:
        """The chance per hand of this turn and a bid of 1 in it."""
        return sum(reach * one for reach, one in zip(self.reach, self.ones, strict=True))

    @property
    def is_free(self) -> bool:
        return len(self.rules.legal_bids(self.bids)) > 1

    @property
    def ones_before(self) -> int:
        return min(sum(self.bids), MANY_ONES)

    @property
    def cut_off(self) -> int:
        return lowest_one(self.rules, self.ones)

    def departs_from(self, other: "SolvedTurn") -> Number:
        """The chance per hand of this turn, with a bid that `other` would not have made."""
        rows = zip(self.reach, self.ones, other.ones, strict=True)
        return sum(reach * max(one - usual, usual - one) for reach, one, usual in rows)


def turn_after(solution: Solution, bids: Bids = ()) -> SolvedTurn:
    strategy = cast(OneCardStrategy, solution.strategy)
    reach, ones = strategy.hand_reach(bids), strategy.bid_chances(bids)[1]
    win, values = strategy.win_chances(bids), strategy.bid_values(bids)
    return SolvedTurn(solution.rules, bids, reach, ones, win, values)


def turns(solution: Solution, seat: int) -> list[SolvedTurn]:
    """Those that arise, for a seat counted from 1."""
    histories = solution.rules.bid_histories(seat - 1)
    return [turn_after(solution, b) for b in histories if any(solution.strategy.hand_reach(b))]


def free_turns(solution: Solution, seats: Iterable[int] | None = None) -> list[SolvedTurn]:
    seats = range(1, solution.rules.players + 1) if seats is None else seats
    return [turn for seat in seats for turn in turns(solution, seat) if turn.is_free]
