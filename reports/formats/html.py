"""A piece of HTML, for the web app. It has no markup but its own."""

from collections.abc import Iterable
from html import escape

from reports.document import Block, Cell, Document, Heading, Table
from reports.formats.text import alignments, cell_rows, printable

_WORDY = 80  # characters in the last column, which then gets a line of its own


def _text(text: str) -> str:
    return "<br>".join(escape(printable(line)) for line in text.split("\n"))


def _cell(tag: str, cell: Cell, side: str) -> str:
    classes = {
        "right": side == "r",
        "faint": cell.faint,
        f"tone-{cell.tone}": cell.tone is not None,
    }
    names = escape(" ".join(name for name, applies in classes.items() if applies))
    opening = f'{tag} class="{names}"' if names else tag
    return f"<{opening}>{_text(cell.text)}</{tag}>"


def _table(table: Table) -> str:
    def row(tag: str, cells: Iterable[Cell]) -> str:
        pairs = zip(cells, alignments(table), strict=False)
        return f"<tr>{''.join(_cell(tag, cell, side) for cell, side in pairs)}</tr>"

    title = f"<figcaption>{_text(table.title)}</figcaption>" if table.title else ""
    head = row("th", map(Cell, table.columns))
    body = "".join(row("td", cells) for cells in cell_rows(table))
    is_wordy = any(len(cells[-1].text) > _WORDY for cells in cell_rows(table))
    kind = ' class="compact"' if table.compact else ' class="wordy"' * is_wordy
    note = f'<p class="note">{_text(table.note)}</p>' if table.note else ""
    grid = f"<table{kind}><thead>{head}</thead><tbody>{body}</tbody></table>"
    return f'<figure>{title}<div class="scroll">{grid}</div>{note}</figure>'


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Heading):
        return f"<h3>{_text(block.text)}</h3>"
    return f"<p>{_text(block)}</p>"


def blocks_html(blocks: Iterable[Block]) -> str:
    return "".join(_block(block) for block in blocks if block)


def document_html(document: Document) -> str:
    return f"<h2>{_text(document.title)}</h2>{blocks_html(document.blocks())}"
