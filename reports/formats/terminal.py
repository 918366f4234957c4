"""Tables for a terminal or a pipe, drawn by rich, which is slow to import and so loaded late."""

import os
import shutil
from typing import TYPE_CHECKING, Literal, TextIO

from reports.document import Cell, Document, Heading, Table
from reports.formats.text import alignments, cell_rows, encodable, printable

if TYPE_CHECKING:
    from rich.table import Table as RichTable
    from rich.text import Text

_PIPED_WIDTH = 80
_WIDEST = 100  # longer lines are hard to read
_NARROWEST = 40
_TONES = {0: "cyan", 1: "green", 2: "magenta"}


def _style(cell: Cell) -> str:
    colour = "" if cell.tone is None else _TONES.get(cell.tone, "")
    return f"{colour} dim".strip() if cell.faint else colour


def _column_widths(columns: "list[list[Text]]", room: int) -> list[int]:
    """Wraps the widest columns first. A table overflows rather than split a number or a card."""
    from rich.cells import cell_len

    widths = [max(1, *(text.cell_len for text in column)) for column in columns]
    words = [[word for text in column for word in text.plain.split()] for column in columns]
    floors = [min(max(map(cell_len, found), default=1), _NARROWEST) for found in words]
    # A header wraps before its cells do, as it costs a line only once.
    bodies = [max((text.cell_len for text in column[1:]), default=0) for column in columns]
    for limits in (list(map(max, floors, bodies)), floors):
        while sum(widths) > room:
            wrappable = [place for place, width in enumerate(widths) if width > limits[place]]
            if not wrappable:
                break
            widths[max(wrappable, key=widths.__getitem__)] -= 1
    return widths


def _grid(table: Table, width: int, stream: TextIO) -> "RichTable":
    from rich.box import Box
    from rich.table import Table as RichTable
    from rich.text import Text

    def text(cell: Cell) -> Text:
        return Text(encodable(printable(cell.text), stream), style=_style(cell))

    headers = [text(Cell(name)) for name in table.columns]
    rows = [[text(cell) for cell in row] for row in cell_rows(table)]
    gap = 1 if table.compact else 2
    gaps = gap * (len(headers) - 1)
    widths = _column_widths(
        [list(column) for column in zip(headers, *rows, strict=True)], width - gaps
    )
    rule = "─" if encodable("─", stream) == "─" else "-"
    blank = "    \n"
    grid = RichTable(
        box=Box(blank * 2 + f" {rule}{rule} \n" + blank * 5, ascii=True),  # a rule under the header
        show_edge=False,
        padding=(0, gap - 1, 0, 0),  # the box adds one more space
        pad_edge=False,
        width=sum(widths) + gaps,
    )
    for header, side, size in zip(headers, alignments(table), widths, strict=True):
        grid.add_column(
            header, justify="right" if side == "r" else "left", width=size, overflow="fold"
        )
    for row in rows:
        grid.add_row(*row)
    return grid


def write_table(document: Document, stream: TextIO) -> None:
    from rich.console import Console, RenderableType
    from rich.text import Text

    on_terminal = stream.isatty()
    coloured = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = shutil.get_terminal_size().columns if on_terminal else _PIPED_WIDTH
    width = max(_NARROWEST, min(width, _WIDEST))
    colours: Literal["standard"] | None = "standard" if coloured else None
    console = Console(
        file=stream, width=width, height=1, color_system=colours, legacy_windows=False
    )

    def draw(renderable: RenderableType, size: int = width) -> str:
        """Line by line, to drop the spaces with which rich pads them."""
        with console.capture() as drawn:
            for segments in console.render_lines(renderable, console.options.update_width(size)):
                line = Text.assemble(*((text, style or "") for text, style, _ in segments))
                line.rstrip()
                console.print(line, soft_wrap=True)
        return drawn.get().removesuffix("\n")

    def prose(words: str, style: str = "") -> str:
        lines = "\n".join(map(printable, words.split("\n")))
        return draw(Text(encodable(lines, stream), style=style, overflow="fold"))

    parts = [prose(printable(document.title), "bold")]
    for block in document.blocks():
        if isinstance(block, Table):
            grid = _grid(block, width, stream)
            title = prose(printable(block.title), "bold")
            pieces = [title, draw(grid, grid.width or width), prose(block.note)]
            parts.append("\n".join(filter(None, pieces)))
        elif isinstance(block, Heading):
            parts.append(prose(printable(block.text), "bold underline"))
        else:
            parts.append(prose(block))
    stream.write("\n\n".join(filter(None, parts)) + "\n")
