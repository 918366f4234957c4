"""Reads a CSV file as spreadsheets and people write it, down to rows of named cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import inf
from typing import NamedTuple

from gametree.errors import InputError, TooLargeError, blaming, quoted
from gametree.files.headings import SheetLayout, is_header, named_places, read_header
from gametree.files.names import plain

MAX_ROWS = 100_000
MAX_COLUMNS = 20_000  # Excel has 16,384

_DELIMITERS = ",;\t|"
_HEADER_SEARCH, _HEADER_LINES = 50, 10  # lines: how far down it may start, and how many it spans
_HEADER_TEXT = 500_000  # characters searched
_ROW_LIKE = 4  # delimiters
_SAMPLE_ROWS = 100  # that show what a column holds

# Spreadsheets may write 1 as 1.00, or as 1.00E+00.
_NUMBER = re.compile(r"'?([0-9]{1,2}(?:[.,][0-9]+)?(?:[eE]\+?0?[01])?)")

_Record = tuple[int, list[str]]  # its first line, and its cells
_RowTest = Callable[[Sequence[str]], bool]  # whether these cells, in any order, could hold a row


class SheetRow(NamedTuple):
    line: int
    cells: Mapping[str, str]  # by column; an optional column that the file lacks is absent


class SheetContent(NamedTuple):
    rows: list[SheetRow]
    ignored: list[str]  # the headings of the other columns


def cell_number(cell: str) -> int | None:
    """A whole number of up to two digits, if that is what the cell holds."""
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).strip())
    number = float(match[1].replace(",", ".")) if match else inf
    return int(number) if number < 100 and number.is_integer() else None


def records(text: str, first: int, delimiter: str, is_row: _RowTest) -> Iterator[_Record]:
    """Those that are not empty, from the line numbered `first`."""
    lines = io.StringIO(text.split("\n", first - 1)[-1])
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), first
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise TooLargeError(f"Line {line} has over {MAX_COLUMNS:,} columns, the limit.")
            if any(cells):  # a spreadsheet may save a million empty rows
                _check_quotes(line, cells, delimiter, is_row)
                yield line, cells
            line = first + reader.line_num
    except csv.Error:
        raise InputError(
            f"Line {line} opens a quote that never closes, or has a cell of over "
            f"{csv.field_size_limit():,} characters, the limit."
        ) from None


def find_header(
    text: str, fitness: Callable[[Sequence[str]], int], enough: int = 2
) -> tuple[int, str]:
    """The first line with `enough` fitness, or else the fittest, and its delimiter. Titles may
    come before it.

    The delimiter is the one that yields the columns. A sniffer goes by the shape of all the lines,
    and is misled by titles and by short rows.
    """
    lines = io.StringIO(text[:_HEADER_TEXT]).readlines()
    best, most = (1, ","), 0
    for start in range(min(len(lines), _HEADER_SEARCH)):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):  # with the wrong delimiter, a long line is one huge cell
                part = lines[start : start + _HEADER_LINES]
                cells = next(csv.reader(part, delimiter=delimiter, skipinitialspace=True))
                if (found := fitness(cells[: MAX_COLUMNS + 1])) > most:
                    best, most = (start + 1, delimiter), found
        if most >= enough:
            break
    return best


def header_cells(
    text: str, fitness: Callable[[Sequence[str]], int], is_row: _RowTest
) -> Sequence[str]:
    """Of the line that `find_header` finds."""
    _, cells = next(records(text, *find_header(text, fitness), is_row), (0, []))
    return cells


def _swallows_a_row(cell: str, delimiter: str, is_row: _RowTest) -> bool:
    """Tells what a stray quote makes of the rows below it from a note on several lines."""
    if cell.count(delimiter) < _ROW_LIKE:
        return False
    pieces = re.split(f"[\n{delimiter}]", cell.replace('"', ""))
    return is_row([piece.strip() for piece in pieces])


def _check_quotes(line: int, cells: Sequence[str], delimiter: str, is_row: _RowTest) -> None:
    if any(_swallows_a_row(cell, delimiter, is_row) for cell in cells if "\n" in cell):
        raise InputError(
            f"Line {line} opens a quote that runs on into the rows below it. Close the quote, or "
            "remove it."
        )


def is_blank_or_comment(cells: Sequence[str]) -> bool:
    whole = "".join(cells).strip(" \t\n\xa0\ufeff\u200b")
    is_comment = whole.startswith("#") and sum(bool(cell.strip()) for cell in cells) == 1
    return is_comment or not whole.strip()


def read_sheet(text: str, layout: SheetLayout) -> SheetContent:
    def fitness(cells: Sequence[str]) -> int:
        return len(named_places(cells, layout).keys() & layout.required)

    start, delimiter = find_header(text, fitness, len(layout.required))
    found = records(text, start, delimiter, layout.is_row)
    start, headings = next(found, (start, []))
    named = named_places(headings, layout)

    def is_wanted(cells: Sequence[str]) -> bool:
        if is_blank_or_comment(cells):
            return False
        return not is_header(cells, named, layout) or any(cells[len(headings) :])

    wanted = (record for record in found if is_wanted(record[1]))
    body = list(islice(wanted, MAX_ROWS + 1)) if named else []
    if len(body) > MAX_ROWS:
        raise TooLargeError(f"It has over {MAX_ROWS:,} rows, the limit.")
    places = read_header(start, headings, [cells for _, cells in body[:_SAMPLE_ROWS]], layout)
    rows = []
    for line, cells in body:
        if any(map(str.strip, cells[len(headings) :])):
            raise InputError(
                f"Line {line} has more cells than the header. Put quotes around a cell that holds "
                f"{quoted(delimiter)}, or write bids with spaces, as in 1 0."
            )
        rows.append(_row(line, cells, places))
    ignored = (it.strip() for place, it in enumerate(headings) if place not in places.values())
    return SheetContent(rows, list(filter(None, ignored)))


def _row(line: int, cells: Sequence[str], places: Mapping[str, int]) -> SheetRow:
    with blaming(f"Line {line}"):
        return SheetRow(line, {n: plain("".join(cells[p : p + 1])) for n, p in places.items()})
