"""Which column of a score sheet holds what, from headings as people write them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gametree.errors import InputError, blaming, quoted
from gametree.files.names import name_key, plain
from gametree.files.sheets import (
    cell_number,
    find_header,
    header_cells,
    is_blank_or_comment,
    records,
)

BID, TRICKS = "bid", "tricks"
Key = tuple[str, str]  # a player's `name_key`, or "" for the whole row; and the column

_SPELLINGS = {
    BID: "bids?|calls?|called|bets?|predict(?:ions?|ed)|tricks.?bid",
    TRICKS: "(?:tricks?.?)?(?:won|taken|made)|tricks?|took|got|actual",
    "player": "(?:player.?)?names?|players?",
    "hand": r"(?:hand|round|deal)s?.?(?:no|number|#)?|rd|no|#",
    "cards": "(?:(?:number|no)[. ]*of.?|#.?)?cards?(?:.?(?:each|dealt|per.hand))?|(?:hand.?)?size",
    "trump": "trumps?(?:.?suit)?|suit",
    "dealer": "dealer|dealt.by",
    "score": "(?:running.?)?(?:scores?|totals?|points|pts)",
}
_MARKS = r"[\s_:.()\[\]/\u2013-]"
_WHOLE = {column: re.compile(it, re.IGNORECASE) for column, it in _SPELLINGS.items()}
# "Ann bid", "Ann's bid" or "AnnBid"; and then "Bid (Ann)".
_NAMED = [
    (column, re.compile(pattern.format(word=f"(?i:{_SPELLINGS[column]})", gap=_MARKS)))
    for pattern in (
        "(?P<name>.+?)(?:['\u2019][sS]?)?(?:{gap}+|(?<=[a-z])(?=[A-Z])){word}{gap}*",
        "{word}{gap}+(?P<name>.+?)[)\\]]?",
    )
    for column in (BID, TRICKS, "score")
]
_LONGEST_HEADING = 60
_FOOTER = re.compile(r"(?i)(?:grand |final |running )?(?:totals?|sums?|scores?|winner|points)\W*")
_MOST_LISTED = 8
_LAYOUTS = (
    'A score sheet needs a header with two columns for each player, as in "Ann bid" and "Ann '
    'tricks", or else with the columns "Player", "Bid" and "Tricks".'
)


class ScoreRow(NamedTuple):
    line: int
    cells: Mapping[Key, str]


class ScoreRows(NamedTuple):
    names: list[str]  # from the header. It has none if each row names its player.
    rows: list[ScoreRow]
    notes: list[str]  # on whatever was passed over


def _meaning(heading: str) -> tuple[str, str]:
    """The player's name, and the column. Either may be empty."""
    if not heading or len(heading) > _LONGEST_HEADING:
        return "", ""
    heading = plain(heading)
    for column, pattern in _WHOLE.items():
        if pattern.fullmatch(heading.rstrip(".: ")):
            return "", column
    for column, pattern in _NAMED:
        if match := pattern.fullmatch(heading):
            return match["name"], column
    return "", ""


def _fitness(headings: Sequence[str]) -> int:
    """Twice the columns for bids and tricks that pair off, and 1 for a lone one."""
    columns = Counter(_meaning(heading)[1] for heading in headings)
    return 2 * min(columns[BID], columns[TRICKS]) or min(columns[BID] + columns[TRICKS], 1)


def _could_be_a_row(cells: Sequence[str]) -> bool:
    return sum(cell_number(cell) is not None for cell in cells) >= 2


def _named_above(meanings: Sequence[tuple[str, str]], above: Sequence[str]) -> Iterator[Key]:
    """A header of two rows, where each name stands above the first of its columns."""
    name = ""
    for place, (_, column) in enumerate(meanings):
        cell = plain("".join(above[place : place + 1]))
        if column in (BID, TRICKS, "score"):
            yield (name := cell or name), column
        else:
            yield (name := ""), column or _meaning(cell)[1]


def _places(line: int, meanings: Sequence[tuple[str, str]]) -> tuple[list[str], dict[Key, int]]:
    """The players, and the place of each column that is read."""
    names: dict[str, str] = {}
    for name, column in meanings:
        if name and column in (BID, TRICKS):
            names.setdefault(name_key(name), name)
    places: dict[Key, int] = {}
    for place, (name, column) in enumerate(meanings):
        is_unused = names and not name and column in (BID, TRICKS, "player")
        if column in ("", "score") or is_unused:
            continue
        if places.setdefault((name_key(name), column), place) != place:
            what = quoted(f"{name} {column}".strip())
            raise InputError(f"Row {line} has two columns for {what}. {_LAYOUTS}")
    for key, name in (names or {"": ""}).items():
        for column in (BID, TRICKS) if name else (BID, TRICKS, "player"):
            if (key, column) not in places:
                what = quoted(f"{name} {column}".strip())
                raise InputError(f"Row {line} has no column for {what}. {_LAYOUTS}")
    return list(names.values()), places


def _some(items: Sequence[object]) -> str:
    return ", ".join([*map(quoted, items[:_MOST_LISTED]), *["..."] * (len(items) > _MOST_LISTED)])


def _is_remark(cells: Sequence[str], read: Mapping[Key, str], is_first: bool) -> bool:
    """A row of totals, a line of words, or a second row of headings."""
    first = next(cell.strip() for cell in cells if cell.strip())
    if _FOOTER.fullmatch(first):
        return True
    if any(cell_number(cell) is not None for cell in read.values()):
        return False
    if is_first and any(text for (_, column), text in read.items() if column == BID):
        return True
    return not any(read.values()) or sum(bool(cell.strip()) for cell in cells) == 1


def has_score_header(text: str) -> bool:
    """Whether some row has a heading for bids and one for tricks."""
    return _fitness(header_cells(text, _fitness, _could_be_a_row)) >= 2


def read_score_rows(text: str) -> ScoreRows:
    start, delimiter = find_header(text, _fitness)
    found = records(text, start, delimiter, _could_be_a_row)
    start, headings = next(found, (start, []))
    if not _fitness(headings):
        raise InputError(_LAYOUTS)
    meanings = list(map(_meaning, headings))
    above: list[str] = []
    if meanings.count(("", BID)) > 1:
        top = "\n".join(text.split("\n", start)[: start - 1])
        *_, (_, above) = (0, []), *records(top, 1, delimiter, _could_be_a_row)
        meanings = list(_named_above(meanings, above))
    names, places = _places(start, meanings)
    rows: list[ScoreRow] = []
    remarks = []
    for line, cells in found:
        if cells in (headings, above) or is_blank_or_comment(cells):
            continue
        with blaming(f"Row {line}"):
            read = {key: plain("".join(cells[at : at + 1])) for key, at in places.items()}
        if _is_remark(cells, read, not rows):
            remarks.append(line)
        elif any(cell_number(cell) is not None for cell in cells[len(headings) :]):
            raise InputError(f"Row {line} has more numbers than the header has columns.")
        else:
            rows.append(ScoreRow(line, read))
    unused = [it.strip() for at, it in enumerate(headings) if at not in places.values()]
    passed = {"columns": _some([*dict.fromkeys(filter(None, unused))]), "rows": _some(remarks)}
    notes = [f"These {what} were not read: {it}." for what, it in passed.items() if it]
    return ScoreRows(names, rows, notes)
