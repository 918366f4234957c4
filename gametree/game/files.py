"""The file of a game, whether `play` saved it or a person typed it. See docs/files.md."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gametree.cards import spell
from gametree.errors import InputError, blaming, quoted, whole_number
from gametree.files.rules import (
    GAME_KEYS,
    Settings,
    Source,
    checked_table,
    plain_keys,
    sheet_settings,
    unquoted,
    written_settings,
)
from gametree.files.text import MAX_TOML_BYTES, file_label, parse_toml, read_text
from gametree.files.unsolved import cannot_solve
from gametree.game.hand_entries import HAND_KEYS, Expected, blank_hand, read_hand
from gametree.game.plans import Plan, planned_sizes
from gametree.game.players import find_player, read_names
from gametree.game.problems import SheetProblem, hand_fault
from gametree.game.records import GameRecord, HandRecord, PlaySettings
from gametree.game.rules import HouseRules
from gametree.game.score_sheets import SheetTable, sheet_table
from gametree.objective import parse_objective
from gametree.payers import plain
from gametree.schedule import MAX_HANDS

FORMAT, VERSION = "cutthroat-game", 2
_FILE = "game file"
_KEYS = ("format", "version", "you", "rules", "objective", "bots", "play", "hand", *GAME_KEYS)
_FIRST_VERSION_KEYS = {
    "players", "cards", "trump", "suits", "ranks", "turned", "hook", "free_lead", "scoring",
    "hand_sizes", "trumps",
}  # fmt: skip
_TOML_LINE = re.compile(r"^[ \t]*(?:\[\[|(?!sep=)[\w-]+[ \t]*=)", re.MULTILINE)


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


def _hands(
    entries: Sequence[Any], house: HouseRules, names: Sequence[str], you: int | None, dealer: int
) -> list[HandRecord]:
    hands: list[HandRecord] = []
    for number, entry in enumerate(entries):
        sizes = planned_sizes(house, [hand.history.rules.cards for hand in hands])
        usual = Expected(*Plan(sizes, house.trumps).hand(number), dealer)
        hands.append(read_hand(entry, house, names, you, usual))
        dealer = (hands[-1].dealer + 1) % house.players
    return hands


def game_from_table(
    written: Mapping[str, Any],
    folder: str = "",
    overrides: Settings | None = None,
    first_dealer: object = None,
) -> GameRecord:
    """From the keys of a game file. Faults in a hand are kept, for `problems` to name."""
    _check_version(plain_keys(written))
    table = checked_table(written, _KEYS)
    own = {key: table[key] for key in GAME_KEYS if key in table}
    names: tuple[str, ...] = ()
    if "players" in own and not isinstance(unquoted(own["players"]), int):
        names = read_names(own["players"])
        own["players"] = len(names)
    source = _rules_source(table.get("rules"), folder)
    house = HouseRules(settings := sheet_settings(source, written_settings(own), overrides))
    names = names or tuple(f"Player {player + 1}" for player in range(house.players))
    if len(names) != house.players:
        raise InputError(
            f"It has {len(names)} players, but the rules given are for {house.players}."
        )
    you = find_player(names, table["you"]) if "you" in table else None
    entries = table.get("hand", [])
    if len(entries := entries if isinstance(entries, list) else [entries]) > MAX_HANDS:
        raise InputError(f"A game has from 1 to {MAX_HANDS} hands, not {len(entries):,}.")
    dealer = house.players - 1 if first_dealer is None else find_player(names, first_dealer)
    hands = _hands(entries or [{}] * (first_dealer is not None), house, names, you, dealer)
    objective = parse_objective(table.get("objective", "points")).name
    play = _play_settings(table["play"]) if "play" in table else None
    bots = _bots(table.get("bots", {}), names)
    return GameRecord(names, settings, tuple(hands), you, objective, bots, play)


def in_game_file(path: Source) -> str:
    return f"In the {file_label(path, _FILE)}"


def _is_toml(path: Source, text: str) -> bool:
    suffix = os.path.splitext(path)[1].lower()
    return suffix == ".toml" or (suffix not in (".csv", ".tsv") and bool(_TOML_LINE.search(text)))


def read_score_sheet(
    path: Source, overrides: Settings | None = None, first_dealer: object = None
) -> GameRecord:
    """Any game in TOML or CSV, whatever its rules, and with any faulty hands left in.

    `problems` names those hands. `overrides` are keys of a rules file.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Give the name of a game file, not {quoted(path)}.")
    return parse_score_sheet(read_game_text(path), path, overrides, first_dealer)


def read_game_text(path: Source) -> str:
    return read_text(path, _FILE, MAX_TOML_BYTES)


def parse_score_sheet(
    text: str,
    path: Source,
    overrides: Settings | None = None,
    first_dealer: object = None,
    check_source: Callable[[object], None] = lambda _: None,
) -> GameRecord:
    """`check_source` may refuse the rules file that the text names, before it is looked for."""
    folder = os.path.dirname(os.path.expanduser(path))
    written = parse_toml(text, file_label(path, _FILE)) if _is_toml(path, text) else None
    with blaming(in_game_file(path)):
        sheet = sheet_table(text, first_dealer) if written is None else SheetTable(written, [], [])
        if (source := plain_keys(sheet.table).get("rules")) is not None:
            check_source(source)
        game = game_from_table(sheet.table, folder, overrides, first_dealer)
    rows = dict(enumerate(sheet.rows))
    hands = tuple(replace(hand, row=rows.get(place)) for place, hand in enumerate(game.hands))
    return replace(game, hands=hands, notes=tuple(sheet.notes))


def read_game(path: Source) -> GameRecord:
    return sound_game(read_score_sheet(path), path)


def sound_game(game: GameRecord, path: Source | GameRecord) -> GameRecord:
    """The game, if the solvers can take it. Otherwise it is refused at its first fault."""
    with blaming("" if isinstance(path, GameRecord) else in_game_file(path)):
        if not game.hands:
            raise InputError("It has no hands. Start each with a line that reads [[hand]].")
        if game.unsolved:
            raise cannot_solve(game.unsolved)
        for number, hand in enumerate(game.hands, start=1):
            if fault := hand_fault(hand, game.names):
                raise InputError(SheetProblem(number, hand.row, fault, is_scored=False).message)
    return game


def next_hand(game: GameRecord) -> HandRecord | None:
    """The one after those played, as far as it has gone. It is None once the game is over."""
    if game.is_over:
        return None
    number = game.hands_played
    return game.hands[number] if number < len(game.hands) else following_hand(game)


def following_hand(game: GameRecord) -> HandRecord:
    """The one that would be dealt after all those in the record."""
    dealer = (game.hands[-1].dealer + 1 if game.hands else -1) % len(game.names)
    return blank_hand(game.house, Expected(*game.plan.hand(len(game.hands)), dealer))


def hand_table(hand: HandRecord, game: GameRecord) -> dict[str, object]:
    history, rules = hand.history, hand.history.rules
    dealt = {game.names[hand.seating[seat]]: spell(cards) for seat, cards in hand.dealt.items()}
    is_only_yours = game.you is not None and [*dealt] == [game.names[game.you]]
    starts = range(0, len(history.played), rules.players)
    tricks = hand.counts or [spell(history.played[at : at + rules.players]) for at in starts]
    values = (
        rules.cards, rules.trump, rules.turned, game.names[hand.dealer],
        "".join(dealt.values()) if is_only_yours else dealt,
        " ".join(map(str, history.bids)), tricks, hand.unread,
    )  # fmt: skip
    table: dict[str, object] = {k: v for k, v in zip(HAND_KEYS, values, strict=True) if v}
    if "tricks" in hand.unknown:
        table["tricks"] = "?"
    if "cards" in hand.unknown:
        del table["cards"]
    if "trump" in hand.unknown:
        table["trump"] = "choice"
        if game.house.trumps == (None,):
            del table["trump"]
    if "turned" in hand.unknown:
        table["turned"] = True
    if table.get("turned", False) is (usual := game.house.turned_for(rules.cards, rules.trump)):
        table.pop("turned", None)
    elif usual:
        table.setdefault("turned", False)
    return table


def _written(key: str, value: Any) -> Any:
    if key == "scoring" and callable(value):
        raise InputError("A scoring that is a function cannot be saved. Give it as a formula.")
    if key == "scoring" and not isinstance(value, str):
        return [list(map(plain, row)) for row in value]
    return False if value is None else value  # TOML has no null


def _version(game: GameRecord) -> int:
    """The oldest that can hold the game."""
    is_plain = game.hands and not any(hand.unknown or hand.unread for hand in game.hands)
    return 1 if is_plain and game.settings.keys() <= _FIRST_VERSION_KEYS else VERSION


def game_text(game: GameRecord) -> str:
    """A file that `read_score_sheet` reads back as the same record."""
    import tomlkit  # slow to load

    table: dict[str, Any] = {"format": FORMAT, "version": _version(game), "players": game.names}
    table |= {} if game.you is None else {"you": game.names[game.you]}
    table["objective"] = game.objective
    for key, value in game.settings.items():
        table.setdefault(key, _written(key, value))
    table |= {"bots": {game.names[p]: bot for p, bot in game.bots.items()}} if game.bots else {}
    table |= {"play": game.play._asdict()} if game.play else {}
    table |= {"hand": [hand_table(hand, game) for hand in game.hands]} if game.hands else {}
    return tomlkit.dumps(table)
