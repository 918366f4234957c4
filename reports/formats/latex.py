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
_LINE = 95  # characters that fit across the page
_COLUMN_GAP = 3  # characters
_NEVER_WRAPPED = 12  # characters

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
        unknown_char_policy=lambda character: _inline(escaped(character)),
        unknown_char_warning=False,
    ).unicode_to_latex


def _inline(text: str) -> str:
    # A flag's two hyphens would print as a dash.
    return _encoder()(printable(text)).replace("--", "-{}-{}")


def _paragraph(text: str) -> str:
    return "\n\n".join(map(_inline, text.split("\n")))


def _row(texts: Iterable[str]) -> str:
    return " & ".join(map(_inline, texts)) + r" \\"


def _column_types(table: Table, rows: list[list[str]]) -> str:
    """In a table too wide for the page, the long columns share what the short ones leave."""
    widths = [max(map(len, column)) for column in zip(table.columns, *rows, strict=True)]
    room = _LINE - _COLUMN_GAP * len(widths)
    if sum(widths) <= room:
        return alignments(table)
    long = sum(width for width in widths if width > _NEVER_WRAPPED)
    spare = max(room - sum(widths) + long, _LINE // 3) / _LINE

    def wrapped(side: str, width: int) -> str:
        ragged = "raggedleft" if side == "r" else "raggedright"
        return rf">{{\{ragged}\arraybackslash}}p{{{spare * width / long:.2f}\linewidth}}"

    return "".join(
        side if width <= _NEVER_WRAPPED else wrapped(side, width)
        for side, width in zip(alignments(table), widths, strict=True)
    )


def _table(table: Table) -> Iterator[str]:
    rows = [[cell.text for cell in row] for row in cell_rows(table)]
    if table.title:
        yield rf"\subsubsection*{{{_inline(table.title)}}}"
    lines = [
        r"\begingroup" + r"\small\setlength{\tabcolsep}{3pt}" * table.compact,
        rf"\begin{{longtable}}[l]{{{_column_types(table, rows)}}}",
        r"\toprule",
        _row(table.columns),
        r"\midrule\endhead",
        *map(_row, rows),
        r"\bottomrule",
        r"\end{longtable}",
        r"\endgroup",
    ]
    yield "\n".join(lines)
    yield _paragraph(table.note)


def table_fragment(table: Table) -> str:
    r"""For \input in a document of the reader's own."""
    needs = "% Needs the packages array, booktabs and longtable, and T1 font encoding."
    return "\n\n".join(filter(None, [needs, *_table(table)])) + "\n"


def write_latex(document: Document, stream: TextIO) -> None:
    parts = [_PREAMBLE, rf"\section*{{{_inline(document.title)}}}"]
    for block in document.blocks():
        if isinstance(block, Table):
            parts += _table(block)
        elif isinstance(block, Heading):
            parts.append(rf"\subsection*{{{_inline(block.text)}}}")
        else:
            parts.append(_paragraph(block))
    stream.write("\n\n".join([*filter(None, parts), r"\end{document}"]) + "\n")
