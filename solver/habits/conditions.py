"""The conditions that a rule in a habit file may set."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gametree.cards import ACE, Card
from gametree.errors import InputError, quoted, unknown
from gametree.parsing import parse_bids, parse_rank, parse_suit
from gametree.rules import FULL_DECK
from solver.core.turns import PlayTurn, Turn
from solver.habits.named import refuse_named_suit

_INSTEAD_OF_SUITS = "trumps, highest_trump, highest_side or suited, with ranks such as '9+'"
_SUIT_KEYS = {"suit", "suits", "holds", "hand", "card"}


def _spans(value: object, read: Callable[[str], int | None], top: int, hint: str) -> set[object]:
    """From one value, "9+", "2-8" or a list of those."""
    if isinstance(value, list) and value:
        return {item for piece in value for item in _spans(piece, read, top, hint)}
    text = str(value).strip()
    ends = [read(end.strip()) for end in re.split("[-\u2013]", text.removesuffix("+"))]
    known = [end for end in ends if end is not None]
    if len(known) < len(ends) or len(ends) > (1 if text.endswith("+") else 2):
        refuse_named_suit(text.removesuffix("+"), _INSTEAD_OF_SUITS)
        raise InputError(f"Cannot read {quoted(value)}. Give {hint}.")
    # Nothing above `top` can arise, and compiled code keeps these values as the bits of a word.
    return set(range(min(known), (top if text.endswith("+") else min(max(known), top)) + 1))


def _counts(value: object) -> set[object]:
    def read(text: str) -> int | None:
        return int(text) if re.fullmatch("[0-9]{1,9}", text) else None

    return _spans(value, read, FULL_DECK, 'a whole number, "1+", "0-1" or a list')


def _seats(value: object) -> set[object]:
    if (seats := _counts(value)) == {0}:
        raise InputError("There is no seat 0. Seats count from 1, on the dealer's left.")
    return seats


def _ranks(value: object) -> set[object]:
    return _spans(value, parse_rank, ACE, 'a rank such as "Q", "9+", "2-8" or a list')


def _flag(value: object) -> set[object]:
    word = str(value).strip().lower()
    if word not in ("true", "false"):
        raise InputError(f"Give true or false, not {quoted(value)}.")
    return {word == "true"}


def _bids(value: Any) -> set[object]:
    return {parse_bids(value)}


def _kind_of_lead(value: object) -> set[object]:
    word, kinds = str(value).strip().lower(), ("nothing", "trump", "side")
    if word not in kinds:
        refuse_named_suit(word, '"trump" or "side"')
        raise unknown("lead", value, kinds)
    return {word}


def _top_rank(cards: Sequence[Card]) -> int | None:
    return cards[0].rank if cards else None


def _led(turn: PlayTurn) -> str:
    return "nothing" if turn.led is None else "trump" if turn.led == turn.rules.trump else "side"


class _Feature(NamedTuple):
    of: Callable[[Any], object]  # a turn
    allowed_by: Callable[[object], set[object]]  # the value in the file


_SHARED = {
    "trumps": _Feature(lambda turn: len(turn.trumps), _counts),
    "highest_trump": _Feature(lambda turn: _top_rank(turn.trumps), _ranks),
    "lowest_trump": _Feature(lambda turn: _top_rank(turn.trumps[::-1]), _ranks),
    "highest_side": _Feature(lambda turn: _top_rank(turn.side_cards), _ranks),
    "lowest_side": _Feature(lambda turn: _top_rank(turn.side_cards[::-1]), _ranks),
    "suited": _Feature(lambda turn: len({card.suit for card in turn.hand}) == 1, _flag),
    "cards": _Feature(lambda turn: turn.rules.cards, _counts),
    "players": _Feature(lambda turn: turn.rules.players, _counts),
    "seat": _Feature(lambda turn: turn.seat, _seats),
    "dealer": _Feature(lambda turn: turn.seat == turn.rules.players, _flag),
    "no_trump": _Feature(lambda turn: turn.rules.trump not in turn.rules.deck_suits, _flag),
}
OF_EARLIER_BIDS = {
    "earlier_bids": _Feature(lambda turn: turn.bids, _bids),
    "earlier_total": _Feature(lambda turn: sum(turn.bids), _counts),
    "last_bid": _Feature(lambda turn: turn.bids[-1] if turn.bids else None, _counts),
}
_OF_PLAY = {
    "own_bid": _Feature(lambda turn: turn.bid, _counts),
    "led": _Feature(_led, _kind_of_lead),
    "can_win": _Feature(lambda turn: bool(turn.winners), _flag),
}
_FEATURES = {"bid": _SHARED | OF_EARLIER_BIDS, "play": _SHARED | _OF_PLAY}


class Condition(NamedTuple):
    feature: Callable[[Any], object]  # of a turn
    allowed: set[object]

    def __call__(self, turn: Turn) -> bool:
        return self.feature(turn) in self.allowed


def read_condition(action: str, key: str, value: object) -> Condition:
    """For a rule whose `action` is "bid" or "play"."""
    if key in _SUIT_KEYS or any(len(word) > 1 and parse_suit(word) for word in key.split("_")):
        raise InputError(
            f"{key} = {quoted(value)} picks out particular suits, and the solver treats side suits "
            f"alike. Use {_INSTEAD_OF_SUITS}."
        )
    if key not in _FEATURES[action]:
        raise unknown(f"condition for a {action} rule:", key, _FEATURES[action])
    feature = _FEATURES[action][key]
    try:
        allowed = feature.allowed_by(value)
    except InputError as error:
        raise InputError(f"In {key}: {error}") from None
    return Condition(feature.of, allowed)
