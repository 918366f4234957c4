"""The study as Markdown. Links lead only to files that are committed with it."""

from collections.abc import Iterable, Iterator, Sequence

from reports.document import Heading
from reports.formats.markdown import inline, paragraph, table_parts
from reports.formats.text import printable
from reports.study import opening
from reports.study.content import Bullets, Chapter, Figure, Formula, NamedTable, Part, Statement
from reports.study.folder import OPENING, PAPER, chapter_file, figure_file
from reports.study.maths import plain_maths, plain_paragraph


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _link(chapter: Chapter) -> str:
    return f"[{inline(chapter.title)}]({chapter_file(chapter)})"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


def _prose(text: str) -> str:
    return paragraph(plain_paragraph(text))


def _statement(part: Statement) -> Iterator[str]:
    heads = f"**{part.kind} {part.number}** ({inline(part.status)}).", "*Proof.*"
    for head, passages in zip(heads, (part.claim, part.proof), strict=True):
        if blocks := [block for passage in passages for block in _blocks(passage)]:
            blocks[0] = f"{head} {blocks[0]}"
            if passages is part.proof:
                blocks[-1] += " ∎" if isinstance(passages[-1], str) else "\n\n∎"
            yield from blocks


def _blocks(part: Part) -> Iterator[str]:
    if isinstance(part, NamedTable):
        yield from table_parts(part.table)
    elif isinstance(part, Figure):
        yield f"![{inline(part.caption)}]({figure_file(part, 'svg')})"
        yield f"*{inline(part.caption)}*"
    elif isinstance(part, Formula):
        lines = [printable(line) for line in plain_maths(part.text).split("\n")]
        fence = "`" * max(3, part.text.count("`") + 1)
        yield "\n".join([f"{fence}text", *lines, fence])
    elif isinstance(part, Bullets):
        yield _bullets(map(_prose, part.items))
    elif isinstance(part, Statement):
        yield from _statement(part)
    elif isinstance(part, Heading):
        yield f"## {inline(part.text)}"
    else:
        yield _prose(part)


def chapter_markdown(chapter: Chapter) -> str:
    body = [f"*{inline(question)}*" for question in opening.questions_of(chapter)]
    body += (block for part in chapter.all_parts for block in _blocks(part))
    return _joined([f"# {inline(chapter.title)}", *body, f"[Answers and contents]({OPENING})"])


def opening_markdown(chapters: Sequence[Chapter], quick: bool) -> str:
    blocks = [f"# {inline(opening.title(quick))}", paragraph(opening.INTRODUCTION)]
    if quick:
        blocks.append(f"> {inline(opening.QUICK_NOTICE)}")
    for answer in opening.answers(chapters):
        blocks.append(f"**{answer.number}. {inline(answer.question)}**")
        blocks.append(f"{_prose(answer.text)} ({'; '.join(map(_link, answer.chapters))})")
    blocks += [f"## {opening.RULES_TITLE}", *map(paragraph, opening.RULES)]
    for heading, are_sheets in (("Chapters", False), ("Cheat sheets", True)):
        links = [_link(chapter) for chapter in chapters if chapter.is_sheet == are_sheets]
        blocks += [f"## {heading}", _bullets(links)] if links else []
    blocks.append(
        f"The same study is one LaTeX paper in [{PAPER}]({PAPER}), which `pdflatex` compiles. "
        "`make reports` writes all of these files. It also writes every table as CSV and LaTeX, "
        "and `index.html`, which holds the whole study and an explorer of the bidding."
    )
    return _joined(blocks)
