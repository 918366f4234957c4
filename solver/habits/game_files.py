"""Saved games and score sheets, as the files that a habit is learned from."""

import glob
import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from typing import Any

from gametree.errors import InputError, TooLargeError, blaming, quoted
from gametree.files.names import name_key
from gametree.files.rules import plain_keys
from gametree.files.score_columns import has_score_header
from gametree.files.text import read_text, read_toml
from gametree.game.files import in_game_file, read_score_sheet
from gametree.game.players import find_player
from gametree.game.records import GameRecord
from gametree.rules import Rules
from solver.habits.evidence import Evidence, check_learnable, evidence_in
from solver.habits.observations import MAX_BYTES, has_hands_header

MAX_GAMES = 200

_WILDCARD = re.compile(r"[*?]")
_BIDDING_KEYS = ("hook", "hook_from", "bidding", "forehead")


def matching_files(pattern: str | PathLike[str]) -> list[str]:
    """A `*` or a `?` picks several files, in the order of their names and numbers."""
    text = os.path.expanduser(pattern)
    if not _WILDCARD.search(text) or os.path.exists(text):
        return [os.fspath(pattern)]
    found = glob.glob(text.replace("[", "[[]"))
    if not found:
        raise InputError(f"No file matches {quoted(os.fspath(pattern))}.")
    if len(found) > MAX_GAMES:
        raise TooLargeError(
            f"{len(found):,} files match {quoted(text)}, and the limit is {MAX_GAMES}."
        )
    return sorted(found, key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(20), path))


def distinct_games(given: object) -> list[str | GameRecord]:
    """From a record, a path or a pattern, or a list of those. A repeat would pass for evidence."""
    games: list[str | GameRecord] = []
    for each in given if isinstance(given, list | tuple) else [given]:
        if not isinstance(each, str | PathLike | GameRecord):
            raise InputError(f"Give the name of a game file, not {quoted(each)}.")
        games += [each] if isinstance(each, GameRecord) else matching_files(each)
    if not games:
        raise InputError("Give at least one game to learn from.")
    paths = Counter(os.path.realpath(each) for each in games if isinstance(each, str))
    for path in (path for path, count in paths.items() if count > 1):
        raise InputError(f"The file {path!r} is given twice.")
    return games


def _is_toml(path: str | PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".toml")


def holds_games(path: str | PathLike[str]) -> bool:
    """Rather than a habit's rules or a list of hands, whose readers name a file's faults."""
    if matching_files(path) != [os.fspath(path)]:
        return True
    with suppress(InputError):
        if _is_toml(path):
            return bool(plain_keys(read_toml(path, "file")).keys() & {"hand", "players"})
        text = read_text(path, "file", MAX_BYTES)
        return has_score_header(text) and not has_hands_header(text)
    return False


@lru_cache(maxsize=16)  # a game reads its habits again for every hand
def _read(
    files: tuple[tuple[str, int], ...], shared: tuple[tuple[str, Any], ...]
) -> tuple[Sequence[Evidence], str | None]:
    """Each player's bids, and whom every file names as `you`. `files` have their texts' hashes."""
    games = []
    for path, _ in files:
        games.append(read_score_sheet(path, None if _is_toml(path) else dict(shared)))
        with blaming(in_game_file(path)):
            check_learnable(games[-1])
    own = {None if game.you is None else name_key(game.names[game.you]) for game in games}
    notes = tuple(dict.fromkeys(note for game in games for note in game.notes))
    found = [each._replace(notes=notes) for each in evidence_in(games)]
    return found, own.pop() if len(own) == 1 else None


def player_in(found: Sequence[Evidence], player: object) -> Evidence:
    return found[find_player([each.name for each in found], player)]


def evidence_from_files(pattern: str | PathLike[str], player: str | None, rules: Rules) -> Evidence:
    """A CSV sheet states no rules, so it is taken to share the rules of bidding in use."""
    paths = matching_files(pattern)
    files = tuple((path, hash(read_text(path, "game file", MAX_BYTES))) for path in paths)
    found, you = _read(files, tuple((key, getattr(rules, key)) for key in _BIDDING_KEYS))
    with blaming(in_game_file(pattern)):
        if not (player or you):
            raise InputError(
                f"The players are {', '.join(each.name for each in found)}. Pick one after a "
                f"colon, as in {os.path.basename(pattern)}:{found[0].name}."
            )
        return player_in(found, player or you)
