"""What a reader can work out by hand. Nothing here asks a solver, so each checks the other."""

from fractions import Fraction
from math import comb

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


def second_seat_factors(
    rules: Rules, higher: int, leads: int, bid: int
) -> tuple[Fraction, Fraction]:
    """Seat 2's chances of beating seat 1 and then the rest, with a trump below `higher` others.

    Seat 1 made this `bid`, and bids 1 on the top `leads` of the cards that seat 2 does not hold.
    """
    unseen = len(rules.deck) - 1
    if bid:
        beats_lead = Fraction(max(leads - higher, 0), leads)
    else:
        beats_lead = Fraction(unseen - max(leads, higher), unseen - leads)
    return beats_lead, chance_of_missing(unseen - 1, higher, rules.players - 2)


def closed_form_cut_off(rules: Rules) -> int:
    """Seat 1's. A higher card never wins less often."""
    return sum(leader_win(rules, card) <= threshold(rules) for card in ladder_cards(rules))
