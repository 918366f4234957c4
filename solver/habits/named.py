"""The built-in ways to bid and to play. None looks at a side suit's name."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gametree.cards import RANK_LETTERS, Card
from gametree.errors import InputError, quoted
from gametree.parsing import parse_cards, parse_rank, parse_suit
from gametree.rules import Rules
from solver.core.turns import BidTurn, PlayTurn
from solver.habits.greedy import greedy_cards, highest, throw


class Style(NamedTuple):
    name: str  # as the compiled search knows it too
    actions: Callable[[Any], Sequence[Any]]  # from a turn to those among which it splits evenly
    shift: int | None = None  # in place of `actions`: the solver's own bid, and so many more


def fixed_style(bid: int) -> Style:
    return Style(str(bid), lambda _: [bid])


def shift_style(shift: int) -> Style:
    return Style(f"solver{shift:+}", _no_actions, shift)


def _no_actions(_: BidTurn) -> Sequence[int]:
    return ()


def _greedy(turn: PlayTurn) -> Sequence[Card]:
    trick = []
    if turn.led and turn.winning:
        trick = [Card(min(RANK_LETTERS), turn.led), turn.winning]  # only the lead's suit matters
    return greedy_cards(turn.rules, turn.hand, trick, turn.fallen)


def _strongest(turn: PlayTurn, cards: Sequence[Card]) -> Sequence[Card]:
    return highest([card for card in cards if card in turn.trumps] or cards)


def _duck(turn: PlayTurn) -> Sequence[Card]:
    losers = [card for card in turn.legal if card not in turn.winners]
    return _strongest(turn, losers) or throw(turn.rules, turn.legal, turn.led)


BID_STYLES: dict[str, Callable[[BidTurn], Sequence[int]]] = {
    "trump": lambda turn: [len(turn.trumps)],
    "coin": lambda turn: turn.legal,
    "zero": lambda turn: [0],
    "max": lambda turn: [turn.rules.cards],
    "random": lambda turn: turn.legal,
}
PLAY_STYLES: dict[str, Callable[[PlayTurn], Sequence[Card]]] = {
    "greedy": _greedy,
    "highest": lambda turn: _strongest(turn, turn.legal),
    "lowest": lambda turn: throw(turn.rules, turn.legal, turn.led),
    "duck": _duck,
    "random": lambda turn: turn.legal,
}
CUT_OFF = re.compile(r"from[\s:_-]*(?:(trump|side)[\s:_-]*)?(.*?)(?:[\s_-]up)?", re.IGNORECASE)
SHIFT = re.compile(r"solver\s*(?:\+|[-\u2212\u2013])\s*[0-9]{1,2}", re.IGNORECASE)
SHIFT_NAMES = ("solver+1", "solver-1")


def bid_style(rules: Rules, word: str) -> Style | None:
    if (name := word.lower()) in BID_STYLES:
        return Style(name, BID_STYLES[name])
    if SHIFT.fullmatch(word):
        tricks = int(re.sub("[^0-9]", "", word))
        return shift_style(tricks if "+" in word else -tricks)
    return _cut_off(rules, word)


def play_style(word: str) -> Style | None:
    return Style(name, PLAY_STYLES[name]) if (name := word.lower()) in PLAY_STYLES else None


def _cut_off(rules: Rules, text: str) -> Style | None:
    """`from:trump-9` and its like: a trick for each card that high or more.

    Any trump counts as higher than any side card.
    """
    match = CUT_OFF.fullmatch(text)
    if not match:
        return None
    rank = parse_rank(match[2])
    if rank is None:
        refuse_named_suit(match[2], "from:trump-9 or from:side-J")
        raise InputError(f"{quoted(text)} is not a cut-off. Try from:trump-9 or from:side-J.")
    kind = (match[1] or ("trump" if rules.has_trump_suit else "side")).lower()
    least = (kind == "trump", rank)

    def style(turn: BidTurn) -> list[int]:
        return [sum((card.suit == rules.trump, card.rank) >= least for card in turn.hand)]

    return Style(f"from:{kind}-{RANK_LETTERS[rank]}", style)


def refuse_named_suit(text: str, instead: str) -> None:
    """Raises if `text` is a suit or some cards."""
    try:
        names_suit = parse_suit(text) or parse_cards(text)
    except InputError:
        return
    if names_suit:
        raise InputError(
            f"{quoted(text)} names a particular suit, and the solver treats side suits alike. "
            f"Use {instead}."
        )
