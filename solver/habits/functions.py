"""Habits written in Python. Nothing is known of them, so every real hand is put to them."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import comb
from numbers import Integral
from typing import Any

import numpy as np

from gametree.cards import SUIT_NAMES, Card
from gametree.errors import InputError, TooLargeError, blaming, quoted
from gametree.parsing import parse_card
from gametree.rules import Bids
from gametree.symmetry import by_strength, hand_classes
from solver.habits.bid_tables import BidTable, Mix, obeying_hook, tabulate_bids
from solver.habits.chances import read_chances
from solver.habits.clauses import Part
from solver.habits.drafts import Draft, Setting
from solver.habits.play_tables import PlayTable, PlayTabulator
from solver.habits.turns import BidFunction, BidTurn, PlayFunction, PlayTurn, Turn

MAX_CALLS = 2_000_000

_ADVICE = (
    "The solver treats side suits alike, so a habit must too. To break a tie or to act at random, "
    "return chances."
)

_Answer = tuple[tuple[Any, Any], ...]  # actions with their chances, as the function gave them


def _name(function: object) -> str:
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return "function" if name == "<lambda>" else name


def _ask(function: Callable[[Any], object], turn: Turn) -> _Answer:
    try:
        answer = function(turn)
    except Exception as error:
        raise InputError(f"It raised {error!r} for {turn}.") from error
    pairs = tuple(answer.items()) if isinstance(answer, Mapping) else ((answer, 1),)
    try:
        hash(pairs)
    except TypeError:
        raise InputError(
            f"It returned {quoted(answer)} for {turn}. Return one action, or a dict of chances."
        ) from None
    return pairs


def _read_bid(bid: object) -> int:
    if not isinstance(bid, Integral | np.bool_):  # True is a bid of 1
        raise InputError(f"{quoted(bid)} is not a bid. Return a whole number or a dict of chances.")
    return int(bid)


def _tabulated_bids(mix_of: Callable[[BidTurn], Mix], setting: Setting) -> BidTable:
    rules, seat, _ = setting
    calls = (rules.cards + 1) ** seat * comb(len(rules.deck), rules.cards)
    if calls > MAX_CALLS:
        raise TooLargeError(
            f"A function would be called {calls:,} times here, and the limit is {MAX_CALLS:,}. "
            "Write the habit as a TOML file."
        )
    classes = hand_classes(rules)
    twins = {
        by_strength(rules, hand): [by_strength(rules, twin) for twin in hands]
        for hand, hands in zip(classes.hands, classes.twins, strict=True)
    }

    def choose(turn: BidTurn) -> Mix:
        mix = mix_of(turn)
        for hand in twins[turn.hand]:
            twin = BidTurn(rules, turn.seat, hand, turn.bids)
            if mix_of(twin) != mix:
                if hand == turn.hand:
                    raise InputError(f"It answers in two ways for {turn}. {_ADVICE}")
                raise InputError(
                    f"It tells side suits apart: it bids one way for {turn}, and another for "
                    f"{twin}. {_ADVICE}"
                )
        return mix

    return tabulate_bids(rules, seat, choose, noticed=lambda bids: bids)


def bidding_function(function: BidFunction, setting: Setting) -> Draft:
    culprit = f"The habit {quoted(_name(function))}"
    mixes: dict[tuple[_Answer, Bids], Mix] = {}

    def mix_of(turn: BidTurn) -> Mix:
        answer = _ask(function, turn)
        key = answer, turn.legal
        if key not in mixes:
            with blaming(f"For {turn}"):
                wishes = read_chances((_read_bid(bid), chance) for bid, chance in answer)
            mixes[key] = obeying_hook(turn, wishes)
        return mixes[key]

    @cache
    def tabulate() -> BidTable:
        with blaming(culprit):
            return _tabulated_bids(mix_of, setting)

    def ask(turn: BidTurn) -> dict[int, Fraction]:
        with blaming(culprit):
            return dict(enumerate(mix_of(turn)))

    if setting.equilibrium:
        tabulate()
    return Draft(_name(function), bids=tabulate, bid_parts=(Part((), ask),))


@lru_cache(maxsize=4096)
def _read_cards(answer: _Answer) -> dict[Card, Fraction]:
    return read_chances((parse_card(card), chance) for card, chance in answer)


def playing_function(function: PlayFunction, setting: Setting) -> Draft:
    def choose(turn: PlayTurn) -> dict[Card, Fraction]:
        answer = _ask(function, turn)
        try:
            chances = _read_cards(answer)
        except InputError as error:
            raise InputError(f"For {turn}: {error}") from None
        for card in chances:
            if card not in turn.hand:
                raise InputError(f"It plays {card} for {turn}, which is not in the hand.")
            if card not in turn.legal:
                raise InputError(f"It plays {card} for {turn}, which is not among `turn.legal`.")
        return chances

    def tabulate() -> PlayTable:
        tabulator = PlayTabulator(setting.rules, setting.seat)
        with blaming(f"The habit {quoted(_name(function))}"):
            table = tabulator.in_full(choose)
            if found := tabulator.asymmetry(table):
                one, other, turn = found
                raise InputError(
                    f"It tells side suits apart: for {turn}, it plays differently if "
                    f"{SUIT_NAMES[other]} take the place of {SUIT_NAMES[one]}. {_ADVICE}"
                )
        return table

    def ask(turn: PlayTurn) -> dict[Card, Fraction]:
        with blaming(f"The habit {quoted(_name(function))}"):
            return choose(turn)

    return Draft(_name(function), play=tabulate, play_parts=(Part((), ask),))
