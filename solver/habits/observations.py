"""The bids that one player was seen to make, from a CSV file."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from os import PathLike
from typing import NamedTuple, TypeVar

from gametree.cards import ALL_TRUMP, NO_TRUMP, Card, trump_name
from gametree.errors import InputError, blaming, quoted
from gametree.files.headings import OptionalColumn, SheetLayout
from gametree.files.names import name_key
from gametree.files.sheets import SheetContent, SheetRow, cell_number, header_cells, read_sheet
from gametree.files.text import MEGABYTE, file_label, read_text
from gametree.parsing import parse_bids, parse_cards, parse_trump
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand
from solver.habits.evidence import tallied, why_no_choice

Kept = TypeVar("Kept")

MAX_BYTES = 10 * MEGABYTE

_WHAT = "file of hands"
_REQUIRED = ("player", "seat", "cards", "earlier bids", "bid")
_SUITLESS_TRUMPS = {NO_TRUMP: "without trump", ALL_TRUMP: "under All-Trump"}
_SPELLINGS = {name.replace(" ", ""): name for name in (*_REQUIRED, "trump", "players")} | {
    "name": "player",
    "card": "cards",
    "previousbids": "earlier bids",
    "bidsbefore": "earlier bids",
}
_TRUMP_ALIASES = ("trumps", "trumpsuit", "trumpssuit", "strain")
_PLAYERS_ALIASES = (
    *(f"{count}players" for count in ("numberof", "noof", "numof", "num", "no", "n")),
    *("playercount", "tablesize"),
)

_NO_BIDS = {"", "-", "\u2013", "\u2014", "none", "n/a", "na", "null", "nan"}
_MOST_LISTED = 12


class Observation(NamedTuple):
    earlier: Bids
    hand: Hand  # with the suits renamed to fit the trump being solved
    bid: int


class _Seen(NamedTuple):
    """One row, at whatever table it was played."""

    earlier: Bids
    hand: Hand
    bid: int
    trump: str
    players: int


def _whole_number(text: str, column: str) -> int:
    if (number := cell_number(text)) is None:
        raise InputError(f"The {column} must be a whole number, not {quoted(text)}.")
    return number


def _earlier_bids(text: str, seat: int) -> Bids:
    if text.lower() in _NO_BIDS:
        bids: Bids = ()
    elif seat == 2 and re.fullmatch(r"[0-9]\.0+", text):
        bids = (int(text[0]),)
    else:
        bids = parse_bids(text.removeprefix("'"))
    if len(bids) != seat - 1:
        raise InputError(
            f"Seat {seat} bids after {seat - 1} other{'s' * (seat != 2)}, but the earlier bids are "
            f"{quoted(text)}. Count seats from 1, and separate bids with spaces, as in 1 0."
        )
    return bids


_cards = lru_cache(maxsize=4096)(parse_cards)


def _reads_as(parse: Callable[[str], object], cell: str) -> bool:
    try:
        return bool(parse(cell))
    except InputError:
        return False


def _could_be_a_table_size(cell: str) -> bool:
    return (cell_number(cell) or 0) >= 2


def _could_be_a_row(cells: Sequence[str]) -> bool:
    """A row has a seat, a bid and some cards."""
    numbers = [cell for cell in cells if cell_number(cell) is not None]
    return len(numbers) >= 2 and any(_reads_as(_cards, cell) for cell in {*cells} - {*numbers})


_LAYOUT = SheetLayout(
    _SPELLINGS,
    _REQUIRED,
    {
        "trump": OptionalColumn(_TRUMP_ALIASES, partial(_reads_as, parse_trump)),
        "players": OptionalColumn(_PLAYERS_ALIASES, _could_be_a_table_size),
    },
    _could_be_a_row,
)


def _is_earlier_bids(heading: str) -> bool:
    return _SPELLINGS.get(re.sub("[^a-z]", "", heading.lower())) == "earlier bids"


def has_hands_header(text: str) -> bool:
    """A score sheet has no column for the earlier bids."""

    def fitness(headings: Sequence[str]) -> int:
        return 2 * any(map(_is_earlier_bids, headings))

    return bool(fitness(header_cells(text, fitness, _could_be_a_row)))


def _read_row(cells: Mapping[str, str], rules: Rules) -> _Seen:
    seat, bid = (_whole_number(cells[column], column) for column in ("seat", "bid"))
    if seat == 0:
        raise InputError("Seats count from 1, on the dealer's left.")
    earlier, hand = _earlier_bids(cells["earlier bids"], seat), _cards(cells["cards"])
    if not hand:
        raise InputError("The cards are missing.")
    if max((*earlier, bid)) > len(hand):
        raise InputError(f"A bid of {max((*earlier, bid))} is more than the cards held.")
    trump = parse_trump(cells["trump"]) if "trump" in cells else rules.trump
    players = rules.players
    if "players" in cells:
        players = _whole_number(cells["players"], "number of players")
        if seat > players:
            raise InputError(f"There is no seat {seat} among {players} players.")
    return _Seen(earlier, hand, bid, trump, players)


def _observe(seen: _Seen, rules: Rules) -> Observation | str:
    """The row as evidence about this game, or why it is none."""
    if len(seen.hand) != rules.cards:
        return "with another hand size"
    if seen.players != rules.players or len(seen.earlier) >= rules.players:
        return "from a table of another size"
    if _SUITLESS_TRUMPS.get(seen.trump) != _SUITLESS_TRUMPS.get(rules.trump):
        return f"played {_SUITLESS_TRUMPS.get(seen.trump, 'with a trump')}"
    exchange = {seen.trump: rules.trump, rules.trump: seen.trump}
    hand = tuple(Card(card.rank, exchange.get(card.suit, card.suit)) for card in seen.hand)
    if not all(card in rules.deck for card in hand):
        return "with a card outside this deck"
    return why_no_choice(rules, seen.earlier, seen.bid) or Observation(seen.earlier, hand, seen.bid)


def _listed(words: Sequence[str]) -> str:
    return ", ".join([*map(quoted, words[:_MOST_LISTED]), *["..."] * (len(words) > _MOST_LISTED)])


def _rows_of(rows: Sequence[SheetRow], player: str | None) -> tuple[str, list[SheetRow]]:
    """The name as the file first spells it, and its rows."""
    names: dict[str, str] = {}
    for line, cells in rows:
        if not cells["player"]:
            raise InputError(f"Line {line} names no player. Give the name on every row.")
        names.setdefault(name_key(cells["player"]), cells["player"])
    if not names:
        raise InputError("It has no rows below the header.")
    listed = _listed(list(names.values()))
    if player is None and len(names) > 1:
        raise InputError(f"It has rows for {listed}. Pick one after a colon, as in hands.csv:Ann.")
    key = next(iter(names)) if player is None else name_key(player)
    if key not in names:
        raise InputError(f"It has no rows for {quoted(player)}, only for {listed}.")
    return names[key], [row for row in rows if name_key(row.cells["player"]) == key]


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def _assumed(sheet: SheetContent, rules: Rules) -> str:
    """Sentences on the optional columns that are missing, and on any that may have been meant."""
    missing, note = _LAYOUT.optional.keys() - sheet.rows[0].cells.keys(), ""
    if "trump" in missing:
        note += (
            f" The file has no column for trump, so every row is read as {trump_name(rules.trump)}."
        )
    if missing and sheet.ignored:
        note += f" Columns ignored: {_listed(sheet.ignored)}."
    return note


def _gather(
    path: str | PathLike[str],
    player: str | None,
    rules: Rules,
    observe: Callable[[_Seen, Rules], Kept | str],
) -> tuple[str, list[Kept], str]:
    """The player's name, what `observe` keeps of the rows, and a note on the rest."""
    text = read_text(path, _WHAT, MAX_BYTES)
    with blaming(f"The {file_label(path, _WHAT)}"):
        sheet = read_sheet(text, _LAYOUT)
        name, own = _rows_of(sheet.rows, player)
        observed = []
        for line, cells in own:
            with blaming(f"Line {line}"):
                observed.append(observe(_read_row(cells, rules), rules))
        used = [item for item in observed if not isinstance(item, str)]
        left_out = Counter(item for item in observed if isinstance(item, str))
        reasons = tallied(left_out)
        if not used:
            raise InputError(f"No row for {quoted(name)} shows a choice in this game: {reasons}.")
    note = f"Learned from {_rows(len(used))} for {name}; "
    note += f"{left_out.total():,} left out ({reasons})." if left_out else "none left out."
    return name, used, note + _assumed(sheet, rules)


def read_sample(
    path: str | PathLike[str], player: str | None, rules: Rules
) -> tuple[str, list[Observation], str]:
    """The player's rows count whatever their seat, since the deal moves round the table."""
    return _gather(path, player, rules, _observe)


@lru_cache(maxsize=1024)
def _table_of(rules: Rules, players: int, cards: int, trump: str) -> Rules | None:
    try:
        # A row gives the cards that its player looked at, so it is from no forehead hand.
        rules = replace(rules, forehead=False)
        return replace(rules, players=players, cards=cards, trump=trump, turned=None)
    except InputError:
        return None


def _observe_at_own_table(seen: _Seen, rules: Rules) -> tuple[Rules, Observation] | str:
    table = _table_of(rules, seen.players, len(seen.hand), seen.trump)
    if table is None:
        return "from a hand that these rules cannot deal"
    found = _observe(seen, table)
    return found if isinstance(found, str) else (table, found)


def read_all_hands(
    path: str | PathLike[str], player: str | None, rules: Rules
) -> tuple[str, list[tuple[Rules, Observation]], str]:
    """Rows of any hand size, table or trump, each with the rules that it was played under."""
    return _gather(path, player, rules, _observe_at_own_table)
