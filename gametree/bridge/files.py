"""Reads PBN and LIN files.

endplay's readers know no All-Trump, and let a repeated card or an illegal play pass.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import dropwhile
from typing import NamedTuple

from gametree.bridge.auction import Contract, hold_auction, parse_contract
from gametree.bridge.boards import Board, naming_board
from gametree.bridge.deals import SEATS, left_of, parse_deal, parse_seat, read_hands
from gametree.bridge.play import Position
from gametree.bridge.scoring import parse_vulnerability
from gametree.bridge.strains import Strain
from gametree.cards import Card
from gametree.errors import InputError, quoted
from gametree.files.text import MEGABYTE, file_label, read_text
from gametree.parsing import parse_card, parse_cards

_KIND, _MAX_BYTES = "deal file", 20 * MEGABYTE
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|\{{[^}}]*\}}|;.*|^%.*", re.MULTILINE)
_TAG = re.compile(rf"\[\s*(\w+)\s*({_STRING})\s*\]")
_USED_TAGS = {"board", "dealer", "vulnerable", "deal", "declarer", "contract", "auction", "play"}
_BROKEN_TAG = re.compile(rf"\[\s*(?:{'|'.join(_USED_TAGS)})\b.*", re.IGNORECASE)
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")
_PBN_DEAL = re.compile(r'\[\s*deal\s*"', re.IGNORECASE)
_LIN_DEAL = re.compile(r"(?:^|\|)\s*md\|", re.IGNORECASE)
_LIN_CALL = re.compile(r"[1-7](?:NT|AT|[CDHSN])|[PDR]", re.IGNORECASE)
_LIN_DEALERS = dict(zip("1234", "SWNE", strict=True))
_LIN_VULNERABILITIES = {"o": "none", "n": "NS", "e": "EW", "b": "both"}


class _Tag(NamedTuple):
    value: str = ""
    section: str = ""  # the text up to the next tag


_Tags = dict[str, _Tag]  # by name, in lower case


class _Entry(NamedTuple):
    name: str
    read: Callable[[Strain], Board]


def read_boards(path: str, all_trump: Strain, only: str | None = None) -> list[Board]:
    """Every board, or those numbered `only`. A contract in AT is played by `all_trump`."""
    text, label = read_text(path, _KIND, _MAX_BYTES), file_label(path, _KIND)
    is_lin = _LIN_DEAL.search(text) and not _PBN_DEAL.search(text)
    entries = list(_lin_entries(text) if is_lin else _pbn_entries(text, label))
    if not entries:
        raise InputError(f"The {label} has no deal in PBN or LIN.")
    chosen = [entry for entry in entries if only is None or entry.name == only.strip()]
    if not chosen:
        names = ", ".join(dict.fromkeys(entry.name for entry in entries))
        raise InputError(f"The {label} has no board {quoted(only)}, only {quoted(names)}.")
    boards = []
    for entry in chosen:
        with naming_board(entry.name):
            boards.append(entry.read(all_trump))
    return boards


def _pbn_entries(text: str, label: str) -> Iterator[_Entry]:
    # Typed files have blank lines too many and too few, so only a repeated tag begins a new game.
    games: list[_Tags] = [{}]
    for tags in _paragraphs(text, label):
        if tags.keys() & games[-1].keys():
            games.append({})
        games[-1] |= tags
    previous: _Tags = {}
    for place, game in enumerate(games, start=1):
        for name, tag in game.items():
            if tag.value.startswith("#"):  # "#" repeats the last value, and "##" sets one to repeat
                given = tag.value.lstrip("#")
                game[name] = _Tag(given) if given else previous.get(name, _Tag())
        previous |= game
        if _value(game, "deal"):
            name = _value(game, "board") or str(place)
            yield _Entry(name, partial(_pbn_board, name, game))


def _paragraphs(text: str, label: str) -> Iterator[_Tags]:
    """Runs of tags with no blank line between them. Faults in unused tags are passed over."""
    # A tilde holds the place of a comment, which is not a blank line.
    pieces = _TAG.split(_COMMENT.sub(lambda found: found[1] or " ~", text))
    if broken := _BROKEN_TAG.search("\n".join(pieces[::3])):
        raise InputError(f"The {label} has a broken tag: {quoted(broken[0])}.")
    tags: _Tags = {}
    for name, value, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if (name := name.lower()) in _USED_TAGS or name == "event":
            if name in tags:
                yield tags
                tags = {}
            tags[name] = _Tag(value[1:-1], rest.partition("[")[0].replace("~", " "))
        if re.search(r"\n\s*\n", rest):
            yield tags
            tags = {}
    yield tags


def _value(game: _Tags, tag: str) -> str:
    """Empty if it is missing or unknown."""
    return game.get(tag, _Tag()).value.strip().strip("?")


def _section(game: _Tags, tag: str) -> list[str]:
    words = _ANNOTATION.sub(" ", game.get(tag, _Tag()).section)
    return re.split(r"[*+]", words)[0].split()


def _pbn_board(name: str, game: _Tags, all_trump: Strain) -> Board:
    deal, first_caller = parse_deal(_value(game, "deal")), _value(game, "auction")
    dealer = parse_seat(_value(game, "dealer") or first_caller or "N")
    vulnerability = parse_vulnerability(_value(game, "vulnerable") or "none")
    declarer, stated = _value(game, "declarer").lstrip("^"), _value(game, "contract")
    contract = None
    if declarer and stated and stated.lower() != "pass":
        contract = parse_contract(stated, parse_seat(declarer))
    elif first_caller:
        contract = _contract(_section(game, "auction"), parse_seat(first_caller))
    record: tuple[Card, ...] = ()
    if contract and _value(game, "play"):
        position = Position.opening(deal, contract.bid.strain(all_trump), contract.leader)
        record = _in_order(position, _section(game, "play"), parse_seat(_value(game, "play")))
    return Board(deal, name, dealer, vulnerability, contract, record)


def _contract(calls: list[str], dealer: int) -> Contract | None:
    """In PBN, a dash stands for each seat before the first to call."""
    made = list(dropwhile("-".__eq__, calls))
    auction = hold_auction(made, left_of(dealer, len(calls) - len(made)))
    return auction.contract if auction.is_over else None


def _in_order(position: Position, cells: list[str], first_column: int) -> tuple[Card, ...]:
    """PBN keeps a column for each seat, whoever leads. A dash is a card that is not known."""
    while True:
        cell = len(position.fallen) + left_of(position.seat, -first_column)
        if cell >= len(cells) or cells[cell] == "-":
            return position.played
        position = position.play(parse_card(cells[cell]))


def _lin_entries(text: str) -> Iterator[_Entry]:
    fields = [field.strip() for field in text.replace("\n", "").split("|")]
    boards: list[list[tuple[str, str]]] = [[]]
    upcoming: list[tuple[str, str]] = []  # headings that may be those of the next deal
    for key, value in zip(map(str.lower, fields[::2]), fields[1::2], strict=False):
        if key == "md" and "md" in dict(boards[-1]):
            boards.append([])
        if key in ("md", "mb", "pc"):
            boards[-1] += [*upcoming, (key, value)]
            upcoming = []
        elif upcoming or key in ("pn", "qx") or key in ("ah", "sv") and key in dict(boards[-1]):
            upcoming.append((key, value))
        else:
            boards[-1].append((key, value))
    boards[-1][:0] = upcoming
    for place, pairs in enumerate((b for b in boards if "md" in dict(b)), start=1):
        number = re.search(r"\d+", dict(pairs).get("ah", "") + " " + dict(pairs).get("qx", ""))
        name = number[0] if number else str(place)
        yield _Entry(name, partial(_lin_board, name, pairs))


def _lin_board(name: str, pairs: list[tuple[str, str]], all_trump: Strain) -> Board:
    dealt, vulnerable = dict(pairs)["md"].upper(), dict(pairs).get("sv", "").strip("0-") or "o"
    if dealt[:1] not in _LIN_DEALERS or vulnerable.lower() not in _LIN_VULNERABILITIES:
        codes = quoted(f"md|{dealt[:1]}...|sv|{vulnerable}|")
        raise InputError(f"{codes} needs a dealer from 1 to 4, and o, n, e or b.")
    dealer = parse_seat(_LIN_DEALERS[dealt[0]])
    vulnerability = parse_vulnerability(_LIN_VULNERABILITIES[vulnerable.lower()])
    hands = f"{dealt[1:]},,,".split(",")[: len(SEATS)]
    deal = read_hands([_lin_cards(hand) for hand in hands], parse_seat("S"))
    calls = [call for key, value in pairs if key == "mb" for call in _lin_calls(value)]
    contract = _contract(calls, dealer)
    played = [value for key, value in pairs if key == "pc"] if contract else []
    record = tuple(card for value in played for card in parse_cards(value))
    if contract:
        Position.opening(deal, contract.bid.strain(all_trump), contract.leader).after(record)
    return Board(deal, name, dealer, vulnerability, contract, record)


def _lin_calls(field: str) -> list[str]:
    """One field may run several calls together. An exclamation mark is an alert."""
    calls = field.replace("!", " ")
    return calls.split() if _LIN_CALL.sub("", calls).strip() else _LIN_CALL.findall(calls)


def _lin_cards(hand: str) -> list[str]:
    """A suit's letter comes before its ranks, and a void may go unmarked."""
    suits = re.findall("([SHDC]?)([^SHDC]*)", hand)
    return [suit + rank for suit, ranks in suits for rank in re.findall(r"10|\S", ranks)]
