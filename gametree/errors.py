"""The errors that users cause, each with a message fit to show them, and the usual checks."""

import re
from collections.abc import (
    Callable,
    Collection,
    Hashable,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    Set,
)
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import islice
from numbers import Integral
from typing import Any

MAX_TEXT = 2000  # characters; a whole deck in words takes under 1,000
MAX_ITEMS = 1000  # of a list

# Of difflib's ratio. Two letters swapped in a word of four pass, and words that only rhyme do not.
_LIKENESS = 0.75


class Phrase(str):
    """Words that name a flag, a key or a command, with those that a web page says instead.

    Joining it to other text with `+` keeps both. An f-string keeps only the first.
    """

    on_page: str

    def __new__(cls, text: str, on_page: str = "") -> "Phrase":
        phrase = super().__new__(cls, text)
        phrase.on_page = on_page
        return phrase

    def __add__(self, other: str) -> "Phrase":
        return Phrase(f"{self}{other}", self.on_page + on_page(other))

    def __radd__(self, other: str) -> "Phrase":
        return Phrase(f"{other}{self}", on_page(other) + self.on_page)


def on_page(text: str) -> str:
    return text.on_page if isinstance(text, Phrase) else text


class InputError(ValueError):
    """Bad input: the message names the cause."""

    @property
    def message(self) -> str:
        """As `str` gives it, except that a `Phrase` stays one."""
        return next((it for it in self.args if isinstance(it, Phrase)), str(self))


class TooLargeError(InputError):
    """A job past a stated limit, or past this machine's memory."""


def as_text(value: object, convert: Callable[[object], str] = str) -> str:
    """Even for a value with more digits or more depth than Python will print."""
    try:
        return convert(value)
    except (ValueError, RecursionError):
        return f"<a huge {type(value).__name__}>"


def quoted(value: object) -> str:
    """A user's value inside a message: short, on one line, control characters escaped."""
    text = re.sub(r"\n\s*", " ", as_text(value, repr))
    return text if len(text) <= 60 else f"{text[:56]}...{text[-1]}"


def closest(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` misspells or denies, as no_hook does hook, if there is one."""
    for form in word.lower(), re.sub("^no[-_]", "", word.lower()):
        for choice in get_close_matches(form, choices, n=1, cutoff=_LIKENESS):
            return choice
    return None


def unknown(kind: str, word: object, choices: Iterable[str]) -> InputError:
    """An error for a word outside `choices`, which suggests one if the word is a slip for it."""
    choices = list(choices)
    close = closest(as_text(word), choices)
    hint = f"Did you mean {close!r}? " if close else ""
    return InputError(f"Unknown {kind} {quoted(word)}. {hint}Choose from: {', '.join(choices)}.")


def one_of(kind: str, word: object, choices: Collection[str]) -> str:
    """The choice that `word` spells, in any letter case."""
    if (name := as_text(word).strip().lower()) not in choices:
        raise unknown(kind, word, choices)
    return name


def short_text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise TooLargeError(f"{quoted(text)} is too long: the limit is {MAX_TEXT:,} characters.")
    return text


def in_order(name: str, given: Any) -> list[Any]:
    """The items of any kind of list. Text, or any other lone value, is a list of one."""
    if isinstance(given, Mapping) and given:
        raise InputError(
            f"Give the {name} as a list, in order, not as a table of keys and values: "
            f"{quoted(given)}."
        )
    if isinstance(given, Set) and not isinstance(given, KeysView) and len(given) > 1:
        raise InputError(f"Give the {name} as a list, because a set has no order.")
    try:
        rest = iter([given] if isinstance(given, str | bytes | bytearray) else given)
    except TypeError:
        return [given]
    if len(items := list(islice(rest, MAX_ITEMS + 1))) > MAX_ITEMS:
        raise TooLargeError(f"The list of {name} is too long: the limit is {MAX_ITEMS:,} items.")
    return items


def switch(name: str, value: object) -> bool:
    """A keyword that is on or off. Programs also give those as 1, 0 and None."""
    if not (value is None or (isinstance(value, Hashable) and value in {False, True})):
        raise InputError(f"{name} must be True or False, not {quoted(value)}.")
    return bool(value)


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
        raise type(error)(f"{place}: " * bool(place) + error.message) from error.__cause__
