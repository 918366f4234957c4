"""House rules from a TOML file or a preset, and the settings that override them."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from gametree.cards import ACE, NO_TRUMP, SUIT_NAMES, Card, trump_name
from gametree.errors import InputError, Phrase, blaming, quoted, unknown, whole_number
from gametree.files.text import file_label, read_toml
from gametree.files.unsolved import UNSOLVED, solvable, with_plain_unsolved
from gametree.parsing import parse_card, parse_trump
from gametree.rules import Rules, trump_conflict
from gametree.schedule import MAX_HANDS, parse_hand_sizes, parse_target, parse_trumps

Settings = dict[str, Any]  # arguments of `Rules`, except that `turned` may be True: some card
Source = str | os.PathLike[str]

KEYS = tuple(field.name for field in fields(Rules) if field.init)
# A whole game's keys, each with the key of one hand that displaces it when given as a flag.
SCHEDULE_KEYS = {"hand_sizes": "cards", "trumps": "trump"}
ENDING_KEYS = ("play_to", "max_hands")
GAME_KEYS = (*KEYS, *SCHEDULE_KEYS, *ENDING_KEYS, *UNSOLVED)
PRESETS: Mapping[str, Settings] = {
    "cutthroat": {},
    "oh-hell": {"turned": True, "hook": True, "free_lead": True, "scoring": "tricks-plus-10"},
    "contract-whist": {"free_lead": True, "scoring": "contract-whist"},
    "wizard": {
        "wizards": True, "turned": True, "hook": False, "free_lead": True, "scoring": "wizard",
    },
}  # fmt: skip
_FILE = "rules file"


def _with_known_keys(table: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    for key in table:
        if key not in keys:
            raise unknown("key", key, keys)
    return dict(table)


def _checked(settings: Mapping[str, Any], keys: tuple[str, ...] = GAME_KEYS) -> Settings:
    """One source's settings, with its trump and turned card in their plain forms."""
    checked = with_plain_unsolved(_with_known_keys(settings, keys))
    if (target := checked.pop("play_to", None)) is not None:
        checked["play_to"] = parse_target(target)
    if "max_hands" in checked:
        checked["max_hands"] = whole_number("max_hands", checked["max_hands"], 1, MAX_HANDS)
    if "hand_sizes" in checked:
        checked["hand_sizes"] = parse_hand_sizes(checked["hand_sizes"])
    if "trumps" in checked:
        checked["trumps"] = parse_trumps(checked["trumps"])
    if "trump" in checked:
        checked["trump"] = parse_trump(checked["trump"])
    turned = checked.get("turned")
    if turned is False or (isinstance(turned, str) and turned.strip().lower() == "none"):
        checked["turned"] = None
    elif turned is True and checked.get("trump", Rules.trump) not in SUIT_NAMES:
        raise InputError(
            f"A turned card makes its suit trump, but {trump_name(checked['trump'])} was asked for."
        )
    elif turned is not None and turned is not True:
        card = parse_card(turned)
        if checked.setdefault("trump", card.suit) != card.suit:
            raise trump_conflict(card, checked["trump"])
        if "trumps" in checked:
            raise InputError(f"The turned card {card} fixes trump, so trumps cannot rotate.")
        checked["turned"] = str(card)
    return checked


def unquoted(value: object) -> object:
    """A number, true or false that was typed in quotes, as what it says."""
    if isinstance(value, list):
        return [unquoted(item) for item in value]
    word = value.strip().lower() if isinstance(value, str) else ""
    if re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]+)?", word):
        return float(word) if "." in word else int(word)
    return {"true": True, "false": False}.get(word, value)


def plain_keys(written: Mapping[str, Any]) -> dict[str, Any]:
    """Keys may be typed in any case, and with spaces, or dashes as the flags are."""
    table: dict[str, Any] = {}
    for spelling, value in written.items():
        key = re.sub(r"[\s-]+", "_", spelling.strip().lower())
        if key in table:
            raise InputError(f"The key {quoted(key)} is given twice.")
        table[key] = value
    return table


def checked_table(written: object, keys: Sequence[str]) -> dict[str, Any]:
    if not isinstance(written, Mapping):
        raise InputError(f"Expected a table with keys such as {keys[0]}, not {quoted(written)}.")
    return _with_known_keys(plain_keys(written), keys)


def written_settings(written: Mapping[str, Any]) -> Settings:
    """The settings in a table of a TOML file."""
    settings = _checked(
        {
            key: value if key == "scoring" and isinstance(value, str) else unquoted(value)
            for key, value in plain_keys(written).items()
        }
    )
    for key in settings.keys() & set(KEYS) - {"trump", "turned"}:
        # Alone, so that a fault is laid at the file's door even if a flag overrides it.
        Rules(**{"players": 2, key: settings[key]})
    return settings


def preset_named(text: str) -> str | None:
    letters = re.sub(r"[\s_-]", "", text.lower())
    return next((name for name in PRESETS if letters == name.replace("-", "")), None)


def _read(source: Source) -> Settings:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Give a rules file or a preset's name, not {quoted(source)}.")
    if isinstance(source, str):
        if name := preset_named(source):
            return dict(PRESETS[name])
        if not re.search(r"[./\\]", source) and not os.path.exists(source):
            raise unknown("rules preset", source, [*PRESETS, "a .toml file"])
    written = read_toml(source, _FILE)
    with blaming(f"In the {file_label(source, _FILE)}"):
        return written_settings(written)


def _merged(source: Source | None, overrides: Mapping[str, Any]) -> Settings:
    return _overridden({} if source is None else _read(source), overrides)


def _overridden(settings: Settings, overrides: Mapping[str, Any]) -> Settings:
    """A new trump displaces a card of another."""
    settings, overrides = dict(settings), _checked(overrides)
    for key, single in SCHEDULE_KEYS.items():
        if single in overrides:
            settings.pop(key, None)
    if "trumps" in overrides and isinstance(settings.get("turned"), str):
        settings["turned"] = None
    trump, turned = overrides.get("trump", settings.get("trump")), settings.get("turned")
    has_no_suit = trump is not None and trump not in SUIT_NAMES
    if has_no_suit or (isinstance(turned, str) and parse_card(turned).suit != trump):
        settings["turned"] = None
    return _checked(settings | overrides)


def sheet_settings(
    source: Source | None, overrides: Mapping[str, Any], on_top: Mapping[str, Any] | None = None
) -> Settings:
    """Those of a whole game, which may have rules that cannot be solved. `on_top` overrides all.

    Its schedule leaves no use for the keys of one hand.
    """
    settings = _overridden(_merged(source, overrides), on_top or {})
    unused = {single for key, single in SCHEDULE_KEYS.items() if key in settings}
    return {key: value for key, value in settings.items() if key not in unused}


def game_settings(source: Source | None, overrides: Mapping[str, Any]) -> Settings:
    """Those of a whole game that is to be played."""
    return solvable(sheet_settings(source, overrides))


def combined_settings(source: Source | None, overrides: Mapping[str, Any]) -> Settings:
    """The settings of one hand, which has no use for a file's schedule."""
    settings = solvable(_merged(source, _checked(overrides, (*KEYS, *UNSOLVED))))
    return {key: value for key, value in settings.items() if key in KEYS}


def as_dealt(settings: Settings) -> Settings:
    """Those of one hand. If it deals the whole deck, no card is turned up and there is no trump."""
    if settings.get("turned") is not True:
        return settings
    unturned: Settings = settings | {"turned": None}
    rules = Rules(**unturned)
    is_all_dealt = rules.players * rules.cards == len(rules.deck)
    return unturned | {"trump": NO_TRUMP} if is_all_dealt else settings


def with_stand_in(settings: Settings) -> Settings:
    """Turns up the ace of trump where the rules turn up some card.

    Ranks are compared only within a suit, so every turned card leaves the same game but for the
    names of the trumps. The ace is the one rank that every small deck has.
    """
    if settings.get("turned") is not True:
        return settings
    return settings | {"turned": str(Card(ACE, settings.get("trump", Rules.trump)))}


def no_players(example: str = "players=4") -> InputError:
    return InputError("Say how many players there are" + Phrase(f", as in {example}") + ".")


def no_turned_card(example: str = "--turned 7S") -> InputError:
    return InputError("These rules turn up a card. " + say_which(example))


def say_which(example: str, request: str = "Say which") -> Phrase:
    """Asks for a hand's trump or turned card."""
    return Phrase(f"{request}, as in {example}.", "Enter it under Setup.")


def load_rules(source: Source, **overrides: Any) -> Rules:
    """The rules in a TOML file, or a preset such as "cutthroat" or "oh-hell".

    `overrides` are arguments of `Rules`. Where the source turns up a card without saying which,
    as "oh-hell" does, the ace of trump stands in: to ask about a real hand, give `turned`.
    """
    settings = combined_settings(source, overrides)
    if "players" not in settings:
        raise no_players()
    return Rules(**with_stand_in(as_dealt(settings)))
