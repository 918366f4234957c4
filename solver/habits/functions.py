"""Habits written in Python: how their answers are read and checked."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from numbers import Integral
from typing import Any

import numpy as np

from gametree.cards import Card
from gametree.errors import InputError, blaming, quoted
from gametree.parsing import parse_card
from gametree.rules import Bids
from solver.core.turns import BidTurn, PlayTurn, Turn
from solver.habits.chances import read_chances
from solver.habits.clauses import obeying_hook
from solver.habits.given import BidFunction, PlayFunction
from solver.habits.habit import HabitPolicy, Part
from solver.runtime.scope import check_cancelled

_Answer = tuple[tuple[Any, Any], ...]  # actions with their chances, as the function gave them


def _name(function: object) -> str:
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return "function" if name == "<lambda>" else name


def _ask(function: Callable[[Any], object], turn: Turn) -> _Answer:
    try:
        answer = function(turn)
    except Exception as error:
        check_cancelled()  # the function may have been stopped in a call of its own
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


def bidding_function(function: BidFunction) -> HabitPolicy:
    read: dict[tuple[_Answer, Bids], dict[int, Fraction]] = {}

    def ask(turn: BidTurn) -> dict[int, Fraction]:
        answer = _ask(function, turn)
        if (key := (answer, turn.legal)) not in read:
            with blaming(f"For {turn}"):
                wishes = read_chances((_read_bid(bid), chance) for bid, chance in answer)
            read[key] = obeying_hook(turn, wishes)
        return read[key]

    name = _name(function)
    return HabitPolicy(name, bidding=(Part(ask, f"The habit {quoted(name)}"),))


@lru_cache(maxsize=4096)
def _read_cards(answer: _Answer) -> dict[Card, Fraction]:
    return read_chances((parse_card(card), chance) for card, chance in answer)


def _ask_for_card(function: PlayFunction, turn: PlayTurn) -> dict[Card, Fraction]:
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


def playing_function(function: PlayFunction) -> HabitPolicy:
    name, ask = _name(function), partial(_ask_for_card, function)
    return HabitPolicy(name, playing=(Part(ask, f"The habit {quoted(name)}"),))
