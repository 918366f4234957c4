"""Reads PBN and LIN files through endplay.

endplay knows no All-Trump, and lets a repeated card or an illegal play pass. So it only splits PBN
into games and decodes LIN's seats, and this package's own rules read the hands, calls and cards.
"""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import dropwhile
from typing import Any, NamedTuple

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


class _Tag(NamedTuple):
    name: str
    value: str  # with its quotes
    section: str  # the text up to the next tag


class _Entry(NamedTuple):
    name: str
    read: Callable[[Strain], Board]


def read_boards(path: str, all_trump: Strain, only: str | None = None) -> list[Board]:
    """Every board, or those numbered `only`. A contract in AT is played by `all_trump`."""
    text, label = read_text(path, _KIND, _MAX_BYTES), file_label(path, _KIND)
    if find_spec("endplay") is None:
        raise InputError(
            'Reading PBN and LIN files needs endplay: pip install "cutthroat-solver[bridge]". '
            "A deal typed as a PBN string needs nothing more."
        )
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
    from endplay.parsers.pbn import PBNDecoder

    games: list[dict[str, Any]] = []

    class TagReader(PBNDecoder):
        def _tags_to_board(self) -> None:
            games.append(self.curtags)
            self.curtags: dict[str, Any] = {}

    TagReader().parse_file(io.StringIO(_export_form(text, label)))
    previous: dict[str, Any] = {}
    for place, game in enumerate(games, start=1):
        inherited = {tag for tag, field in game.items() if field["value"].startswith("#")}
        for tag in inherited:  # "#" repeats the last value, and "##" sets one to repeat
            given = game[tag]["value"].lstrip("#")
            game[tag] = {"value": given} if given else previous.get(tag, {"value": ""})
        previous |= game
        if _value(game, "deal"):
            name = _value(game, "board") or str(place)
            yield _Entry(name, partial(_pbn_board, name, game))


def _paragraphs(text: str, label: str) -> Iterator[list[_Tag]]:
    """Runs of tags with no blank line between them. Faults in unused tags are passed over."""
    # A tilde holds the place of a comment, which is not a blank line.
    pieces = _TAG.split(_COMMENT.sub(lambda found: found[1] or " ~", text))
    if broken := _BROKEN_TAG.search("\n".join(pieces[::3])):
        raise InputError(f"The {label} has a broken tag: {quoted(broken[0])}.")
    tags: list[_Tag] = []
    for name, value, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if (name := name.lower()) in _USED_TAGS or name == "event":
            if name in (tag.name for tag in tags):
                yield tags
                tags = []
            tags.append(_Tag(name, value, rest.partition("[")[0].replace("~", " ")))
        if re.search(r"\n\s*\n", rest):
            yield tags
            tags = []
    yield tags


def _export_form(text: str, label: str) -> str:
    """The tags that are used, one to a line and without comments, which is what endplay reads.

    Typed files have blank lines too many and too few, so only a repeated tag begins a new game.
    """
    lines: list[str] = []
    seen: set[str] = set()
    for tags in _paragraphs(text, label):
        names = {tag.name for tag in tags}
        if names & seen:
            lines.append("")
            seen.clear()
        seen |= names
        for name, value, section in tags:
            lines.append(f"[{name} {value}]")
            if name in ("auction", "play") and (words := _ANNOTATION.sub(" ", section).split()):
                lines.append(" ".join(words))
    return "\n".join(lines) + "\n\n"


def _value(game: dict[str, Any], tag: str) -> str:
    """Empty if it is missing or unknown."""
    return game.get(tag, {"value": ""})["value"].strip().strip("?")


def _section(game: dict[str, Any], tag: str) -> list[str]:
    words = " ".join(word for row in game.get(tag, {}).get("data", []) for word in row)
    return re.split(r"[*+]", words)[0].split()


def _pbn_board(name: str, game: dict[str, Any], all_trump: Strain) -> Board:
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
    from endplay.types import Player, Vul

    dealt, vulnerable = dict(pairs)["md"].upper(), dict(pairs).get("sv", "").strip("0-") or "o"
    try:
        dealer, vulnerability = int(Player.from_lin(int(dealt[:1]))), Vul.from_lin(vulnerable)
    except ValueError:
        codes = quoted(f"md|{dealt[:1]}...|sv|{vulnerable}|")
        raise InputError(f"{codes} needs a dealer from 1 to 4, and o, n, e or b.") from None
    hands = f"{dealt[1:]},,,".split(",")[: len(SEATS)]
    deal = read_hands([_lin_cards(hand) for hand in hands], parse_seat("S"))
    calls = [call for key, value in pairs if key == "mb" for call in _lin_calls(value)]
    contract = _contract(calls, dealer)
    played = [value for key, value in pairs if key == "pc"] if contract else []
    record = tuple(card for value in played for card in parse_cards(value))
    if contract:
        Position.opening(deal, contract.bid.strain(all_trump), contract.leader).after(record)
    return Board(deal, name, dealer, parse_vulnerability(vulnerability.name), contract, record)


def _lin_calls(field: str) -> list[str]:
    """One field may run several calls together. An exclamation mark is an alert."""
    calls = field.replace("!", " ")
    return calls.split() if _LIN_CALL.sub("", calls).strip() else _LIN_CALL.findall(calls)


def _lin_cards(hand: str) -> list[str]:
    """endplay would merge a repeated card, and misplace the suits after an unmarked void."""
    suits = re.findall("([SHDC]?)([^SHDC]*)", hand)
    return [suit + rank for suit, ranks in suits for rank in re.findall(r"10|\S", ranks)]
