"""The sizes and trumps of a game's hands: the real game's, and others as people write them."""

import re
from itertools import cycle, pairwise
from numbers import Integral
from typing import TypeVar

import numpy as np

from gametree.cards import NO_TRUMP
from gametree.errors import InputError, quoted
from gametree.parsing import parse_trump
from gametree.rules import FULL_DECK

TRUMP_ROTATION = ("S", "H", "C", "D", NO_TRUMP)
MAX_HANDS = 200
MAX_CARDS = FULL_DECK // 2

_Entry = TypeVar("_Entry")


def down_and_up(most: int) -> tuple[int, ...]:
    return (*range(most, 0, -1), *range(2, most + 1))


def game_schedule(players: int) -> list[tuple[int, str]]:
    """(cards each, trump) for every hand of a whole game of Cutthroat."""
    return list(zip(down_and_up(FULL_DECK // players), cycle(TRUMP_ROTATION)))


def _items(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple | range | np.ndarray) else [value]


def _run(text: str) -> list[int]:
    """Every size on the way, for "7..1..7"."""
    stops = text.split("..")
    if not all(re.fullmatch("[0-9]{1,2}", stop) and 1 <= int(stop) <= MAX_CARDS for stop in stops):
        raise InputError(
            f"{quoted(text)} is not a hand size. Give numbers from 1 to {MAX_CARDS}, as in "
            '[3, 2, 1], or runs of them, as in "7..1..7".'
        )
    sizes = [int(stops[0])]
    for start, end in pairwise(map(int, stops)):
        step = 1 if end > start else -1
        sizes += range(start + step, end + step, step)
    return sizes


def parse_hand_sizes(value: object) -> tuple[int, ...]:
    sizes: list[int] = []
    for item in _items(value):
        text = str(item) if isinstance(item, Integral | str) else quoted(item)
        text = re.sub(r"\s*(?:\.{2,}|[\u2013\u2026-]|\bto\b)\s*", "..", " ".join(text.split()))
        sizes += (size for piece in re.findall(r"[^\s,;]+", text) for size in _run(piece))
    return _counted(tuple(sizes), "hand_sizes")


def parse_trumps(value: object) -> tuple[str, ...]:
    words = re.sub(
        r"(?i)\b(no|all)\s+trump", r"\1trump", " ".join(str(item) for item in _items(value))
    )
    return _counted(tuple(map(parse_trump, re.findall(r"[^\s,;]+", words))), "trumps")


def _counted(entries: tuple[_Entry, ...], key: str) -> tuple[_Entry, ...]:
    if not 1 <= len(entries) <= MAX_HANDS:
        raise InputError(f"{key} needs from 1 to {MAX_HANDS} entries, not {len(entries):,}.")
    return entries
