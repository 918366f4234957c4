"""Reads LIN, the format of Bridge Base Online: keys and values, each ended by a bar."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gametree.bridge.boards import Board
from gametree.bridge.deals import SEATS, check_length, parse_seat, read_hands
from gametree.bridge.entries import NO_DEAL, TEXT, Entry, Skip, written_contract
from gametree.bridge.play import Position
from gametree.bridge.scoring import parse_vulnerability
from gametree.cards import Card
from gametree.errors import InputError, quoted
from gametree.parsing import parse_cards

DEAL_KEY = re.compile(r"\bmd\s*+\|", re.IGNORECASE)
SEAT_ORDER = "SWNE"  # of the hands, and of the dealers' numbers from 1

_DEAL, _CALL, _CARD, _VULNERABLE, _TITLE, _ROOM, _PLAYERS = _USED_KEYS = (
    "md", "mb", "pc", "sv", "ah", "qx", "pn",
)  # fmt: skip
_COMMON_KEYS = {*_USED_KEYS, "an", "at", "mc", "nt", "pg", "rh", "rs", "st", "vg"}
_STRAY = ""  # the key of text that stands where a key should
_DEALERS = dict(zip("1234", SEAT_ORDER, strict=True))
_VULNERABILITIES = {"o": "none", "n": "NS", "e": "EW", "b": "both"}
_CALLS = re.compile(r"[1-7](?:NT|AT|[CDHSN])|XX(?!X)|[PDRX]", re.IGNORECASE)
_ROOM_AND_NUMBER = re.compile(r"[oc]\d+", re.IGNORECASE)
_LOOKS_LIKE = {
    _CALL: re.compile(rf"(?:{_CALLS.pattern}|pass|!)++", re.IGNORECASE),
    _CARD: re.compile(r"(?:[SHDC](?:10|[2-9TJQKA]))++", re.IGNORECASE),
    _DEAL: re.compile(r"[1-4]S[\dTJQKAHDC]*+,[\dTJQKASHDC,]*+", re.IGNORECASE),
}


class Pair(NamedTuple):
    key: str
    value: str
    line: int


def _is_key(word: str) -> bool:
    return len(word) == 2 and word.isascii() and word.isalpha()


def starts_with_key(text: str) -> bool:
    return _is_key(text.lstrip().partition("|")[0]) and "|" in text


def pairs(text: str) -> Iterator[Pair]:
    """The pairs that are used. After a bar too many or too few, it goes on from the next key."""
    raw = text.split("|")
    fields = [each.replace("\n", "").strip() for each in raw] + ["", ""]
    place, line = 0, 1
    while place < len(raw):
        word, value, after = fields[place : place + 3]
        start = line + raw[place].count("\n", 0, len(raw[place]) - len(raw[place].lstrip()))
        key, width = word.lower(), 2
        if not _is_key(key):
            *title, key = raw[place].lower().rsplit(maxsplit=1) or [""]
            if title and key in _COMMON_KEYS:
                yield Pair(_STRAY, word[:-2].strip(), start)
            else:
                key, value, width = _STRAY, word, 1
        elif key not in _COMMON_KEYS and value.lower() in _COMMON_KEYS:  # a word of two letters
            key, value, width = _STRAY, word, 1
        elif key not in _USED_KEYS and value.lower() in _USED_KEYS:  # its empty value has no bar
            width = 2 if after.lower() in _COMMON_KEYS else 1
        if key == _STRAY and _LOOKS_LIKE[_DEAL].fullmatch(value):
            key = _DEAL
        if key in _USED_KEYS and place + width <= len(raw) or key == _STRAY and value:
            yield Pair(key, value, start)
        line += "".join(raw[place : place + width]).count("\n")
        place += width


@dataclass
class _Table:
    """The pairs of one board at one table."""

    last: dict[str, Pair] = field(default_factory=dict)  # by key
    pairs: list[Pair] = field(default_factory=list)

    def add(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            self.last[pair.key] = pair
            self.pairs.append(pair)

    def value(self, key: str) -> str:
        return self.last[key].value if key in self.last else ""

    def values(self, key: str) -> list[str]:
        return [pair.value for pair in self.pairs if pair.key == key and pair.value]

    @property
    def room(self) -> str:
        """As in "o1" and "c1". Lessons use the same key for the titles of chapters."""
        found = _ROOM_AND_NUMBER.match(self.value(_ROOM))
        return found[0].lower() if found else ""

    @property
    def has_deal(self) -> bool:
        return bool(self.value(_DEAL)[1:].strip(","))


def _tables(found: Iterator[Pair] | Skip) -> Iterator[_Table | Skip]:
    if isinstance(found, Skip):
        yield found
        return
    table, upcoming = _Table(), _Table()  # headings that may be those of the next deal
    room = ""

    def moved_on() -> bool:
        return bool(room) and upcoming.room not in ("", room)

    for pair in found:
        key = pair.key
        if key in (_DEAL, _CALL, _CARD) or key == _ROOM and upcoming.room:
            if key == _DEAL and _DEAL in table.last or moved_on():
                yield table
                table, room = _Table(), ""
            if upcoming.pairs:
                table.add(upcoming.pairs)
                room, upcoming = upcoming.room or room, _Table()
        repeated = key in (_TITLE, _VULNERABLE) and key in table.last
        is_heading = upcoming.pairs or key in (_PLAYERS, _ROOM) or repeated
        (upcoming if is_heading else table).add([pair])
    if moved_on():
        yield table
    else:
        upcoming.add(table.pairs)  # a board's own headings outrank those left over
    if upcoming.pairs:
        yield upcoming


def entries(runs: Iterable[Iterator[Pair] | Skip]) -> Iterator[Entry | Skip]:
    """No board spans two runs, such as two links."""
    latest: dict[str, _Table] = {}  # by board number
    place = 0
    for table in (table for run in runs for table in _tables(run)):
        if isinstance(table, Skip):
            yield table
            continue
        place += _DEAL in table.last
        number = re.search(r"\d+", f"{table.value(_TITLE)} {table.value(_ROOM)}")
        name = number[0] if number else str(place or 1)
        line = min(pair.line for pair in table.pairs if pair.key or len(table.last) == 1)
        entry = _Entry(name, line, table)
        if table.has_deal:
            latest[name] = table
        elif number and name in latest and _CALL in table.last:
            first = latest[name].last
            table.last[_DEAL], entry.deal_line = first[_DEAL], first[_DEAL].line
            if _VULNERABLE in first:
                table.last.setdefault(_VULNERABLE, first[_VULNERABLE])
        if strays := [pair for pair in table.pairs if pair.key == _STRAY]:
            _, words, at = strays[0]
            count = f" The board has {len(strays)} such pieces." * (len(strays) > 1)
            entry.skip(
                TEXT, f"{quoted(words)} at line {at} has no key, as after a stray bar.{count}"
            )
        yield entry


@dataclass
class _Entry(Entry):
    table: _Table

    def _dealt(self) -> Board:
        dealt, vulnerable = (check_length(self.table.value(key)) for key in (_DEAL, _VULNERABLE))
        if not dealt:
            raise InputError(NO_DEAL)
        vulnerable = vulnerable.strip("0-").lower() or "o"
        if dealt[0] not in _DEALERS or vulnerable not in _VULNERABILITIES:
            codes = quoted(f"md|{dealt[0]}...|sv|{vulnerable}|")
            raise InputError(f"{codes} needs a dealer from 1 to 4, and o, n, e or b.")
        hands = f"{''.join(dealt[1:].split())},,,".split(",")[: len(SEATS)]
        return Board(
            read_hands(hands, parse_seat(SEAT_ORDER[0])),
            dealer=parse_seat(_DEALERS[dealt[0]]),
            vulnerability=parse_vulnerability(_VULNERABILITIES[vulnerable]),
        )

    def _values(self, key: str, kind: str) -> Iterator[str]:
        """A call that has lost its key would move all later calls to the wrong seats."""
        for stray in self.table.values(_STRAY):
            if _LOOKS_LIKE[key].fullmatch(stray):
                raise InputError(f"{quoted(stray)} looks like a {kind}, but has no key {key}.")
        return map(check_length, self.table.values(key))

    def _with_contract(self, board: Board) -> Board:
        calls = [call for value in self._values(_CALL, "call") for call in _calls(value)]
        return replace(board, contract=written_contract(calls, board.dealer))

    def _has_play(self) -> bool:
        return bool(self.table.values(_CARD))

    def _record(self, opening: Position) -> tuple[Card, ...]:
        values = self._values(_CARD, "card")
        return opening.after(card for value in values for card in parse_cards(value)).played


def _calls(value: str) -> list[str]:
    """One value may run several calls together. An exclamation mark is an alert."""
    calls = value.replace("!", " ")
    return calls.split() if _CALLS.sub("", calls).strip() else _CALLS.findall(calls)
