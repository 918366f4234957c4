"""The sizes and trumps of a game's hands: the real game's, and others as people write them."""

import re
from collections.abc import Iterable, Iterator
from itertools import cycle, islice, pairwise
from numbers import Integral
from typing import TypeVar

from gametree.cards import NO_TRUMP
from gametree.errors import InputError, as_text, in_order, quoted, whole_number
from gametree.parsing import parse_trump
from gametree.rules import FULL_DECK

TRUMP_ROTATION = ("S", "H", "C", "D", NO_TRUMP)
MAX_HANDS = 200
MAX_CARDS = FULL_DECK // 2
MAX_TARGET = 1_000_000

_Entry = TypeVar("_Entry")


def down_and_up(most: int) -> tuple[int, ...]:
    return (*range(most, 0, -1), *range(2, most + 1))


def game_schedule(players: int) -> list[tuple[int, str]]:
    """(cards each, trump) for every hand of a whole game of Cutthroat."""
    return list(zip(down_and_up(FULL_DECK // players), cycle(TRUMP_ROTATION)))


def _run(text: str) -> Iterator[int]:
    """Every size on the way, for "7..1..7"."""
    stops = text.split("..")
    if not all(re.fullmatch("[0-9]{1,2}", stop) and 1 <= int(stop) <= MAX_CARDS for stop in stops):
        raise InputError(
            f"{quoted(text)} is not a hand size. Give numbers from 1 to {MAX_CARDS}, as in "
            '[3, 2, 1], or runs of them, as in "7..1..7".'
        )
    yield int(stops[0])
    for start, end in pairwise(map(int, stops)):
        step = 1 if end > start else -1
        yield from range(start + step, end + step, step)


def _sizes(item: object) -> Iterator[int]:
    text = as_text(item) if isinstance(item, Integral | str) else quoted(item)
    text = re.sub(r"\s*(?:\.{2,}|[\u2013\u2026-]|\bto\b)\s*", "..", " ".join(text.split()))
    return (size for piece in re.findall(r"[^\s,;]+", text) for size in _run(piece))


def parse_hand_sizes(value: object) -> tuple[int, ...]:
    items = in_order("hand sizes", value)
    return _counted((size for item in items for size in _sizes(item)), "hand_sizes")


def parse_trumps(value: object) -> tuple[str, ...]:
    if value is None:  # it could mean the usual trumps, or none
        raise InputError('Leave trumps out for the usual rotation, or give "NT" for no trump.')
    items = list(map(as_text, in_order("trumps", value)))
    if not all(map(str.strip, items)):
        raise InputError('One of the trumps is blank. Give "NT" for no trump.')
    words = re.sub(r"(?i)\b(no|all)\s+trump", r"\1trump", " ".join(items))
    return _counted(map(parse_trump, re.findall(r"[^\s,;]+", words)), "trumps")


def parse_target(value: object) -> int:
    return whole_number("The score to play to", value, 1, MAX_TARGET)


def _counted(entries: Iterable[_Entry], key: str) -> tuple[_Entry, ...]:
    found = tuple(islice(entries, MAX_HANDS + 1))
    if not 1 <= len(found) <= MAX_HANDS:
        raise InputError(
            f"{key} needs from 1 to {MAX_HANDS} entries, and has {'more' if found else 'none'}."
        )
    return found
