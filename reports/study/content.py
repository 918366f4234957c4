"""What a chapter holds, apart from how it is published.

All text is plain, and formats escape it. The exception is mathematics, which `maths.py` describes:
a `Formula`, and whatever stands between dollar signs in a paragraph or a bullet.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reports.document import Heading, Table


class NamedTable(NamedTuple):
    name: str  # the stem of its .csv and .tex files; unique in the study
    table: Table


class Figure(NamedTuple):
    name: str  # the stem of its .svg and .pdf files; unique in the study
    caption: str  # also its alternative text
    svg: str
    pdf: bytes


class Formula(NamedTuple):
    """Displayed lines of mathematics, which line up at an & in each."""

    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


Passage = str | Formula | Bullets  # a string is a paragraph


class Statement(NamedTuple):
    """A numbered result. Its claim, and its proof if it has one, open with a paragraph."""

    kind: str  # such as "Theorem"
    number: str  # the question's, then its place: the same in every format, so text can cite it
    status: str
    claim: Sequence[Passage]
    proof: Sequence[Passage] = ()


Part = Passage | Heading | NamedTable | Figure | Statement
APPENDIX = "Appendix: further results"


class Section(NamedTuple):
    """A stretch of a chapter, with what it adds to the chapter's appendix."""

    parts: Sequence[Part]
    appendix: Sequence[Part] = ()


@dataclass(frozen=True)
class Chapter:
    name: str  # the stem of its Markdown file, and its anchor in the page
    title: str
    parts: Sequence[Part]
    # By question, from 1 to 6: this chapter's sentences for the opening page of answers.
    answers: Mapping[int, str] = field(default_factory=dict)
    is_sheet: bool = False  # a cheat sheet, printed on a page of its own
    appendix: Sequence[Part] = ()  # what the argument does not need; the paper puts it at the end

    @property
    def all_parts(self) -> list[Part]:
        """For formats that keep a chapter's appendix with it."""
        return [*self.parts, *[Heading(APPENDIX)] * bool(self.appendix), *self.appendix]


def proved(label: str, claim: Sequence[Passage], proof: Sequence[Passage]) -> Statement:
    """`label` is like "Theorem 1.2"."""
    kind, number = label.split()
    return Statement(kind, number, "proved", claim, proof)


def checked(number: str, scope: str, claim: str, holds: bool) -> Statement:
    """A claim with no proof. The study is not written unless the check has just passed."""
    if not holds:
        raise AssertionError(f"Fact {number} of the study is false for {scope}: {claim}")
    return Statement("Fact", number, f"checked by computer for {scope}", [claim])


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
