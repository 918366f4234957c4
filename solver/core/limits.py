"""Checks of the settings that many questions share."""

from numbers import Integral, Real
from typing import Any, cast

from gametree.errors import InputError, quoted
from gametree.rules import Rules

MAX_SEED = 2**64 - 1
MAX_EFFORT = 1000


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"Give the rules as Rules(players=4), not {quoted(rules)}.")


def check_seed(seed: object) -> int:
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to 2^64 - 1, not {quoted(seed)}.")
    return int(seed)


def _is_positive(value: object, most: float) -> bool:
    return (
        not isinstance(value, bool) and isinstance(value, Real) and 0 < cast(float, value) <= most
    )


def check_effort(effort: Any) -> float:
    if not _is_positive(effort, MAX_EFFORT):
        raise InputError(
            f"The effort must be a number above 0 and at most {MAX_EFFORT}, not {quoted(effort)}."
        )
    return float(effort)


def positive_number(name: str, value: Any) -> float:
    if not _is_positive(value, 1e300):
        raise InputError(f"The {name} must be a positive number, not {quoted(value)}.")
    return float(value)
