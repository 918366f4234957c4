"""Reads a score sheet in CSV, with a row for each hand or a row for each player and hand."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from gametree.errors import InputError, TooLargeError, quoted
from gametree.files.names import name_key
from gametree.files.score_columns import BID, TRICKS, Key, ScoreRow, read_score_rows
from gametree.files.sheets import cell_number
from gametree.game.players import find_player, read_names
from gametree.game.rules import rotated
from gametree.parsing import is_choice, parse_card, parse_trump
from gametree.schedule import MAX_CARDS, MAX_HANDS

_BLANKS = ("", "-", "\u2013", "\u2014")
_YES, _NO = ("x", "y", "yes", "true", "*", "d", "dealer", "\u2713"), ("n", "no", "false", "0")
_HAND_COLUMNS = ("hand", "cards", "trump", "dealer")


class SheetTable(NamedTuple):
    table: dict[str, Any]  # as a game's TOML file would have it
    rows: list[int]  # the line of each hand
    notes: list[str]


@dataclass
class _Hand:
    line: int
    cells: dict[Key, str] = field(default_factory=dict)
    players: dict[str, int] = field(default_factory=dict)  # each name's key, and its line
    fault: str = ""

    def cell(self, column: str, name: str = "") -> str:
        text = self.cells.get((name_key(name), column), "")
        return "" if text in _BLANKS else text

    @property
    def is_begun(self) -> bool:
        return any(player and text not in _BLANKS for (player, _), text in self.cells.items())


def _add_row(hand: _Hand, row: ScoreRow) -> None:
    name = row.cells["", "player"]
    hand.players[name_key(name)] = row.line
    for column in BID, TRICKS:
        hand.cells[name_key(name), column] = row.cells["", column]
    for column in _HAND_COLUMNS:
        text = row.cells.get(("", column), "")
        if column == "dealer":  # a name, or a mark on the dealer's own row
            text = name if text.lower() in _YES else "" if text.lower() in _NO else text
        if text and name_key(known := hand.cells.setdefault(("", column), text)) != name_key(text):
            hand.fault = f"Its rows differ on the {column}: {quoted(known)} and {quoted(text)}."


def _gathered(rows: Sequence[ScoreRow]) -> list[_Hand]:
    """Rows of one player each. Without a column to number the hands, their order must show it."""
    for line, cells in rows:
        if not cells["", "player"]:
            raise InputError(f"Row {line} names no player. Give the name on every row.")
    players = [name_key(row.cells["", "player"]) for row in rows]
    is_numbered = any(row.cells.get(("", "hand")) for row in rows)
    is_by_player = len(list(groupby(players))) == len(set(players))
    hands: list[tuple[str, _Hand]] = []
    label = ""
    for player, row in zip(players, rows, strict=True):
        label = name_key(row.cells.get(("", "hand" if is_numbered else "cards"), "")) or label
        open_hands = hands if is_numbered or is_by_player else hands[-1:]
        fitting = (it for own, it in open_hands if own == label and player not in it.players)
        if (hand := next(fitting, None)) is None:
            hands.append((label, hand := _Hand(row.line)))
            _check_length(len(hands))
        _add_row(hand, row)
    return [hand for _, hand in hands]


def _check_length(hands: int) -> None:
    if hands > MAX_HANDS:
        raise TooLargeError(f"It has over {MAX_HANDS} hands, the limit.")


def _regulars(rows: Sequence[ScoreRow], hands: Sequence[_Hand]) -> list[str]:
    """The players in most hands. Any other name is a slip, and a fault of its hand."""
    uses = Counter(player for hand in hands for player in hand.players)
    spellings: dict[str, str] = {}
    for _, cells in rows:
        spellings.setdefault(name_key(cells["", "player"]), cells["", "player"])
    names = {key: name for key, name in spellings.items() if 2 * uses[key] >= len(hands)}
    for hand in hands:
        for key in hand.players.keys() - names.keys():
            hand.fault = (
                f"Row {hand.players[key]} names {quoted(spellings[key])}, who is not in most "
                "hands. Check the spelling."
            )
    return list(names.values())


def _numbers(hand: _Hand, column: str, names: Sequence[str]) -> list[int | None]:
    numbers = [cell_number(hand.cell(column, name)) for name in names]
    for name, number in zip(names, numbers, strict=True):
        if number is None and (text := hand.cell(column, name)):
            raise InputError(f"The {column} of {name} must be a whole number, not {quoted(text)}.")
    return numbers


def _size(hand: _Hand) -> int | None:
    text = hand.cell("cards")
    size = cell_number(re.sub(r"(?i)\s*cards?$", "", text))
    if text and not 1 <= (size or 0) <= MAX_CARDS:
        raise InputError(f"The cards must be a number from 1 to {MAX_CARDS}, not {quoted(text)}.")
    return size


def _results(hand: _Hand, seated: Sequence[str], size: int | None) -> dict[str, Any]:
    """The bids and the tricks, in the order of the seats."""
    bids, tricks = (_numbers(hand, column, seated) for column in (BID, TRICKS))
    made, has_tricks = [bid for bid in bids if bid is not None], tricks.count(None) < len(tricks)
    if None in bids and (has_tricks or bids[: len(made)] != made):
        order = f" The bidding is taken to start with {seated[0]}, as {seated[-1]} deals."
        raise InputError(
            f"The bid of {seated[bids.index(None)]} is missing.{order * (not has_tricks)}"
        )
    if not has_tricks:
        return {"bids": made}
    taken = [count or 0 for count in tricks]
    if None in tricks and sum(taken) != size:  # or else the blanks can only be 0
        raise InputError(f"The tricks of {seated[tricks.index(None)]} are missing.")
    return {"bids": made, "tricks": taken}


def _trump(hand: _Hand, notes: list[str]) -> dict[str, str]:
    """A suit, or the card that was turned up. A hand can be scored without either."""
    text = hand.cell("trump")
    for key, parse in ("trump", parse_trump), ("turned", parse_card):
        with suppress(InputError):
            return {key: str(parse(text))}
    if not text:
        return {}
    if not is_choice(text):
        notes.append(f"Row {hand.line} has {quoted(text)} for trump, which is not a suit.")
    return {"trump": "choice"}


def _entries(
    hands: Sequence[_Hand], names: Sequence[str], dealer: int, notes: list[str]
) -> Iterator[dict[str, Any]]:
    for hand in hands:
        entry: dict[str, Any] = dict(_trump(hand, notes))
        try:
            dealer = find_player(names, hand.cell("dealer")) if hand.cell("dealer") else dealer
            entry |= {"cards": size} if (size := _size(hand)) else {}
            if hand.fault:
                raise InputError(hand.fault)
            entry |= _results(hand, rotated(names, dealer + 1), size)
        except InputError as error:
            entry["unread"] = str(error)
            entry |= {"tricks": "?"} if any(hand.cell(TRICKS, name) for name in names) else {}
        yield entry | {"dealer": names[dealer]}
        dealer = (dealer + 1) % len(names)


def _mend_sizes(entries: Sequence[dict[str, Any]]) -> None:
    """Where the tricks alone give the sizes, a 4 between 6 and 4 is a miscount of 5."""
    sizes = [
        entry.get("cards") or (0 if "unread" in entry else sum(entry.get("tricks", ())))
        for entry in entries
    ]
    for place, entry in enumerate(entries[1:-1], start=1):
        before, after = sizes[place - 1], sizes[place + 1]
        if min(before, after) and abs(before - after) == 2:
            sizes[place] = entry.setdefault("cards", (before + after) // 2)


def _schedule(entries: Sequence[Mapping[str, Any]], waiting: int) -> dict[str, Any]:
    """Rows that were written out in advance. A single one may be just the next hand."""
    schedule = {}
    if waiting > 1 or (waiting and entries[-1].get("cards") == 1):
        for key, column in ("hand_sizes", "cards"), ("trumps", "trump"):
            if all(entry.get(column, "choice") != "choice" for entry in entries):
                schedule[key] = [entry[column] for entry in entries]
    return schedule


def sheet_table(text: str, first_dealer: object = None) -> SheetTable:
    """The last player deals first, unless the sheet or `first_dealer` names another."""
    listed, rows, notes = read_score_rows(text)
    if listed:
        _check_length(len(rows))
    hands = [_Hand(line, dict(cells)) for line, cells in rows] if listed else _gathered(rows)
    if len(listed := listed or _regulars(rows, hands)) < 2:
        raise InputError(f"A game needs two players or more, and it has {len(listed)}.")
    names = read_names(listed)
    dealer = len(names) - 1 if first_dealer is None else find_player(names, first_dealer)
    while hands and not (hands[-1].is_begun or hands[-1].cell("cards") or hands[-1].cell("trump")):
        hands.pop()  # it has only its number
    entries = list(_entries(hands, names, dealer, notes))
    if not any(hand.cell("cards") for hand in hands) and entries:
        notes.append("The sheet has no column for cards, so it cannot show every miscount.")
        _mend_sizes(entries)
    begun = max((n for n, hand in enumerate(hands, start=1) if hand.is_begun), default=0)
    schedule = _schedule(entries, len(hands) - begun)
    is_between_hands = not begun or "tricks" in entries[begun - 1]
    kept = entries[: begun + is_between_hands]
    table = {"players": list(names), **schedule, "hand": kept}
    return SheetTable(table, [hand.line for hand in hands[: len(kept)]], notes)
