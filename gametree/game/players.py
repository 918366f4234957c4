"""The players of a game file: reading their names, and finding one by name."""

import re
from collections.abc import Sequence

from gametree.errors import InputError, as_text, quoted
from gametree.files.names import name_key, plain
from gametree.game.rules import check_players

_LONGEST_NAME = 30
_COMMA = re.compile("[,;\uff0c\u3001]")
_BREAK = re.compile(r"[\n\t]|(?<!\S)(?:and|&|\+)(?!\S)", re.IGNORECASE)
_NO_LETTERS = re.compile("[ -@[-`{-~]+")  # only digits and signs


def _between_breaks(text: str) -> list[str]:
    return [name for name in _BREAK.split(text) if name.strip()] or [""]


def _split(text: str) -> list[str]:
    """From "Ann Lee, Bob and Cy" or "Ann Bob Cy"."""
    text = text.strip().rstrip(",;")
    if _COMMA.search(text):
        return [name for part in _COMMA.split(text) for name in _between_breaks(part)]
    names = _between_breaks(text) if _BREAK.search(text) else text.split()
    has_space = any(len(name.split()) > 1 for name in names)  # as in "Ann Bob and Cy"
    is_mixed = (
        len({not _NO_LETTERS.fullmatch(name.strip()) for name in names}) > 1
    )  # as in "3 players"
    if has_space or is_mixed:
        raise InputError(
            f"It is not clear where each name ends in {quoted(text)}. Give players as a list, "
            'as in ["Ann", "Bob", "Cy"].'
        )
    return names


def read_names(written: object) -> tuple[str, ...]:
    given = _split(written) if isinstance(written, str) else written
    if not (isinstance(given, list) and given[1:] and all(isinstance(n, str) for n in given)):
        raise InputError(f'Give players as 3 or ["Ann", "Bob", "Cy"], not {quoted(written)}.')
    check_players(len(given))
    names = tuple(name.strip() for name in given)
    for place, name in enumerate(names):
        if not name or len(plain(name)) > _LONGEST_NAME:
            raise InputError(f"A name has 1 to {_LONGEST_NAME} characters, not {quoted(name)}.")
        if name_key(name) in map(name_key, names[:place]):
            raise InputError(f"Two players are named {quoted(name)}.")
    return names


def find_player(names: Sequence[str], given: object) -> int:
    """From a name however it is typed, or a place in the list counted from 1."""
    word = name_key(as_text(given))
    for choices in (list(map(name_key, names)), [str(n + 1) for n in range(len(names))]):
        if word in choices:
            return choices.index(word)
    raise InputError(f"There is no player {quoted(given)}. The players are {', '.join(names)}.")
