"""Chances as people write them, made exact."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from gametree.errors import InputError, quoted
from gametree.scoring import as_fraction

Choice = TypeVar("Choice")

_ROUNDING = Fraction(1, 10**6)  # a sum this near to 1 is off only by floating-point error
_PLACES = 10**9
_SIMPLE_DENOMINATOR = 1000
_WRITTEN = re.compile(r"(\d{1,9}/0*[1-9]\d{0,8}|\d{1,9}|\d{0,9}\.\d{1,18}) *(%?)", re.ASCII)


@lru_cache(maxsize=4096)
def _from_float(number: float) -> Fraction:
    """1/3 stays a third. Other chances share a denominator, which keeps exact solving quick."""
    exact = as_fraction(number)
    simple = exact.limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if abs(simple - exact) < 1e-12 else Fraction(round(exact * _PLACES), _PLACES)


def read_chance(value: object) -> Fraction:
    """From 0.8, "80%" or "4/5"."""
    if isinstance(value, str) and (written := _WRITTEN.fullmatch(value.strip())):
        chance = Fraction(written[1]) / (100 if written[2] else 1)
    else:
        chance = _from_float(value) if isinstance(value, float) else as_fraction(value)
    if not 0 <= chance <= 1:
        raise InputError(f"{quoted(value)} is not a chance from 0 to 1, or from 0% to 100%.")
    return chance


def percent(chance: Fraction) -> str:
    return f"{float(100 * chance):.6g}%"


def summed(shares: Iterable[tuple[Choice, Fraction]]) -> dict[Choice, Fraction]:
    chances: dict[Choice, Fraction] = {}
    for choice, share in shares:
        chances[choice] = chances[choice] + share if choice in chances else share
    return chances


def read_chances(given: Iterable[tuple[Choice, object]]) -> dict[Choice, Fraction]:
    """Chances that add up to exactly 1, without the choices that are never made."""
    chances = summed((choice, read_chance(value)) for choice, value in given)
    total = sum(chances.values(), Fraction(0))
    if abs(total - 1) > _ROUNDING:
        raise InputError(f"The chances add up to {percent(total)}, not 100%.")
    chances[max(chances, key=chances.__getitem__)] += 1 - total
    return {choice: chance for choice, chance in chances.items() if chance}


def evenly(choices: Sequence[Choice]) -> dict[Choice, Fraction]:
    return dict.fromkeys(choices, _one_in(len(choices)))


@lru_cache
def _one_in(count: int) -> Fraction:
    return Fraction(1, count)
