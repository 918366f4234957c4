"""Habits written as a TOML file of rules, of which the first that fits applies."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from gametree.errors import InputError, TooLargeError, blaming, quoted, unknown
from gametree.files.sheets import plain
from gametree.files.text import file_label, read_toml
from gametree.rules import Bids, Rules
from solver.habits.bid_tables import BidTable, Mix, obeying_hook, tabulate_bids
from solver.habits.chances import evenly, read_chances, summed
from solver.habits.clauses import Clause, Part
from solver.habits.conditions import OF_EARLIER_BIDS, Condition, read_condition
from solver.habits.drafts import Draft, Setting
from solver.habits.named import BID_STYLES, PLAY_STYLES, cut_off, refuse_named_suit
from solver.habits.play_tables import PlayTable, PlayTabulator
from solver.habits.turns import BidTurn, Turn

MAX_RULES = 500

_WHAT = "habit file"
_ACTIONS = ("bid", "play")

_Style = Callable[[Any], Sequence[Any]]  # from a turn to the actions that it splits evenly among


class _Rule(NamedTuple):
    label: str
    action: str  # one of _ACTIONS
    conditions: Mapping[str, Condition]
    styles: Mapping[_Style, Fraction]
    clause: Clause

    def chances(self, turn: Turn) -> dict[Any, Fraction]:
        if len(self.styles) == 1:
            return evenly(next(iter(self.styles))(turn))
        return summed(
            (action, share * chance)
            for style, share in self.styles.items()
            for action, chance in evenly(style(turn)).items()
        )


def _plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """Letter case, spaces and hyphens in keys do not matter."""
    fields = {}
    for key, value in table.items():
        word = re.sub(r"[\s-]+", "_", key.strip().lower())
        if word in fields:
            raise InputError(f"{quoted(word)} is given twice.")
        fields[word] = value
    return fields


def _read_style(rules: Rules, action: str, value: object) -> _Style:
    word = str(value).strip().lower()
    if action == "play":
        if word not in PLAY_STYLES:
            refuse_named_suit(word, f"one of {', '.join(PLAY_STYLES)}")
            raise unknown("way to play", value, PLAY_STYLES)
        return PLAY_STYLES[word]
    if re.fullmatch("[0-9]{1,2}", word):
        return lambda turn: [int(word)]
    if found := cut_off(rules, word):
        return found[1]
    if word not in BID_STYLES:
        raise unknown("bid", value, [*map(str, range(rules.cards + 1)), *BID_STYLES, "from:RANK"])
    return BID_STYLES[word]


def _read_rule(rules: Rules, number: int, table: Mapping[str, Any]) -> _Rule:
    with blaming(f"Rule {number}"):
        fields = _plain_keys(table)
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
    named = read_chances((str(word).strip().lower(), share) for word, share in shares)
    return _Rule(label, action, conditions, styles, Clause(named, conditions))


def _read_rules(rules: Rules, fields: Mapping[str, Any]) -> list[_Rule]:
    for key in fields:
        if key not in ("name", "rule"):
            raise unknown("key outside any [[rule]]:", key, ["name", "rule"])
    tables = fields.get("rule")
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise InputError("It has no rules. Start each with [[rule]], in double brackets.")
    if len(tables) > MAX_RULES:
        raise TooLargeError(f"It has {len(tables):,} rules, and the limit is {MAX_RULES}.")
    read: list[_Rule] = []
    for number, table in enumerate(tables, start=1):
        rule = _read_rule(rules, number, table)
        for earlier in read:
            if earlier.action == rule.action and not earlier.conditions:
                raise InputError(
                    f"{rule.label} can never apply: {earlier.label} has no conditions, and the "
                    "first rule that fits is used."
                )
        read.append(rule)
    return read


def _first_fit(candidates: Sequence[_Rule], turn: Turn) -> _Rule:
    for rule in candidates:
        if all(holds(turn) for holds in rule.conditions.values()):
            return rule
    raise InputError(
        f"No rule says what to {candidates[0].action} for {turn}. End with a rule that has no "
        "conditions."
    )


def _bid(bidding: Sequence[_Rule], turn: BidTurn) -> Mix:
    rule = _first_fit(bidding, turn)
    with blaming(rule.label):
        return obeying_hook(turn, rule.chances(turn))


def _bid_table(bidding: Sequence[_Rule], setting: Setting) -> BidTable:
    rules, seat, _ = setting
    on_bids = [
        holds
        for rule in bidding
        for key, holds in rule.conditions.items()
        if key in OF_EARLIER_BIDS
    ]

    def noticed(bids: Bids) -> tuple[bool, ...]:
        turn = BidTurn(rules, seat + 1, (), bids)
        return tuple(holds(turn) for holds in on_bids)

    return tabulate_bids(rules, seat, partial(_bid, bidding), noticed)


def read_rule_file(path: str | PathLike[str], setting: Setting) -> Draft:
    content, culprit = read_toml(path, _WHAT), f"The {file_label(path, _WHAT)}"
    with blaming(culprit):
        fields = _plain_keys(content)
        read = _read_rules(setting.rules, fields)
        bidding, playing = ([r for r in read if r.action == action] for action in _ACTIONS)

    @cache
    def bids() -> BidTable:
        with blaming(culprit):
            return _bid_table(bidding, setting)

    def ask(turn: Turn) -> dict[Any, Fraction]:
        with blaming(culprit):
            if isinstance(turn, BidTurn):
                return dict(enumerate(_bid(bidding, turn)))
            return _first_fit(playing, turn).chances(turn)

    def play() -> PlayTable:
        with blaming(culprit):
            return PlayTabulator(setting.rules, setting.seat).symmetric(
                lambda turn: _first_fit(playing, turn).chances(turn),
                notices_bid=any("own_bid" in rule.conditions for rule in playing),
            )

    name = plain(str(fields.get("name", ""))) or plain(Path(path).stem)
    if bidding and setting.equilibrium:
        bids()
    bid_parts, play_parts = (
        (Part(tuple(rule.clause for rule in group), ask),) if group else ()
        for group in (bidding, playing)
    )
    return Draft(
        name, bids if bidding else None, play if playing else None, (), bid_parts, play_parts
    )
