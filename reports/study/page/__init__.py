"""The study as one HTML page, which needs no other file and no network."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import jinja2

from reports import grid
from reports.formats.text import alignments, cell_rows
from reports.grid.layout import with_tens
from reports.study import opening
from reports.study.content import Chapter
from reports.study.figures import BID_COLOURS
from reports.study.maths import plain_maths, plain_paragraph


def _svg_address(svg: str) -> str:
    """As an image, a figure cannot share its ids or styles with the rest of the page."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def page_html(chapters: Sequence[Chapter], explorer: dict[str, Any], quick: bool) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters.update(
        alignments=alignments,
        cell_rows=cell_rows,
        maths=plain_maths,
        prose=lambda text: with_tens(plain_paragraph(text)),
        tens=with_tens,
        questions=opening.questions_of,
        svg_address=_svg_address,
        kind=lambda part: type(part).__name__,
    )
    return environment.get_template("page.html").render(
        opening=opening,
        answers=opening.answers(chapters),
        chapters=[chapter for chapter in chapters if not chapter.is_sheet],
        sheets=[chapter for chapter in chapters if chapter.is_sheet],
        explorer=explorer,
        terms=grid.TERMS,
        grid={kind: (grid.FOLDER / f"grid.{kind}").read_text("utf-8") for kind in ("css", "js")},
        bid_colours=BID_COLOURS,
        quick=quick,
    )
