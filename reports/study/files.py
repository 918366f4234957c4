"""Every file of the study, as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from reports.formats.data import csv_text
from reports.formats.latex import table_fragment
from reports.formats.text import cell_rows
from reports.study.content import Chapter, Figure, NamedTable
from reports.study.folder import OPENING, PAGE, chapter_file, figure_file, table_file
from reports.study.markdown import chapter_markdown, opening_markdown
from reports.study.page import page_html


def chapter_files(chapter: Chapter) -> Iterator[tuple[str, str]]:
    yield chapter_file(chapter), chapter_markdown(chapter)
    for part in chapter.parts:
        if isinstance(part, Figure):
            yield figure_file(part), part.svg
        elif isinstance(part, NamedTable):
            rows = ([cell.text for cell in row] for row in cell_rows(part.table))
            yield table_file(part, "csv"), csv_text([part.table.columns, *rows])
            yield table_file(part, "tex"), table_fragment(part.table)


def study_files(
    chapters: Sequence[Chapter], explorer: dict[str, Any], quick: bool
) -> dict[str, str]:
    """By path within the study's folder."""
    files = [
        (OPENING, opening_markdown(chapters, quick)),
        (PAGE, page_html(chapters, explorer, quick)),
        *(file for chapter in chapters for file in chapter_files(chapter)),
    ]
    repeated = [name for name, uses in Counter(name for name, _ in files).items() if uses > 1]
    assert not repeated, f"parts of the study share a name: {repeated}"
    return dict(files)
