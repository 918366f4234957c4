"""The study as one LaTeX paper, which needs only its PDF figures."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reports.document import Heading, Table
from reports.formats.latex import inline, numbered_table
from reports.formats.text import cell_rows
from reports.study import opening
from reports.study.content import Bullets, Chapter, Figure, Formula, NamedTable, Part, Statement
from reports.study.folder import figure_file
from reports.study.maths import prose_and_maths

_LINE = 450  # points: A4 inside these margins, less a little
_PREAMBLE = r"""% Written by cutthroat report. Run pdflatex three times, in this folder.
\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2.5cm]{geometry}
\usepackage{lmodern,amsmath,amsthm,array,booktabs,caption,graphicx,longtable}
\usepackage[hidelinks]{hyperref}
\captionsetup{font=small,labelfont=bf,hypcap=false}
\captionsetup[table]{position=top,skip=4pt}
\setlength{\LTcapwidth}{\textwidth}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.8ex plus 0.2ex}
\setlength{\emergencystretch}{3em}
\raggedbottom
% Results keep the numbers that they have in the study's other formats.
\newcommand{\resultlabel}{}
\newtheoremstyle{spaced}{2.5ex}{1ex}{\itshape}{}{\bfseries}{.}{.5em}{}
\theoremstyle{spaced}
\newtheorem*{labelled}{\resultlabel}
\newenvironment{theorem}[2]{\renewcommand{\resultlabel}{#1}\begin{labelled}[#2]}{\end{labelled}}"""
_QUOTED = re.compile(r'"([^"]*)"')
_MINUS = re.compile(r"(?:^|(?<=[ (]))-(?= ?\d)")


def _typeset(text: str) -> str:
    """With curly quotation marks and true minus signs."""
    return _MINUS.sub("−", _QUOTED.sub(r"“\1”", text))


def _prose(text: str) -> str:
    pieces = enumerate(prose_and_maths(text))
    return "".join(f"${it}$" if place % 2 else inline(_typeset(it)) for place, it in pieces)


def _table(table: Table) -> str:
    rows = [[_typeset(cell.text) for cell in row] for row in cell_rows(table)]
    return numbered_table(replace(table, rows=rows, note=_typeset(table.note)), _LINE)


def _environment(name: str, body: Iterable[str], arguments: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{arguments}", *body, rf"\end{{{name}}}"])


def _formula(part: Formula) -> str:
    return _environment(
        "align*" if "&" in part.text else "gather*", [part.text.replace("\n", r"\\")]
    )


def _figure(part: Figure) -> str:
    """In place, and not floating, as the text does not cite figures by number."""
    picture = rf"\centering\includegraphics[scale=0.85]{{{figure_file(part, 'pdf')}}}"
    caption = rf"\captionof{{figure}}{{{inline(part.caption)}}}"
    return _environment("center", [_environment("minipage", [picture, caption], r"{\linewidth}")])


def _statement(part: Statement) -> str:
    arguments = f"{{{part.kind} {part.number}}}{{{inline(part.status)}}}"
    claim = _environment("theorem", _parts(part.claim), arguments)
    return "\n".join([claim, *[_environment("proof", _parts(part.proof))] * bool(part.proof)])


def _part(part: Part) -> str:
    if isinstance(part, NamedTable):
        return _table(part.table)
    if isinstance(part, Figure):
        return _figure(part)
    if isinstance(part, Formula):
        return _formula(part)
    if isinstance(part, Statement):
        return _statement(part)
    if isinstance(part, Bullets):
        items = [rf"\item {_prose(item)}" for item in part.items]
        return _environment("itemize", [r"\setlength{\itemsep}{0pt}", *items]) if items else ""
    if isinstance(part, Heading):
        return rf"\subsection*{{{inline(part.text)}}}"
    return _prose(part)


def _parts(parts: Iterable[Part]) -> Iterator[str]:
    """A blank line ends a paragraph, and a formula belongs to the paragraph before it."""
    for place, part in enumerate(parts):
        yield "\n" * (place > 0 and not isinstance(part, Formula)) + _part(part)


def _section(title: str, label: str, parts: Iterable[Part], questions: Iterable[str] = ()) -> str:
    heading = rf"\section{{{inline(title)}}}\label{{{label}}}"
    asked = (rf"\emph{{{inline(question)}}}" + "\n" for question in questions)
    return "\n".join([heading, *asked, *_parts(parts)])


def _opening(chapters: Sequence[Chapter], quick: bool) -> Iterator[str]:
    yield rf"\title{{{inline(opening.title(quick))}}}\author{{}}\date{{}}\maketitle"
    yield _environment("abstract", [r"\noindent " + _prose(opening.INTRODUCTION)])
    if quick:
        yield _environment("quote", [rf"\textbf{{{inline(opening.QUICK_NOTICE)}}}"])
    yield r"\section*{The answers}"
    for answer in opening.answers(chapters):
        sections = ", ".join(rf"\S\ref{{{chapter.name}}}" for chapter in answer.chapters)
        question = rf"\textbf{{{answer.number}. {inline(answer.question)}}}"
        yield f"{question} {_prose(answer.text)} ({sections})"
    yield rf"\section*{{{inline(opening.RULES_TITLE)}}}"
    yield from map(_prose, opening.RULES)
    yield r"{\setlength{\parskip}{0pt}\tableofcontents}"


def paper_latex(chapters: Sequence[Chapter], quick: bool) -> str:
    main = [chapter for chapter in chapters if not chapter.is_sheet]
    blocks = [_PREAMBLE, r"\begin{document}", *_opening(chapters, quick)]
    blocks += (_section(it.title, it.name, it.parts, opening.questions_of(it)) for it in main)
    blocks.append(r"\clearpage\appendix")
    for chapter in (chapter for chapter in main if chapter.appendix):
        title = f"{chapter.title}: further results"
        blocks.append(_section(title, f"{chapter.name}-further", chapter.appendix))
    if sheets := [chapter for chapter in chapters if chapter.is_sheet]:
        pages = ("\n".join(_parts([Heading(sheet.title), *sheet.parts])) for sheet in sheets)
        blocks += [r"\clearpage" + _section("Cheat sheets", "cheat-sheets", [])]
        blocks += ["\n\n\\clearpage\n".join(pages)]
    return "\n\n".join([*blocks, r"\end{document}"]) + "\n"
