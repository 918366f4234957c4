"""The players of a game file: reading their names, and finding one by name."""

import re
from collections.abc import Sequence

from gametree.errors import InputError, as_text, quoted
from gametree.files.names import name_key, plain
from gametree.game.rules import check_players

_LONGEST_NAME = 30
_COMMA = re.compile("[,;\uff0c\u3001]")
_AND = re.compile(r"(?<!\S)(?:and|&|\+)(?!\S)", re.IGNORECASE)
_BREAK = re.compile(rf"[\n\t]|{_AND.pattern}", re.IGNORECASE)
_NO_LETTERS = re.compile("[ -@[-`{-~]+")  # only digits and signs


def _between(breaks: re.Pattern[str], text: str) -> list[str]:
    return [name for name in breaks.split(text) if name.strip()] or [""]


def _split(text: str) -> list[str]:
    """From "Ann Lee, Bob and Cy" or "Ann Bob Cy"."""
    parts = _COMMA.split(text := text.strip().rstrip(",;"))
    if len(parts) > 1:
        names = [name for part in parts for name in _between(_BREAK, part)]
        is_unclear = any(_between(_AND, part)[1:] for part in parts[:-1])  # "Mum and Dad, Cy"
    else:
        names = _between(_BREAK, text) if _BREAK.search(text) else text.split()
        has_space = any(len(name.split()) > 1 for name in names)  # "Ann Bob and Cy"
        kinds = {not _NO_LETTERS.fullmatch(name.strip()) for name in names}  # "3 players"
        is_unclear = has_space or len(kinds) > 1
    if is_unclear:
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
