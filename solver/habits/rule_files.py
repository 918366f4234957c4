"""Habits written as a TOML file of rules, of which the first that fits applies."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from gametree.errors import InputError, TooLargeError, blaming, quoted, unknown
from gametree.files.names import plain
from gametree.files.rules import plain_keys
from gametree.files.text import file_label, read_toml
from gametree.rules import Rules
from solver.habits.chances import read_chances
from solver.habits.clauses import Clause
from solver.habits.conditions import read_condition
from solver.habits.habit import HabitPolicy, Part, Reading
from solver.habits.named import (
    BID_STYLES,
    PLAY_STYLES,
    SHIFT_NAMES,
    Style,
    bid_style,
    fixed_style,
    play_style,
    refuse_named_suit,
)

MAX_RULES = 500

_WHAT = "habit file"
_ACTIONS = ("bid", "play")


def _read_style(rules: Rules, action: str, value: object) -> Style:
    word = str(value).strip().lower()
    if action == "play":
        if not (style := play_style(word)):
            refuse_named_suit(word, f"one of {', '.join(PLAY_STYLES)}")
            raise unknown("way to play", value, PLAY_STYLES)
    elif re.fullmatch("[0-9]{1,2}", word):
        style = fixed_style(int(word))
    elif not (style := bid_style(rules, word)):
        bids = map(str, range(rules.cards + 1))
        raise unknown("bid", value, [*bids, *BID_STYLES, *SHIFT_NAMES, "from:RANK"])
    return style


def _read_rule(rules: Rules, number: int, table: Mapping[str, Any]) -> tuple[str, Clause]:
    """Its action, which is one of _ACTIONS, and the rest."""
    with blaming(f"Rule {number}"):
        fields = plain_keys(table)
    label = f"Rule {number}" + (f" ({quoted(fields.pop('name'))})" if "name" in fields else "")
    with blaming(label):
        actions = [action for action in _ACTIONS if action in fields]
        if len(actions) != 1:
            raise InputError(
                'A rule needs exactly one of bid = ... and play = "...". Start each with [[rule]].'
            )
        action, given = actions[0], fields.pop(actions[0])
        shares = given.items() if isinstance(given, dict) else [(given, 1)]
        styles = read_chances((_read_style(rules, action, word), share) for word, share in shares)
        conditions = {key: read_condition(action, key, value) for key, value in fields.items()}
    return action, Clause(styles, conditions, label)


def _read_rules(rules: Rules, fields: Mapping[str, Any]) -> dict[str, list[Clause]]:
    """By action."""
    for key in fields:
        if key not in ("name", "rule"):
            raise unknown("key outside any [[rule]]:", key, ["name", "rule"])
    tables = fields.get("rule")
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise InputError("It has no rules. Start each with [[rule]], in double brackets.")
    if len(tables) > MAX_RULES:
        raise TooLargeError(f"It has {len(tables):,} rules, and the limit is {MAX_RULES}.")
    read: dict[str, list[Clause]] = {action: [] for action in _ACTIONS}
    for number, table in enumerate(tables, start=1):
        action, rule = _read_rule(rules, number, table)
        if read[action] and not (earlier := read[action][-1]).conditions:
            raise InputError(
                f"{rule.label} can never apply: {earlier.label} has no conditions, and the first "
                "rule that fits is used."
            )
        read[action].append(rule)
    return read


def read_rule_file(path: str | PathLike[str], reading: Reading) -> HabitPolicy:
    content, culprit = read_toml(path, _WHAT), f"The {file_label(path, _WHAT)}"
    with blaming(culprit):
        fields = plain_keys(content)
        read = _read_rules(reading.rules, fields)
        name = plain(str(fields.get("name", ""))) or plain(Path(path).stem)
    bidding, playing = (
        Part.of(*read[action], culprit=culprit, usual=reading.usual) for action in _ACTIONS
    )
    return HabitPolicy(name, bidding, playing)
