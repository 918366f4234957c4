"""The errors that users cause, each with a message fit to show them, and the usual checks."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from numbers import Integral


class InputError(ValueError):
    """Bad input: the message names the cause."""


class TooLargeError(InputError):
    """A job past a stated limit, or past this machine's memory."""


def quoted(value: object) -> str:
    """A user's value inside a message: short, on one line, control characters escaped."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}...{text[-1]}"


def unknown(kind: str, word: object, choices: Iterable[str]) -> InputError:
    """An error for a word outside `choices`, suggesting the nearest."""
    choices = list(choices)
    close = get_close_matches(str(word).lower(), choices, n=1)
    hint = f"Did you mean {close[0]!r}? " if close else ""
    return InputError(f"Unknown {kind} {quoted(word)}. {hint}Choose from: {', '.join(choices)}.")


def one_of(kind: str, word: object, choices: Collection[str]) -> str:
    """The choice that `word` spells, in any letter case."""
    if (name := str(word).strip().lower()) not in choices:
        raise unknown(kind, word, choices)
    return name


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(
            f"{name} must be a whole number from {low} to {high:,}, not {quoted(value)}."
        )
    return int(value)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Says where bad input was found, unless `place` is empty."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}" if place else str(error)) from error.__cause__
