"""Rules of play for a cheat sheet: the stronger or the weaker card, by situation and bids."""

from collections.abc import Iterator, Mapping
from enum import Enum
from fractions import Fraction
from functools import partial

import numpy as np

from gametree.cards import Card
from gametree.rules import Bids, Rules
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED, kind_of
from solver.cfr.bidding import bid_tree
from solver.core.solution import Solution
from solver.core.turns import PlayTurn
from solver.habits.play_tables import PlayTable, PlayTabulator
from solver.methods.two_card.planes import FACED, PLAYED_STRONGER
from solver.methods.two_card.strategy import two_card_strategy
from solver.runtime.arrays import Array


def _one_suit(winners: int) -> tuple[tuple[int, int, int], ...]:
    return (SUITED, winners, 1), (TWO_TRUMPS, winners, 1), (TWO_TRUMPS, winners, 0)


class Dilemma(Enum):
    """A kind of choice between two cards, as the styles of play that it pools.

    A style is (holding, cards that beat the trick so far, follows suit).
    """

    LEAD_SIDE = True, ((UNSUITED, 2, 0), (SUITED, 2, 0))
    LEAD_TRUMPS = True, ((TWO_TRUMPS, 2, 0),)
    BOTH_WIN = False, _one_suit(2)
    HIGHER_WINS = False, _one_suit(1)
    NEITHER_WINS = False, _one_suit(0)
    TRUMP_WINS = False, ((ONE_TRUMP, 1, 0),)
    TRUMP_LOSES = False, ((ONE_TRUMP, 0, 0),)
    DISCARD = False, ((UNSUITED, 0, 0), (SUITED, 0, 0))

    def __init__(self, leads: bool, styles: tuple[tuple[int, int, int], ...]) -> None:
        self.leads, self.styles, self.holding = leads, styles, styles[0][0]


_DILEMMA_OF = {(each.leads, *style): each for each in Dilemma for style in each.styles}
_STRONGER_TO_WIN = Dilemma.LEAD_SIDE, Dilemma.BOTH_WIN, Dilemma.HIGHER_WINS, Dilemma.TRUMP_WINS
_RARE = 1e-6  # per hand
_SURE, _EVEN = Fraction(1), Fraction(1, 2)

# A seat's aim is its bid. With a bid of 1 it also matters whether the table has overbid.
NONE, ONE_UNDER, ONE_OVER, BOTH = _AIMS = range(4)

PlayRules = Mapping[Dilemma, tuple[bool, ...]]  # by aim: whether the stronger card goes first


def _is_overbid(rules: Rules, bids: Bids) -> bool:
    return sum(bids) > rules.cards


def _aim(bid: int, overbid: bool) -> int:
    return (NONE, ONE_OVER if overbid else ONE_UNDER, BOTH)[bid]


def dilemmas(rules: Rules) -> list[Dilemma]:
    return [it for it in Dilemma if rules.has_trump_suit or it.holding in (SUITED, UNSUITED)]


def stronger_shares(solution: Solution, dilemma: Dilemma) -> list[float | None]:
    """By aim: how often the stronger card goes first, or None if the choice never arises."""
    rules, styles = solution.rules, two_card_strategy(solution).styles
    by_seat = np.sum([styles[:, :, *style] for style in dilemma.styles], axis=0)
    counts = np.zeros((len(_AIMS), by_seat.shape[-1]))
    for leaf, bids in enumerate(bid_tree(rules).leaves):
        for seat in [0] if dilemma.leads else range(1, rules.players):
            counts[_aim(bids[seat], _is_overbid(rules, bids))] += by_seat[leaf, seat]
    return [
        float(count[PLAYED_STRONGER] / count[FACED]) if count[FACED] > _RARE else None
        for count in counts
    ]


def find_play_rules(equilibrium: Solution) -> PlayRules:
    """The card that the equilibrium plays more often.

    Where the choice never arises, a seat that wants tricks takes the one on offer or else keeps its
    stronger card, and a seat that wants none does the opposite.
    """
    return {
        dilemma: tuple(
            (aim != NONE) == (dilemma in _STRONGER_TO_WIN)
            if share is None
            else round(share, 6) > 0.5
            for aim, share in enumerate(stronger_shares(equilibrium, dilemma))
        )
        for dilemma in dilemmas(equilibrium.rules)
    }


def _choose(play: PlayRules, overbid: bool, turn: PlayTurn) -> dict[Card, Fraction]:
    stronger, weaker = turn.hand
    holding = kind_of(turn.rules, turn.hand)
    if holding == UNSUITED and stronger.rank == weaker.rank:
        return {stronger: _EVEN, weaker: _EVEN}
    style = turn.led is None, holding, len(turn.winners), stronger.suit == turn.led
    return {stronger if play[_DILEMMA_OF[style]][_aim(turn.bid, overbid)] else weaker: _SURE}


def play_tables(rules: Rules, play: PlayRules) -> Iterator[tuple[Array, PlayTable]]:
    """As `bid_worths` takes them. One table serves every seat, since only seat 1 leads."""
    tabulator = PlayTabulator(rules, 0)
    overbids = np.array([_is_overbid(rules, bids) for bids in bid_tree(rules).leaves])
    for overbid in (False, True):
        table = tabulator.symmetric(partial(_choose, play, overbid), notices_bid=True)
        yield overbids == overbid, table
