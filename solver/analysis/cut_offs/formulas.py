"""What a reader can work out by hand. Nothing here asks a solver, so each checks the other."""

from collections.abc import Collection
from fractions import Fraction
from math import comb
from typing import NamedTuple

from gametree.cards import Card
from gametree.rules import Rules
from solver.analysis.cut_offs.turns import ladder_cards


def threshold(rules: Rules) -> Fraction:
    """The chance of the trick at which both bids score the same."""
    (zero_if_lost, zero_if_won), (one_if_lost, one_if_won) = rules.scores
    risked, gained = zero_if_lost - one_if_lost, one_if_won - zero_if_won
    return risked / (risked + gained)


def threats(rules: Rules, winning: Card) -> int:
    """How many cards would take the trick from this one."""
    return sum(rules.beats(card, winning) for card in rules.deck)


def chance_of_missing(unseen: int, dangerous: int, seats: int) -> Fraction:
    """That none of these seats is dealt a dangerous card."""
    return Fraction(comb(unseen - dangerous, seats), comb(unseen, seats))


def leader_win(rules: Rules, card: Card) -> Fraction:
    return chance_of_missing(len(rules.deck) - 1, threats(rules, card), rules.players - 1)


class SecondSeat(NamedTuple):
    """Seat 2's chance of the trick with a trump, once seat 1's bid has narrowed its card."""

    leads: int  # the cards that seat 1 may hold
    beaten: int  # those of them that lose to ours
    unseen: int
    higher: int
    later_seats: int

    @classmethod
    def holding(cls, rules: Rules, trump: Card, leader_cards: Collection[Card]) -> "SecondSeat":
        leads = [card for card in leader_cards if card != trump]
        beaten = sum(rules.beats(trump, lead) for lead in leads)
        unseen = len(rules.deck) - 2
        return cls(len(leads), beaten, unseen, threats(rules, trump), rules.players - 2)

    @property
    def survives(self) -> Fraction:
        return chance_of_missing(self.unseen, self.higher, self.later_seats)

    @property
    def win(self) -> Fraction:
        return Fraction(self.beaten, self.leads) * self.survives


def closed_form_cut_off(rules: Rules) -> int:
    """Seat 1's. A higher card never wins less often."""
    return sum(leader_win(rules, card) <= threshold(rules) for card in ladder_cards(rules))
