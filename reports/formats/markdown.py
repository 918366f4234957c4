"""GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from reports.document import Document, Heading, Table
from reports.formats.text import alignments, cell_rows, encodable, printable

_MARKUP = re.compile(r"[\\`*_\[\]|~$#]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LIST_OR_RULE = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+](?:[ -]|$)))")


def inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text).strip()).translate(_ENTITIES)


def paragraph(text: str) -> str:
    lines = (_LIST_OR_RULE.sub(r"\1\\", inline(line)) for line in text.split("\n"))
    return "\\\n".join(line for line in lines if line)


def _row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(texts)} |"


def table_parts(table: Table) -> Iterator[str]:
    if title := inline(table.title):
        yield f"**{title}**"
    rules = ("---:" if side == "r" else "---" for side in alignments(table))
    body = (_row(inline(cell.text) for cell in row) for row in cell_rows(table))
    yield "\n".join([_row(map(inline, table.columns)), _row(rules), *body])
    yield paragraph(table.note)


def write_markdown(document: Document, stream: TextIO) -> None:
    parts = [f"# {inline(document.title)}"]
    for block in document.blocks():
        if isinstance(block, Table):
            parts += table_parts(block)
        elif isinstance(block, Heading):
            parts.append(f"## {inline(block.text)}")
        else:
            parts.append(paragraph(block))
    stream.write(encodable("\n\n".join(filter(None, parts)) + "\n", stream))
