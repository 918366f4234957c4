"""What the formats share: making text safe to show, and reading a table's cells."""

import re
from typing import TextIO

from reports.document import Cell, Table

# Control characters, the marks that reorder text, and the surrogates that stand for stray bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_BREAK = re.compile("\r\n|[\t\n\r\u2028\u2029]")


def escaped(character: str) -> str:
    return character.encode("unicode_escape").decode("ascii")


def printable(text: str) -> str:
    """One line, on which anything that a terminal would obey is spelled out instead."""
    return _UNSAFE.sub(lambda found: escaped(found[0]), _LINE_BREAK.sub(" ", text))


def encodable(text: str, stream: TextIO) -> str:
    """Spells out the characters that the stream's encoding lacks."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def cell_rows(table: Table) -> list[list[Cell]]:
    """Short rows are filled with blanks."""
    rows = [[c if isinstance(c, Cell) else Cell(c) for c in row] for row in table.rows]
    return [row + [Cell("")] * (len(table.columns) - len(row)) for row in rows]


def alignments(table: Table) -> str:
    return table.align.ljust(len(table.columns), "l")[: len(table.columns)]
