"""The abstraction's cells, and the tables that are kept by cell.

Saved solutions depend on the order of cells, here and in `views`.
"""

from math import prod
from typing import NamedTuple

import numpy as np

from gametree.rules import Bids, Rules
from gametree.symmetry import KINDS, ONE_TRUMP, SUITED, TWO_TRUMPS, hand_classes
from solver.methods.sampled.game import BIDS, HIGH_BANDS, LOW_BANDS
from solver.runtime.arrays import Array

MAX_PLAYERS = 10
# A bidder sees the first seat's bid, and the other earlier bids as a *crowd*: [bids of 2][of 1],
# each count capped at the last entry. That keeps all that the hook depends on.
CROWDS = np.array([[0, 1, 2, 3], [4, 5, 6, 6], [7, 7, 7, 7]])
CONTEXTS = BIDS * (int(CROWDS.max()) + 1)


def _position(kind: int, follows: int, is_trumped: int, winners: int) -> int:
    """Numbers the ways in which a follower can have a choice. A leader's position is its kind."""
    if kind == TWO_TRUMPS:
        return winners if follows else 3 + winners if is_trumped else 6
    if kind == ONE_TRUMP:
        return 7 + min(winners, 1) if is_trumped else 9
    if follows:
        return 10 if is_trumped else 11 + winners
    return 14 + is_trumped + 2 * (kind == SUITED)


# [kind of hand, its first card follows suit, a trump is winning, its cards that would take over]
POSITION = np.fromfunction(np.vectorize(_position), (len(KINDS), 2, 2, 3), dtype=int)
POSITIONS = int(POSITION.max()) + 1
HEIGHTS = 4  # bands of rank of the card that is winning
OTHERS = BIDS * 2 * 2 * BIDS  # see `views.others_bids`
# [position, own bid, others' bids, the winning card's height, the bands of the seat's own cards]
PLAY_SHAPE = (POSITIONS, BIDS, OTHERS, HEIGHTS, HIGH_BANDS, LOW_BANDS)

# What a deviating seat sees besides its cell: see `views.bid_detail` and `views.play_detail`.
BID_DETAILS, PLAY_DETAILS = BIDS, 4
FEW_DEALS = 100  # with fewer, what a cell saw of a gain has an error of about half a point
KEEP = -1  # a deviation's entry where it follows the strategy


class Chances(NamedTuple):
    """Every seat's strategy, wherever no habit locks it. float32."""

    bids: Array  # [seat, bid cell, bid]
    plays: Array  # [seat, play cell]: of playing the first card


class Visits(NamedTuple):
    """The training deals that reached each cell, by their weight and rounded down. int32."""

    bids: Array  # [seat, bid cell]
    plays: Array  # [seat, play cell]


class Deviation(NamedTuple):
    """One seat's actions, or KEEP. int8."""

    bids: Array  # [bid cell, detail]
    plays: Array  # [play cell, detail]: 0 for the first card, 1 for the second


# Columns of `Tally.totals`: sums over deals.
VALUE, VALUE_SQUARED, GAIN, GAIN_SQUARED, MADE, DEALS = TOTAL_COLUMNS = range(6)


class Tally(NamedTuple):
    """What one seat has seen. The last axis sums each action's payoff, and then the weights.

    Only the differences between a cell's payoffs mean anything.
    """

    bids: Array  # [bid cell, detail, bid or weight]
    plays: Array  # [play cell, detail, card or weight]
    rates: Array  # [context, bid]: how often the strategy bid so
    totals: Array
    verdicts: Array  # [play cell, (what the guard makes of an even chance, weight)]
    runs: Array  # [run of earlier bids, in base 3]: the deals that met it
    prices: Array  # as `Prices.sums`, with no rows unless the task asks for them


# Columns of `Prices.sums`: three each, by bid, and then the deals.
PRICE, PRICE_SQUARED, PRICED_DEALS = 0, BIDS, 2 * BIDS
COMMON_RUN = 0.001  # of hands: runs of earlier bids that arise this often are priced one by one


class Prices(NamedTuple):
    """What each of a seat's bids paid over the strategy's own, in the same deals."""

    runs: Array  # the common runs of earlier bids, in base 3
    sums: Array  # [row, hand class, column]: each context's rarer runs together, and then `runs`


def bid_shape(rules: Rules) -> tuple[int, ...]:
    """[context, kind, first card's rank, second card's rank]"""
    return CONTEXTS, len(KINDS), rules.ranks, rules.ranks


def context_of(bids: Bids) -> int:
    """The plain twin of `views.context`."""
    later = bids[1:]
    crowd = CROWDS[min(later.count(2), 2), min(later.count(1), 3)]
    return int(crowd) * BIDS + (bids[0] if bids else 0)


def context_examples(seat: int) -> dict[int, Bids]:
    """A run of earlier bids for each context that the seat can be in."""
    examples: dict[int, Bids] = {} if seat else {context_of(()): ()}
    for twos, ones in np.ndindex(CROWDS.shape):
        for opening in range(BIDS if twos + ones < seat else 0):
            bids = (opening, *[2] * twos, *[1] * ones, *[0] * (seat - 1 - twos - ones))
            examples.setdefault(context_of(bids), bids)
    return examples


def legal_bids(rules: Rules, seat: int) -> Array:
    """[bid cell, bid]"""
    legal = np.ones((CONTEXTS, BIDS), bool)
    for context, bids in context_examples(seat).items():
        legal[context] = np.isin(range(BIDS), rules.legal_bids(bids))
    return legal.repeat(prod(bid_shape(rules)[1:]), axis=0)


def even_chances(rules: Rules) -> Chances:
    legal = np.array([legal_bids(rules, seat) for seat in range(rules.players)], np.float32)
    plays = np.full((rules.players, prod(PLAY_SHAPE)), 0.5, np.float32)
    return Chances(legal / legal.sum(axis=2, keepdims=True), plays)


def _cells(rules: Rules, is_detailed: bool) -> list[tuple[int, int]]:
    details = (BID_DETAILS, PLAY_DETAILS) if is_detailed else (1, 1)
    return [(prod(bid_shape(rules)), details[0]), (prod(PLAY_SHAPE), details[1])]


def no_deviation(rules: Rules, is_detailed: bool) -> Deviation:
    return Deviation(*(np.full(shape, KEEP, np.int8) for shape in _cells(rules, is_detailed)))


def price_shape(rules: Rules, rows: int) -> tuple[int, ...]:
    return rows, len(hand_classes(rules)), PRICED_DEALS + 1


def empty_tally(rules: Rules, seat: int, is_detailed: bool, price_rows: int = 0) -> Tally:
    bids, plays = _cells(rules, is_detailed)
    shapes = [(*bids, BIDS + 1), (*plays, 3), (CONTEXTS, BIDS), (len(TOTAL_COLUMNS),)]
    shapes += [(plays[0], 2), (BIDS**seat,), price_shape(rules, price_rows)]
    return Tally(*(np.zeros(shape) for shape in shapes))
