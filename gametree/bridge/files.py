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
from gametree.parsing import parse_card
from gametree.text_files import MEGABYTE, file_label, read_text

_KIND, _MAX_BYTES = "deal file", 20 * MEGABYTE
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|\{{[^}}]*\}}|;.*|^%.*", re.MULTILINE)
_TAG = re.compile(rf"\[\s*(\w+)\s*({_STRING})\s*\]")
_USED_TAGS = {"board", "dealer", "vulnerable", "deal", "declarer", "contract", "auction", "play"}
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")
_LIN_DEAL = re.compile(r"(?:^|\|)\s*md\|", re.IGNORECASE)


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
    is_lin = _LIN_DEAL.search(text) and not _TAG.search(text)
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


def _export_form(text: str, label: str) -> str:
    """The tags that are used, one to a line and without comments, which is what endplay reads.

    A tag that repeats begins a new game, where endplay would drop it for want of a blank line.
    """
    lines: list[str] = []
    # A tilde holds the place of a comment, as an empty line would end the game.
    for block in re.split(r"\n\s*\n", _COMMENT.sub(lambda found: found[1] or " ~", text)):
        seen: set[str] = set()
        pieces = _TAG.split(block.replace("~", " "))
        if broken := re.search(r"\[.*", "\n".join(pieces[::3])):
            raise InputError(f"The {label} has a broken tag: {quoted(broken[0])}.")
        for tag, value, section in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            if (tag := tag.lower()) not in _USED_TAGS:
                continue
            if tag in seen:
                lines.append("")
                seen.clear()
            seen.add(tag)
            lines.append(f"[{tag} {value}]")
            if tag in ("auction", "play") and (words := _ANNOTATION.sub(" ", section).split()):
                lines.append(" ".join(words))
        lines.append("")
    return "\n".join(lines) + "\n"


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
    fields = text.replace("\n", "").split("|")
    boards: list[list[tuple[str, str]]] = [[]]
    for key, value in zip(fields[::2], fields[1::2], strict=False):
        key = key.strip().lower()
        if key in ("pn", "qx", "md") and "md" in dict(boards[-1]):
            boards.append([])
        boards[-1].append((key, value.strip()))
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
    contract = _contract([value.rstrip("!") for key, value in pairs if key == "mb"], dealer)
    record = tuple(parse_card(value) for key, value in pairs if key == "pc") if contract else ()
    if contract:
        Position.opening(deal, contract.bid.strain(all_trump), contract.leader).after(record)
    return Board(deal, name, dealer, parse_vulnerability(vulnerability.name), contract, record)


def _lin_cards(hand: str) -> list[str]:
    """endplay would merge a repeated card, and misplace the suits after an unmarked void."""
    suits = re.findall("([SHDC]?)([^SHDC]*)", hand)
    return [suit + rank for suit, ranks in suits for rank in re.findall(r"10|\S", ranks)]
