"""The file of a game, whether `play` saved it or a person typed it. See docs/files.md."""

import os
from collections.abc import Mapping
from typing import Any

from gametree.cards import spell
from gametree.errors import InputError, blaming, quoted, whole_number
from gametree.files.rules import (
    GAME_KEYS,
    Source,
    checked_table,
    game_settings,
    plain_keys,
    unquoted,
    written_settings,
)
from gametree.files.text import file_label, read_toml
from gametree.game.hand_entries import HAND_KEYS, read_hand
from gametree.game.players import find_player, read_names
from gametree.game.records import GameRecord, HandRecord, PlaySettings
from gametree.game.rules import HouseRules
from gametree.objective import parse_objective
from gametree.schedule import MAX_HANDS

FORMAT, VERSION = "cutthroat-game", 1
_FILE = "game file"
_KEYS = ("format", "version", "you", "rules", "objective", "bots", "play", "hand", *GAME_KEYS)


def _check_version(table: Mapping[str, Any]) -> None:
    if str(table.get("format", FORMAT)).strip().lower() != FORMAT:
        raise InputError(f"Its format is {quoted(table['format'])}, not {FORMAT!r}.")
    version = whole_number("The version", unquoted(table.get("version", VERSION)), 1, 10**9)
    if version > VERSION:
        raise InputError(
            f"It has version {version}, and this release reads up to version {VERSION}. Upgrade "
            "cutthroat-solver."
        )


def _rules_source(written: Any, folder: str) -> Any:
    """A rules file is looked for beside the game's."""
    beside = os.path.join(folder, written) if isinstance(written, str) else ""
    return beside if os.path.isfile(beside) else written


def _bots(written: object, names: tuple[str, ...]) -> dict[int, str]:
    if not isinstance(written, Mapping) or not all(isinstance(b, str) for b in written.values()):
        raise InputError(f'Give bots by name, as in bots."{names[-1]}" = "trump+greedy".')
    bots: dict[int, str] = {}
    for name, bot in written.items():
        if bots.setdefault(player := find_player(names, name), bot) != bot:
            raise InputError(f"{names[player]} is given two bots.")
    return bots


def _play_settings(written: object) -> PlaySettings:
    table = checked_table(written, PlaySettings._fields)
    defaults = {"seed": None, "effort": 1.0, "hide_habits": False}
    settings: dict[str, Any] = {key: unquoted(value) for key, value in (defaults | table).items()}
    if not isinstance(settings["hide_habits"], bool):
        raise InputError(f"hide_habits is true or false, not {quoted(settings['hide_habits'])}.")
    return PlaySettings(**settings)


def _record(written: Mapping[str, Any], folder: str) -> GameRecord:
    _check_version(plain_keys(written))
    if "hand" not in plain_keys(written):
        raise InputError("It has no hands. Start each with a line that reads [[hand]].")
    table = checked_table(written, _KEYS)
    own = {key: table[key] for key in GAME_KEYS if key in table}
    names: tuple[str, ...] = ()
    if "players" in own and not isinstance(unquoted(own["players"]), int):
        names = read_names(own["players"])
        own["players"] = len(names)
    settings = game_settings(_rules_source(table.get("rules"), folder), written_settings(own))
    house = HouseRules(settings)
    names = names or tuple(f"Player {player + 1}" for player in range(house.players))
    you = find_player(names, table["you"]) if "you" in table else None
    entries = table["hand"] if isinstance(table["hand"], list) else [table["hand"]]
    if not 1 <= len(entries) <= MAX_HANDS:
        raise InputError(f"A game has from 1 to {MAX_HANDS} hands, not {len(entries):,}.")
    hands: list[HandRecord] = []
    for number, entry in enumerate(entries):
        dealer = (hands[-1].dealer + 1 if hands else -1) % house.players
        with blaming(f"Hand {number + 1}"):
            hands.append(read_hand(entry, house, names, you, number, dealer))
    objective = parse_objective(table.get("objective", "points")).name
    play = _play_settings(table["play"]) if "play" in table else None
    bots = _bots(table.get("bots", {}), names)
    return GameRecord(names, settings, tuple(hands), you, objective, bots, play)


def in_game_file(path: Source) -> str:
    return f"In the {file_label(path, _FILE)}"


def read_game(path: Source) -> GameRecord:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Give the name of a game file, not {quoted(path)}.")
    written = read_toml(path, _FILE)
    with blaming(in_game_file(path)):
        return _record(written, os.path.dirname(os.path.expanduser(path)))


def _hand_table(hand: HandRecord, game: GameRecord) -> dict[str, object]:
    history, rules = hand.history, hand.history.rules
    own = () if game.you is None else hand.dealt.get(hand.seating.index(game.you), ())
    bids = " ".join(map(str, history.bids))
    starts = range(0, len(history.played), rules.players)
    tricks = [spell(history.played[start : start + rules.players]) for start in starts]
    dealer = game.names[hand.dealer]
    values = (rules.cards, rules.trump, rules.turned, dealer, spell(own), bids, tricks)
    return {key: value for key, value in zip(HAND_KEYS, values, strict=True) if value}


def game_text(game: GameRecord) -> str:
    """The file of a game against the bots, whose cards it gives only through the seed."""
    import tomlkit  # slow to load

    assert game.you is not None and game.play is not None
    table = {"format": FORMAT, "version": VERSION, "players": game.names}
    table |= {"you": game.names[game.you], "objective": game.objective}
    for key, value in game.settings.items():
        if value is not None:  # TOML has no null
            table.setdefault(key, value)
    table["bots"] = {game.names[player]: bot for player, bot in game.bots.items()}
    table["play"] = game.play._asdict()
    table["hand"] = [_hand_table(hand, game) for hand in game.hands]
    return tomlkit.dumps(table)
