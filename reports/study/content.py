"""What a chapter holds, apart from how it is published. All text is plain: formats escape it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reports.document import Heading, Table


class NamedTable(NamedTuple):
    name: str  # the stem of its .csv and .tex files; unique in the study
    table: Table


class Figure(NamedTuple):
    name: str  # the stem of its .svg file; unique in the study
    caption: str  # also its alternative text
    svg: str


class Formula(NamedTuple):
    """Displayed lines of mathematics in plain Unicode, which need no renderer."""

    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


Part = str | Heading | NamedTable | Figure | Formula | Bullets  # a string is a paragraph


@dataclass(frozen=True)
class Chapter:
    name: str  # the stem of its Markdown file, and its anchor in the page
    title: str
    parts: Sequence[Part]
    # By question, from 1 to 6: this chapter's sentences for the opening page of answers.
    answers: Mapping[int, str] = field(default_factory=dict)
    is_sheet: bool = False  # a cheat sheet, printed on a page of its own


def table(
    name: str,
    title: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    align: str = "",
    note: str = "",
) -> NamedTable:
    cells = [[str(cell) for cell in row] for row in rows]
    return NamedTable(name, Table(title, columns, cells, align, note))
