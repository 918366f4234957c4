"""A whole LaTeX document, in ASCII, that any engine compiles."""

import unicodedata
from collections.abc import Iterable, Iterator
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

_COMMANDS = (
    {character: f"\\{character}" for character in "&%$#_{}"}
    # Braces keep these from being read as options of the line break before them.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "♠": r"$\spadesuit$",
        "♥": r"$\heartsuit$",
        "♦": r"$\diamondsuit$",
        "♣": r"$\clubsuit$",
        "×": r"$\times$",
        "±": r"$\pm$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "→": r"$\rightarrow$",
        "·": r"$\cdot$",
        "\N{MINUS SIGN}": "$-$",
        "\N{EN DASH}": r"\textendash{}",
        "\N{EM DASH}": r"\textemdash{}",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "ß": r"\ss{}",
        "ø": r"\o{}",
        "Ø": r"\O{}",
        "æ": r"\ae{}",
        "Æ": r"\AE{}",
        "ł": r"\l{}",
        "Ł": r"\L{}",
    }
)
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))


def _character(character: str) -> str:
    if character in _COMMANDS or character.isascii():
        return _COMMANDS.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    letter, accent = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and accent in _ACCENTS:
        return f"\\{_ACCENTS[accent]}{{{letter}}}"
    return _inline(escaped(character))  # the standard fonts lack it


def _inline(text: str) -> str:
    latex = "".join(map(_character, unicodedata.normalize("NFC", printable(text))))
    return latex.replace("--", "-{}-{}")  # or a flag's two hyphens would print as a dash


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
