"""Prints a document in each output format. Whatever text it holds stays text in all of them."""

from typing import TextIO

from gametree.errors import one_of
from reports.document import Document
from reports.formats.data import write_csv, write_json
from reports.formats.latex import write_latex
from reports.formats.markdown import write_markdown
from reports.formats.terminal import write_table

_WRITERS = {
    "table": write_table,
    "json": write_json,
    "csv": write_csv,
    "markdown": write_markdown,
    "latex": write_latex,
}
FORMATS = tuple(_WRITERS)


def parse_format(format: str) -> str:
    return one_of("format", format, FORMATS)


def render(document: Document, format: str, stream: TextIO) -> None:
    _WRITERS[parse_format(format)](document, stream)
