"""The rules and the habits as the arrays that the sampler reads.

Cards go by their `numbering`. A hand's *first* card is its stronger: a trump, or else the higher.
"""

from collections.abc import Iterable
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
# The bits of an *ending*: whether a seat wins each trick with the card that it plays now, and if
# it plays the other; and whether a later seat takes the first trick in either case.
FIRST_NOW, LAST_NOW, FIRST_OTHERWISE, LAST_OTHERWISE, IS_OVERTAKEN = 1, 2, 4, 8, 16
ENDINGS = range(2 * IS_OVERTAKEN)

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


class FirstTrick(NamedTuple):
    """As the seat to play finds it."""

    seat: int
    lead: int  # the card, or NONE
    led: int  # its suit
    winning: int  # the card, or NONE
    winner: int
    before: int  # the total of the bids of the seats that have played
    after: int  # and of the rest, this seat included
    seen: int  # the cards played, as a mask


class Guard(NamedTuple):
    """What it takes to spot a dominated card. Sets of cards and of endings are masks."""

    is_on: bool  # see `guarding.guarded_game`, which also fills `leads`
    players: int
    free_lead: bool
    cards: int
    trumps: int
    suit_cards: Array  # [card]: those of its suit
    beaters: Array  # [card]: those that beat it when it is led
    hopeful: Array  # [bid]: the endings in which the card played now may pay more
    leads: Array  # [card, other], of two suits: the endings that a leader may meet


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
    guard: Guard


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


def tricks_in(endings: Array) -> Array:
    """Those that the seat takes with the card that it plays now."""
    return (endings & FIRST_NOW > 0) * 1 + (endings & LAST_NOW > 0)


def _guard(rules: Rules, objective: Objective) -> Guard:
    number, endings = numbering(rules).number, np.array(ENDINGS)

    def mask(cards: Iterable[Card]) -> int:
        return sum(1 << number[card] for card in cards)

    scores = np.array(rules.scores, float)
    hopeful = scores[:, tricks_in(endings)] > scores[:, tricks_in(endings // FIRST_OTHERWISE)]
    hopeful |= bool(objective.rivalry(rules.players))
    return Guard(
        is_on=False,
        players=rules.players,
        free_lead=rules.free_lead,
        cards=mask(rules.deck),
        trumps=mask(card for card in number if card.suit == rules.trump),
        suit_cards=np.array([mask(c for c in number if c.suit == card.suit) for card in number]),
        beaters=np.array([mask(c for c in number if rules.beats(c, card)) for card in number]),
        hopeful=hopeful @ (1 << endings),
        leads=np.zeros((len(number), len(number)), np.int64),
    )


@lru_cache(maxsize=8)
def build_game(rules: Rules, objective: Objective) -> Game:
    number, suits = numbering(rules).number, numbering(rules).suits
    return Game(
        players=rules.players,
        ranks=rules.ranks,
        trumps=rules.ranks * (rules.trump != NO_TRUMP),
        hook=rules.has_hook,
        rivalry=float(objective.rivalry(rules.players) or 0),
        deck=np.array([number[card] for card in rules.deck]),
        suit=np.arange(len(number)) // rules.ranks,
        heights=((2 * (np.arange(len(number)) % rules.ranks) + 1) << HEIGHT_BITS - 1)
        // rules.ranks,
        hands=_hands(rules),
        power=np.array([[_power(rules, led, card) for card in number] for led in suits]),
        scores=np.array(rules.scores, float),
        guard=_guard(rules, objective),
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
