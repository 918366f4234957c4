"""A whole LaTeX document, in ASCII, that any engine compiles."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TextIO

from reports.document import Document, Heading, Table
from reports.formats.text import alignments, cell_rows, escaped, printable

_PREAMBLE = r"""% Needs the packages array, booktabs, fontenc, geometry and longtable.
\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\begin{document}"""
_LINE = 500  # points across the page
# For a 10-point document: the command, the points in a digit, and the points beside each column.
_NORMAL, _SMALL = ("", 5, 6), (r"\small", 4.63, 4)
_SMALLER, _SMALLEST = (r"\footnotesize", 4.25, 3), (r"\scriptsize", 3.99, 2)
_TIGHT = (r"\footnotesize", 4.25, 2)
_LAYOUTS = [  # whether cells may wrap, and the size, from best to worst
    *((False, size) for size in (_NORMAL, _SMALL, _SMALLER, _TIGHT)),
    *((True, size) for size in (_SMALL, _SMALLER, _SMALLEST)),
]
_WIDEST = 1.7
_WIDTHS = {
    **dict.fromkeys("abcdeghknopquvxyz", 1.12),
    **dict.fromkeys("0123456789/–", 1.0),
    **dict.fromkeys("()rst", 0.8),
    **dict.fromkeys(" .,:;-'fijl", 0.67),
}
_NEVER_WRAPPED = 12  # digits
_KEPT_TOGETHER = 20  # rows

# Much of pylatexenc's table needs further packages. These compile without: Latin letters, but for
# U+0149, with punctuation and common signs.
_IN_STANDARD_FONTS = {*range(0x149), *range(0x14A, 0x180), *map(ord, "–—‘’“”…€−≤≥→")}
_OWN_COMMANDS = {
    "[": "{[}",  # braces keep these three from being read as options of the line break before them
    "]": "{]}",
    "*": "{*}",
    "|": r"\textbar",
    '"': r"\textquotedbl",
    "`": r"\textasciigrave",
    "×": r"$\times$",
    "♠": r"$\spadesuit$",
    "♥": r"$\heartsuit$",
    "♦": r"$\diamondsuit$",
    "♣": r"$\clubsuit$",
}


@cache
def _encoder() -> Callable[[str], str]:
    from pylatexenc import latexencode  # slow to load

    known = latexencode.get_builtin_uni2latex_dict()
    commands = {code: known[code] for code in known.keys() & _IN_STANDARD_FONTS}
    commands |= str.maketrans(_OWN_COMMANDS)
    rule = latexencode.UnicodeToLatexConversionRule(latexencode.RULE_DICT, commands)
    return latexencode.UnicodeToLatexEncoder(
        conversion_rules=[rule],
        replacement_latex_protection="braces-after-macro",
        unknown_char_policy=lambda character: inline(escaped(character)),
        unknown_char_warning=False,
    ).unicode_to_latex


def inline(text: str) -> str:
    # A flag's two hyphens would print as a dash.
    return _encoder()(printable(text)).replace("--", "-{}-{}")


def paragraph(text: str) -> str:
    return "\n\n".join(map(inline, text.split("\n")))


def _row(texts: Iterable[str]) -> str:
    return " & ".join(map(inline, texts)) + r" \\"


def _width(text: str) -> float:
    """In the widths of a digit. It errs on the wide side."""
    return sum(_WIDTHS.get(character, _WIDEST) for character in text)


def _fitted(columns: list[list[str]], room: float, wraps_cells: bool) -> list[float] | None:
    """Widths for columns that each start with their heading, if they can fit the `room`.

    Headings wrap first, and then the long cells. No word is broken.
    """
    whole = [max(map(_width, column)) for column in columns]
    words = [max(map(_width, " ".join(column).split()), default=0) for column in columns]
    cells = [max([w, *map(_width, column[1:])]) for column, w in zip(columns, words, strict=True)]
    short = [c if c <= _NEVER_WRAPPED else w for c, w in zip(cells, words, strict=True)]
    if sum(whole) <= room:
        return whole
    for least, most in [(cells, whole), (short, cells)][: 1 + wraps_cells]:
        if sum(least) <= room:
            part = (room - sum(least)) / (sum(most) - sum(least))
            return [low + part * (high - low) for low, high in zip(least, most, strict=True)]
    return None


def _layout(table: Table, rows: list[list[str]], line: float) -> tuple[str, str, bool]:
    """The size of type, the columns' types, and whether cells wrap. Smaller type is tried first."""
    columns = [list(column) for column in zip(table.columns, *rows, strict=True)]
    for wraps_cells, (size, digit, gap) in _LAYOUTS[table.compact :]:  # noqa: B007
        if widths := _fitted(columns, (line - 2 * gap * len(columns)) / digit, wraps_cells):
            break

    def column_type(side: str, width: float, column: list[str]) -> str:
        if width >= max(map(_width, column)):
            return side
        ragged = "raggedleft" if side == "r" else "raggedright"
        return rf">{{\{ragged}\arraybackslash}}p{{{width * digit:.1f}pt}}"

    if not widths:  # nothing fits, so the columns share the line
        widths = [(line / len(columns) - 2 * gap) / digit for _ in columns]
    types = "".join(map(column_type, alignments(table), widths, columns))
    return rf"{size}\setlength{{\tabcolsep}}{{{gap}pt}}", types, wraps_cells


def _grid(table: Table, line: float) -> tuple[str, str, str, list[str]]:
    """The size of type, the columns' types, the head and the body, to fit `line` points."""
    rows = [[cell.text for cell in row] for row in cell_rows(table)]
    size, types, wraps_cells = _layout(table, rows, line)
    head = "\n".join([r"\toprule", _row(table.columns), r"\midrule"])
    space = r"\addlinespace[2pt]" * wraps_cells  # shows where a wrapped row ends
    return size, types, head, [*(_row(row) + space for row in rows), r"\bottomrule"]


def long_table(table: Table) -> str:
    size, types, head, body = _grid(table, _LINE)
    lines = [rf"\begingroup{size}", rf"\begin{{longtable}}[l]{{{types}}}", head + r"\endhead"]
    return "\n".join([*lines, *body, r"\end{longtable}", r"\endgroup"])


def numbered_table(table: Table, line: float) -> str:
    """Centred, with its caption and note. Only a long one breaks between pages.

    It needs the package caption too.
    """
    size, types, head, body = _grid(table, line)
    title = inline(table.title)
    note = rf"\parbox{{\linewidth}}{{\footnotesize {inline(table.note)}}}" * bool(table.note)
    if len(table.rows) > _KEPT_TOGETHER:
        lines = [rf"\begingroup{size}", rf"\begin{{longtable}}{{{types}}}"]
        lines += [rf"\caption{{{title}}}\\*", head + r"\endfirsthead", head + r"\endhead", *body]
        return "\n".join([*lines, r"\end{longtable}", r"\endgroup", note])
    lines = [r"\begin{center}\begin{minipage}{\linewidth}\centering"]
    lines += [rf"\captionof{{table}}{{{title}}}"] * bool(title)
    lines += [rf"{size}\begin{{tabular}}{{{types}}}", head, *body, r"\end{tabular}\par\smallskip"]
    return "\n".join([*lines, note + r"\end{minipage}\end{center}"])


def _table(table: Table) -> Iterator[str]:
    if table.title:
        yield rf"\subsubsection*{{{inline(table.title)}}}"
    yield long_table(table)
    yield paragraph(table.note)


def table_fragment(table: Table) -> str:
    r"""For \input in a document of the reader's own."""
    needs = "% Needs the packages array, booktabs and longtable, and T1 font encoding."
    return "\n\n".join(filter(None, [needs, *_table(table)])) + "\n"


def write_latex(document: Document, stream: TextIO) -> None:
    parts = [_PREAMBLE, rf"\section*{{{inline(document.title)}}}"]
    for block in document.blocks():
        if isinstance(block, Table):
            parts += _table(block)
        elif isinstance(block, Heading):
            parts.append(rf"\subsection*{{{inline(block.text)}}}")
        else:
            parts.append(paragraph(block))
    stream.write("\n\n".join([*filter(None, parts), r"\end{document}"]) + "\n")
