"""Reads Portable Bridge Notation. Section numbers are those of the PBN 2.1 standard."""

import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from gametree.bridge.auction import MARKED_WORD, Contract, parse_contract
from gametree.bridge.boards import Board, Terms
from gametree.bridge.deals import (
    FULL_HAND,
    MAX_FIELD,
    SEAT_NAMES,
    SEATS,
    is_dash,
    left_of,
    parse_deal,
    parse_seat,
)
from gametree.bridge.entries import (
    AUCTION,
    BOARD,
    NO_DEAL,
    PLAY,
    TEXT,
    Entry,
    Skip,
    written_contract,
)
from gametree.bridge.play import Position
from gametree.bridge.scoring import parse_vulnerability
from gametree.cards import Card
from gametree.errors import InputError, quoted
from gametree.parsing import parse_card, parse_trump

MAX_SECTION = 10_000  # characters; the longest legal auction takes under 2,000

_DEAL_TAGS = ("deal", "dealer", "vulnerable")
_TABLE_TAGS = ("declarer", "contract", "auction", "play")
_USED_TAGS = ("board", *_DEAL_TAGS, *_TABLE_TAGS)
_USED = "|".join(_USED_TAGS)
_STRING = r'"(?:[^"\\\n]|\\.)*+"|[“”][^“”\n]*+[“”]'
# An escaped quote starts no string, or a line of them would be scanned again from each.
_COMMENT_START = re.compile(rf"(?<!\\)(?P<string>{_STRING})|\{{|;.*|^%.*", re.MULTILINE)
_TAG = re.compile(
    rf"\[\s*+(?P<name>\w++)\s*+(?P<value>{_STRING})\s*+\]"
    rf'|(?:\[\s*+|^(?=\w++ *+"[^"\n]*+"\]))(?P<broken>{_USED})\b[^\[\n]*+',
    re.IGNORECASE | re.MULTILINE,
)
_USED_TAG = re.compile(rf'\[\s*+({_USED}|event)\s*+["“”]', re.IGNORECASE)
DEAL_TAG = re.compile(r'\[\s*+deal\s*+["“”]', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r"\bmd\||[?&](?:lin|[nesw])=", re.IGNORECASE)
_ANNOTATION = re.compile(r"=\d++=|\$\d+|[!?]+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_FILLER = "~"  # holds the place of a comment, which is not a blank line
_REVOKE, _WRONG_LEAD = "^R", "^L"


class _Tag(NamedTuple):
    value: str = ""  # empty if it is unknown
    section: str = ""  # the calls or cards that follow it
    line: int = 0
    fault: str = ""

    @property
    def is_given(self) -> bool:
        return bool(self.value or self.fault)


_Tags = dict[str, _Tag]  # by name, in lower case


def entries(text: str) -> Iterator[Entry | Skip]:
    plain = yield from _without_comments(text)
    last_values: _Tags = {}
    latest: dict[str, _Game] = {}  # by board number, and under "" the game before this one
    place = 0
    for tags in _games(plain):
        if isinstance(tags, Skip):
            yield tags
            continue
        place += 1
        for name, tag in tags.items():
            if tag.value.startswith("#"):  # "#" repeats the last value, and "##" sets one (4.8)
                given = tag.value.lstrip("#")
                last = _Tag(given) if given else last_values.get(name, _Tag())
                tags[name] = last._replace(line=tag.line)
        last_values |= tags
        number = tags.get("board", _Tag()).value
        game = _Game(number or str(place), min(tag.line for tag in tags.values()), tags)
        if not game.has(*_USED_TAGS):
            continue  # a title page
        if (first := latest.get(number)) and game.replays(first):
            game.name, game.deal_line = first.name, first.tags["deal"].line
            game.tags |= {n: first.tags[n] for n in _DEAL_TAGS if first.has(n) and not game.has(n)}
        latest[""] = latest[number] = game
        yield game


def _without_comments(text: str) -> Generator[Skip, None, str]:
    """Every line keeps its number. Braces do not nest (3.8), so `{ [Tag] { }` lacks a brace."""
    kept, done, searched = [], 0, 0
    line, close, last_open = 1, -1, -1
    while found := _COMMENT_START.search(text, searched):
        start, searched = found.span()
        if found["string"]:
            continue
        line += text.count("\n", done, start)
        filler = f" {_FILLER}"
        if found[0] == "{":
            if close < start:
                close = text.find("}", start)
                close = len(text) if close < 0 else close
                last_open = text.rfind("{", start, close)
            tag = _USED_TAG.search(text, start, close)
            if close == len(text) or tag and tag.start() < last_open:
                searched = tag.start() if tag else close
                filler = re.sub(r"\S+", _FILLER, text[start:searched])
                end = "next tag" if tag else "end"
                yield Skip(TEXT, None, line, f"A comment never closes, so it runs to the {end}.")
            else:
                searched = close + 1
                filler += f"\n{_FILLER}" * text.count("\n", start, close)
                if tag:
                    yield from _commented_out(text[start:close], line)
        kept += [text[done:start], filler]
        line, done = line + filler.count("\n"), searched
    return "".join([*kept, text[done:]])


def _commented_out(comment: str, line: int) -> Iterator[Skip]:
    reason = f"It is inside a comment that starts at line {line}."
    counted = 0
    for deal in DEAL_TAG.finditer(comment):
        line, counted = line + comment.count("\n", counted, deal.start()), deal.start()
        yield Skip(BOARD, None, line, reason)
    if not counted:
        yield Skip(TEXT, None, line, "A comment holds tags.")


def _games(text: str) -> Iterator[_Tags | Skip]:
    """Typed files have blank lines too many and too few, so only a repeated tag begins a game."""
    game: _Tags = {}
    for paragraph in _paragraphs(text):
        if isinstance(paragraph, Skip):
            yield paragraph
        elif paragraph.keys() & game.keys():
            yield game
            game = paragraph
        else:
            game |= paragraph
    if game:
        yield game


def _paragraphs(text: str) -> Iterator[_Tags | Skip]:
    """Runs of tags with no blank line between them. Faults in unused tags are passed over."""
    tags: _Tags = {}
    line, counted, found, end = 1, 0, None, 0
    while True:
        following = _TAG.search(text, end)
        rest = text[end : following.start() if following else None]
        name = (found["name"] or found["broken"]).lower() if found else ""
        if found and (name in _USED_TAGS or name == "event"):
            if name in tags:
                yield tags
                tags = {}
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            tags[name] = _tag(name, found, rest, line)
        if other := _OTHER_FORMAT.search(rest):
            line, counted = line + text.count("\n", counted, end), end
            at = line + rest.count("\n", 0, other.start())
            yield Skip(TEXT, None, at, "It is LIN or a link, in a file that is read as PBN.")
        if tags and (not following or _BLANK_LINE.search(rest)):
            yield tags
            tags = {}
        if not following:
            return
        found, end = following, following.end()


def _tag(name: str, found: re.Match[str], rest: str, line: int) -> _Tag:
    if found["broken"]:
        return _Tag(line=line, fault=f"Line {line} has a broken tag: {quoted(found[0])}.")
    value, section = found["value"][1:-1].strip().strip("?"), ""
    if name in ("auction", "play"):
        words = _ANNOTATION.sub(" ", rest.partition("[")[0].partition("*")[0])
        section = " ".join(words.replace(_FILLER, " ").split())
    for text, limit in (value, MAX_FIELD), (section, MAX_SECTION):
        if len(text) > limit:
            fault = f"The {name} at line {line} is over the limit of {limit:,} characters."
            return _Tag(line=line, fault=fault)
    return _Tag(value, section, line)


@dataclass
class _Game(Entry):
    tags: _Tags

    def has(self, *names: str) -> bool:
        return any(name in self.tags and self.tags[name].is_given for name in names)

    def replays(self, first: "_Game") -> bool:
        """Whether it is another table of that game's board, which does not repeat the deal."""
        if self.has("deal") or not self.has(*_TABLE_TAGS) or not first.has("deal"):
            return False
        if "deal" in self.tags and not self.has("board"):
            return False  # it says that its deal is unknown, and no number says otherwise
        with suppress(InputError):
            return all(
                parse(self._value(name)) == parse(first._value(name))
                for name, parse in (("dealer", parse_seat), ("vulnerable", parse_vulnerability))
                if self.has(name) and first.has(name)
            )
        return False

    def _value(self, name: str) -> str:
        tag = self.tags.get(name, _Tag())
        if tag.fault:
            raise InputError(tag.fault)
        return tag.value

    def _dealt(self) -> Board:
        self._value("board")  # with a broken number, it could be taken for another board
        if not self.has("deal"):
            raise InputError(NO_DEAL)
        dealer = self._value("dealer") or self.tags.get("auction", _Tag()).value or "N"
        return Board(
            parse_deal(self._value("deal")),
            dealer=parse_seat(dealer),
            vulnerability=parse_vulnerability(self._value("vulnerable") or "none"),
        )

    def _with_contract(self, board: Board) -> Board:
        declarer, stated = self._value("declarer").lstrip("^"), self._value("contract")
        if stated.lower() == "pass" or is_dash(stated):
            stated = ""
        if board.deal.size < FULL_HAND and stated[:1].isalpha():  # an end position (3.10)
            if leader := self._value("play"):
                return replace(board, ending=Terms(parse_trump(stated), parse_seat(leader)))
            if declarer:
                terms = Terms(parse_trump(stated), left_of(parse_seat(declarer)))
                return replace(board, ending=terms)
        if not (declarer and stated):
            contract = self._auction()
            if stated and not contract:
                raise InputError(f"No Declarer tag says who plays {quoted(stated)}.")
            return replace(board, contract=contract)
        contract = parse_contract(stated, parse_seat(declarer))
        with suppress(InputError):  # with both tags, the auction need not be whole
            reached = self._auction()
            if reached and reached != contract and not self._value("declarer").startswith("^"):
                self.skip(AUCTION, f"It ends in {reached}, but the tags give {contract}.")
        return replace(board, contract=contract)

    def _auction(self) -> Contract | None:
        self._value("auction")
        tag = self.tags.get("auction", _Tag())
        calls = MARKED_WORD.findall(tag.section.partition("+")[0])
        if calls and not tag.value:
            raise InputError("The Auction tag does not say who calls first.")
        return written_contract(calls, parse_seat(tag.value)) if calls else None

    def _cells(self) -> list[tuple[str, str]]:
        """Each card with its mark. A dash, or a plus for the next to be played, leaves it empty."""
        cells, mark = [], ""
        for word in MARKED_WORD.findall(self.tags["play"].section.replace("+", " - ")):
            if word.upper() in (_REVOKE, _WRONG_LEAD):
                mark = _WRONG_LEAD if mark == _WRONG_LEAD else word.upper()
            else:
                cells.append((mark, "" if is_dash(word) else word))
                mark = ""
        return cells

    def _has_play(self) -> bool:
        tag = self.tags.get("play")
        return bool(tag and (tag.fault or any(card for _, card in self._cells())))

    def _record(self, opening: Position) -> tuple[Card, ...]:
        """PBN keeps a column for each seat, whoever leads. Only legal play can be solved."""
        if not self._value("play"):
            raise InputError("The Play tag does not say whose cards come first.")
        position, cells, first_column = opening, self._cells(), parse_seat(self._value("play"))
        while True:
            row = cells[len(position.fallen) :][: len(SEATS)]
            column = left_of(position.seat, -first_column)
            mark, card = row[column] if column < len(row) else ("", "")
            trick, player = position.tricks_over + 1, SEAT_NAMES[position.seat]
            if any(each == _WRONG_LEAD for each, _ in row):
                stop = f"Trick {trick} is led out of turn"
            elif mark:
                stop = f"{player} revokes in trick {trick}"
            elif not card:
                stop = f"{player}'s card to trick {trick} is not given"
            else:
                position = position.play(parse_card(card))
                continue
            read, given = len(position.played), sum(bool(card) for _, card in cells)
            if read < given:
                self.skip(PLAY, f"{stop}, so the play stops after {read} of its {given} cards.")
            return position.played
