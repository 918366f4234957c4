"""Every file of the study."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from reports.formats.data import csv_text
from reports.formats.latex import table_fragment
from reports.formats.text import cell_rows
from reports.study.content import Chapter, Figure, NamedTable
from reports.study.folder import (
    OPENING,
    PAGE,
    PAPER,
    Content,
    chapter_file,
    figure_file,
    table_file,
)
from reports.study.markdown import chapter_markdown, opening_markdown
from reports.study.page import page_html
from reports.study.paper import paper_latex


def chapter_files(chapter: Chapter) -> Iterator[tuple[str, Content]]:
    yield chapter_file(chapter), chapter_markdown(chapter)
    for part in chapter.all_parts:
        if isinstance(part, Figure):
            yield figure_file(part, "svg"), part.svg
            yield figure_file(part, "pdf"), part.pdf
        elif isinstance(part, NamedTable):
            rows = ([cell.text for cell in row] for row in cell_rows(part.table))
            yield table_file(part, "csv"), csv_text([part.table.columns, *rows])
            yield table_file(part, "tex"), table_fragment(part.table)


def study_files(
    chapters: Sequence[Chapter], explorer: dict[str, Any], quick: bool
) -> dict[str, Content]:
    """By path within the study's folder."""
    files = [
        (OPENING, opening_markdown(chapters, quick)),
        (PAGE, page_html(chapters, explorer, quick)),
        (PAPER, paper_latex(chapters, quick)),
        *(file for chapter in chapters for file in chapter_files(chapter)),
    ]
    repeated = [name for name, uses in Counter(name for name, _ in files).items() if uses > 1]
    assert not repeated, f"parts of the study share a name: {repeated}"
    return dict(files)
