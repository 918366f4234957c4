"""What a report says, apart from how it prints. All text is plain: formats escape it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Cell(NamedTuple):
    """Text with a colour. The text alone must carry the meaning."""

    text: str
    tone: int | None = None  # 0, 1 or 2, as for that bid; None is plain
    faint: bool = False  # a mixed choice, or one that hardly arises


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    align: str = ""  # "l" or "r" for each column; left where it runs out
    note: str = ""  # printed below
    compact: bool = False  # a grid of short cells, one space apart


class Heading(NamedTuple):
    text: str


Block = str | Heading | Table  # a string is a paragraph
Record = dict[str, str | int | float | bool | None]


@dataclass(frozen=True)
class Document:
    """Each view is a function, so that a format pays only for the one that it prints."""

    title: str
    blocks: Callable[[], Sequence[Block]]  # for people: table, markdown and latex
    records: Callable[[], Sequence[Record]]  # one tidy table with full precision: csv
    data: Callable[[], dict[str, Any]]  # json
    columns: Sequence[str] = ()  # the csv header, where there may be no records
