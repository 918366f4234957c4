"""Rules of play for a cheat sheet: the stronger or the weaker card, by situation and bids."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from enum import Enum
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from gametree.cards import ACE, Card
from gametree.numbering import numbering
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
_EVEN = Fraction(1, 2)
_MARKS = {each: Fraction(place, 32) for place, each in enumerate(Dilemma, 1)}  # exact as floats

# A seat's aim is its bid. With a bid of 1 it also matters whether the table has overbid.
NONE, ONE_UNDER, ONE_OVER, BOTH = _AIMS = range(4)

# The card to beat falls in a band: side cards from each of these ranks, and last the trumps. Each
# band costs a walk to price.
BAND_RANKS = (2, 7, 10, 12)
ANY_RANK, ANY_BAND = range(2, ACE + 1), range(len(BAND_RANKS) + 1)

PlayRules = Mapping[Dilemma, tuple[bool, ...]]  # by aim: whether the stronger card goes first
Reversed = tuple[Dilemma, int] | None  # a dilemma and a band in which to play the other card


class Reversal(NamedTuple):
    """An exception: play the other card in this dilemma, perhaps only for some cards."""

    dilemma: Dilemma
    card: int = 0  # the one whose rank matters: 0 for the stronger, 1 for the weaker
    ranks: range = ANY_RANK
    bands: range = ANY_BAND  # of the card to beat

    @classmethod
    def family(cls, dilemma: Dilemma) -> Iterator["Reversal"]:
        for card, ranks, bands in product((0, 1), _ends(ANY_RANK), _ends(ANY_BAND)):
            yield cls(dilemma, card, ranks, bands)

    @property
    def conditions(self) -> int:
        return (self.ranks != ANY_RANK) + (self.bands != ANY_BAND)

    def fits(self, ranks: Array) -> Array:
        """[band, hand class], from the ranks [card, hand class]."""
        held, bands = ranks[self.card], np.arange(len(ANY_BAND))[:, None]
        is_held = (self.ranks.start <= held) & (held < self.ranks.stop)
        return is_held & (self.bands.start <= bands) & (bands < self.bands.stop)


def _ends(whole: range) -> list[range]:
    return [whole, *(part for cut in range(1, len(whole)) for part in (whole[cut:], whole[:cut]))]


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
            counts[aim_after(rules, bids, seat)] += by_seat[leaf, seat]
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


def aim_after(rules: Rules, bids: Bids, seat: int) -> int:
    return _aim(bids[seat], _is_overbid(rules, bids))


def _mark(turn: PlayTurn) -> dict[Card, Fraction]:
    stronger, weaker = turn.hand
    holding = kind_of(turn.rules, turn.hand)
    if holding == UNSUITED and stronger.rank == weaker.rank:
        return {stronger: _EVEN, weaker: _EVEN}
    style = turn.led is None, holding, len(turn.winners), stronger.suit == turn.led
    return {stronger: _MARKS[_DILEMMA_OF[style]]}


class PlayTables:
    """Tabulating is slow, so it is done once, with a mark for each dilemma in place of a chance."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._marked = rules, PlayTabulator(rules, 0).symmetric(_mark)
        bands = (
            ANY_BAND[-1] if card.suit == rules.trump else bisect(BAND_RANKS, card.rank) - 1
            for card in numbering(rules).cards
        )
        self._bands = np.array([0, *bands])[:, None, None]  # a lead counts as the first

    def of(self, play: PlayRules, other: Reversed = None) -> Iterator[tuple[Array, PlayTable]]:
        """Some runs of bids [leaf], and the play after those. It serves every seat."""
        rules = self._rules
        overbids = np.array([_is_overbid(rules, bids) for bids in bid_tree(rules).leaves])
        for overbid in (False, True):
            table = self._marked.copy()
            for dilemma, (bid, marked) in product(play, enumerate(self._marked)):
                is_other = self._bands == (other[1] if other and other[0] == dilemma else -1)
                mark = float(_MARKS[dilemma])
                stronger = is_other ^ play[dilemma][_aim(bid, overbid)]
                np.copyto(table[bid], stronger, where=marked == mark)
                np.copyto(table[bid], ~stronger, where=marked == 1 - mark)
            yield overbids == overbid, table
