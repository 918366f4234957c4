"""Reads a CSV file as spreadsheets and people write it, down to rows of named cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gametree.errors import InputError, TooLargeError, quoted

MAX_ROWS = 100_000

_DELIMITERS = ",;\t|"
_HEADER_SEARCH = 50  # lines
_ROW_LIKE = 4  # delimiters


class SheetRow(NamedTuple):
    line: int
    cells: Mapping[str, str]  # by column; an optional column that the file lacks is absent


def plain(text: str) -> str:
    """One spelling for text that differs only in spacing or in how accents are stored."""
    return " ".join(re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text)).split())


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # A stray quote would silently swallow the rows below it.
            if any("\n" in cell and cell.count(delimiter) >= _ROW_LIKE for cell in cells):
                raise csv.Error
            yield line, [plain(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"Line {line} opens a quote that never closes, or is too long.") from None


def _columns(cells: Sequence[str], spellings: Mapping[str, str]) -> list[str | None]:
    return [spellings.get(re.sub("[^a-z]", "", cell.lower())) for cell in cells]


def _find_header(
    text: str, spellings: Mapping[str, str], required: Sequence[str]
) -> tuple[int, str, list[str | None]]:
    """Its line, its delimiter and its columns. Titles may come before it.

    The delimiter is the one that yields the columns. A sniffer goes by the shape of all the lines,
    and is misled by titles and by short rows.
    """
    candidates = [
        (number, delimiter, _columns(cells, spellings))
        for number, line in enumerate(text.split("\n", _HEADER_SEARCH)[:_HEADER_SEARCH], start=1)
        for delimiter in _DELIMITERS
        for _, cells in _lines(line[: csv.field_size_limit() - 1], delimiter)
    ]
    number, delimiter, columns = max(
        candidates, key=lambda found: len({*required} & {*found[2]}), default=(1, ",", [])
    )
    missing = [name for name in required if name not in columns]
    if missing:
        found = f"Line {number} lacks {', '.join(missing)}. " if missing != [*required] else ""
        raise InputError(f"{found}It needs a header with the columns {', '.join(required)}.")
    for name in filter(None, columns):
        if columns.count(name) > 1:
            raise InputError(f"Line {number} has two columns for {quoted(name)}. Keep one.")
    return number, delimiter, columns


def read_rows(text: str, spellings: Mapping[str, str], required: Sequence[str]) -> list[SheetRow]:
    """`spellings` maps a heading's letters, in lower case, to its column."""
    header, delimiter, columns = _find_header(text, spellings, required)
    body = "\n" * header + "".join(text.split("\n", header)[header:])  # keeps the line numbers
    rows: list[SheetRow] = []
    for line, cells in _lines(body, delimiter):
        filled = [cell for cell in cells if cell]
        is_comment = len(filled) == 1 and filled[0].startswith("#")
        if not filled or is_comment or _columns(cells, spellings) == columns:
            continue
        if any(cells[len(columns) :]):
            raise InputError(
                f"Line {line} has more cells than the header. Put quotes around a cell that holds "
                f"{quoted(delimiter)}, or write bids with spaces, as in 1 0."
            )
        if len(rows) == MAX_ROWS:
            raise TooLargeError(f"It has over {MAX_ROWS:,} rows, the limit.")
        cells += [""] * (len(columns) - len(cells))
        rows.append(SheetRow(line, {n: cell for n, cell in zip(columns, cells, strict=False) if n}))
    return rows
