"""The rules and the habits as the arrays that the sampler reads.

Cards go by their `numbering`. A hand's *first* card is its stronger: a trump, or else the higher.
"""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from gametree.cards import NO_TRUMP, SUITS, Card
from gametree.numbering import numbering
from gametree.objective import Objective
from gametree.rules import Rules
from gametree.symmetry import UNSUITED, Hand, by_strength, hand_classes, kind_of
from solver.core.job import Job
from solver.runtime.arrays import Array

BIDS = 3
NONE = -1  # no card, no suit, no habit
HIGH_BANDS, LOW_BANDS = 7, 3  # how finely a seat at play sees the ranks of its two cards
HEIGHT_BITS = 8

HAND = np.dtype(
    [
        ("first", np.int8),
        ("second", np.int8),
        ("kind", np.int8),
        ("bands", np.int8),  # of both ranks
        ("square", np.int16),  # its place in the grids [kind, first's rank, second's rank]
        ("hand_class", np.int16),
        ("is_even", np.bool_),  # side cards of equal rank, which no strategy here tells apart
        ("forced", np.int8, len(SUITS) + 1),  # [suit led + 1]: the only legal card, 0 or 1, or NONE
    ],
    align=True,
)


class Game(NamedTuple):
    players: int
    ranks: int
    trumps: int  # the cards numbered below this
    hook: bool
    rivalry: float  # what a point for another seat costs
    deck: Array
    suit: Array  # [card]
    heights: Array  # [card]: the middle of its rank, as a binary fraction of its suit
    hands: Array  # [card, card]: HAND records, in either order
    power: Array  # [suit led, card]: the greatest takes the trick
    scores: Array  # [bid, tricks]


class Habits(NamedTuple):
    first_row: Array  # [seat]: where its rows start in `bids`, or NONE
    bids: Array  # [first row + the run of earlier bids in base 3, hand class]: a row of `mixes`
    mixes: Array  # [mix, bid]
    play_of: Array  # [seat]: its place in `plays`, or NONE
    plays: Array  # [place, *Lock.play]


def _band(rank: int, ranks: int, bands: int) -> int:
    """The top rank has band 0 to itself."""
    return -((rank + 1 - ranks) * (bands - 1) // max(ranks - 1, 1))


def _forced(rules: Rules, hand: Hand, led: str | None) -> int:
    legal = rules.legal_cards(hand, led)
    return hand.index(legal[0]) if len(legal) == 1 else NONE


def _hands(rules: Rules) -> Array:
    number, ranks, classes = numbering(rules).number, rules.ranks, hand_classes(rules)
    leads = [None, *numbering(rules).suits, *SUITS[rules.suits :]]
    hands = np.zeros((len(number), len(number)), HAND)
    for index, twins in enumerate(classes.twins):
        for hand in twins:
            first, second = by_strength(rules, hand)
            kind = kind_of(rules, hand)
            high, low = number[first] % ranks, number[second] % ranks
            bands = _band(high, ranks, HIGH_BANDS) * LOW_BANDS + _band(low, ranks, LOW_BANDS)
            square = (kind * ranks + high) * ranks + low
            is_even = kind == UNSUITED and high == low
            forced = [_forced(rules, (first, second), led) for led in leads]
            record = number[first], number[second], kind, bands, square, index, is_even, forced
            for cards in permutations(record[:2]):
                hands[cards] = record
    return hands


def _power(rules: Rules, led: str, card: Card) -> int:
    rivals = (rival for rival in numbering(rules).number if rival.suit in (led, rules.trump))
    return 2 * sum(rules.beats(card, rival, led) for rival in rivals) + (card.suit == led)


@lru_cache(maxsize=8)
def build_game(rules: Rules, objective: Objective) -> Game:
    number, suits = numbering(rules).number, numbering(rules).suits
    return Game(
        players=rules.players,
        ranks=rules.ranks,
        trumps=rules.ranks * (rules.trump != NO_TRUMP),
        hook=rules.hook,
        rivalry=float(objective.rivalry(rules.players)),
        deck=np.array([number[card] for card in rules.deck]),
        suit=np.arange(len(number)) // rules.ranks,
        heights=((2 * (np.arange(len(number)) % rules.ranks) + 1) << HEIGHT_BITS - 1)
        // rules.ranks,
        hands=_hands(rules),
        power=np.array([[_power(rules, led, card) for card in number] for led in suits]),
        scores=np.array(rules.scores, float),
    )


def build_habits(job: Job) -> Habits:
    first_row, play_of = np.full((2, job.rules.players), NONE)
    rows = [np.zeros((0, len(hand_classes(job.rules))), np.int32)]
    mixes: list[list[float]] = []
    plays: list[Array] = []
    for seat, lock in job.locks.items():
        if lock.bids is not None:
            first_row[seat] = sum(map(len, rows))
            rows.append((lock.bids + len(mixes)).astype(np.int32))
            mixes += [list(map(float, mix)) for mix in lock.mixes]
        if lock.play is not None:
            play_of[seat] = len(plays)
            plays.append(lock.play)
    stacked = np.stack(plays) if plays else np.zeros((0,) * 6)
    return Habits(first_row, np.vstack(rows), np.reshape(mixes, (-1, BIDS)), play_of, stacked)
