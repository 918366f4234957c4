"""The errors that users cause, each with a message that is fit to show them."""

from collections.abc import Iterable
from difflib import get_close_matches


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
