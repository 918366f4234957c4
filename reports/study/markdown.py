"""The study as Markdown. Links lead only to other Markdown files and to figures."""

from collections.abc import Iterable, Iterator, Sequence

from reports.document import Heading
from reports.formats.markdown import inline, paragraph, table_parts
from reports.formats.text import printable
from reports.study import opening
from reports.study.content import Bullets, Chapter, Figure, Formula, NamedTable, Part
from reports.study.folder import OPENING, chapter_file, figure_file


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _link(chapter: Chapter) -> str:
    return f"[{inline(chapter.title)}]({chapter_file(chapter)})"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


def _blocks(part: Part) -> Iterator[str]:
    if isinstance(part, NamedTable):
        yield from table_parts(part.table)
    elif isinstance(part, Figure):
        yield f"![{inline(part.caption)}]({figure_file(part)})"
        yield f"*{inline(part.caption)}*"
    elif isinstance(part, Formula):
        lines = [printable(line) for line in part.text.split("\n")]
        fence = "`" * max(3, part.text.count("`") + 1)
        yield "\n".join([f"{fence}text", *lines, fence])
    elif isinstance(part, Bullets):
        yield _bullets(map(paragraph, part.items))
    elif isinstance(part, Heading):
        yield f"## {inline(part.text)}"
    else:
        yield paragraph(part)


def chapter_markdown(chapter: Chapter) -> str:
    body = (block for part in chapter.parts for block in _blocks(part))
    return _joined([f"# {inline(chapter.title)}", *body, f"[Answers and contents]({OPENING})"])


def opening_markdown(chapters: Sequence[Chapter], quick: bool) -> str:
    blocks = [f"# {inline(opening.TITLE)}", paragraph(opening.INTRODUCTION)]
    if quick:
        blocks.append(f"> {inline(opening.QUICK_NOTICE)}")
    for answer in opening.answers(chapters):
        blocks.append(f"**{answer.number}. {inline(answer.question)}**")
        blocks.append(f"{paragraph(answer.text)} ({'; '.join(map(_link, answer.chapters))})")
    for heading, are_sheets in (("Chapters", False), ("Cheat sheets", True)):
        links = [_link(chapter) for chapter in chapters if chapter.is_sheet == are_sheets]
        blocks += [f"## {heading}", _bullets(links)] if links else []
    blocks.append(
        "`make reports` writes these pages. Beside them it puts `index.html`, which holds the "
        "whole study and an explorer of the bidding, and every table as CSV and LaTeX."
    )
    return _joined(blocks)
