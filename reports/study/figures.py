"""The study's one style of figure, drawn without pyplot and saved as reproducible SVG and PDF."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.figure
import matplotlib.style
from matplotlib import cycler, rc_context

from reports.study.content import Figure

# Okabe and Ito's palette, whose colours stay distinct for colour-blind readers.
BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PURPLE, YELLOW, BLACK = "#56B4E9", "#CC79A7", "#F0E442", "#000000"
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, BLACK, YELLOW)
BID_COLOURS = (SKY, ORANGE, GREEN)  # by bid; black text reads on each
GREY = "#777777"

_STYLE = {
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.facecolor": "white",  # so that it reads on a dark page
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 10,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # TrueType, as journals refuse the default Type 3
    "svg.fonttype": "none",  # text stays text, which keeps files small
}


@contextmanager
def drawing(width: float = 6.4, height: float = 3.6) -> Iterator[matplotlib.figure.Figure]:
    """A blank figure, in inches. Draw it and call `to_figure` inside the block."""
    with matplotlib.style.context(["default", _STYLE]):  # "default" hides the user's settings
        yield matplotlib.figure.Figure(figsize=(width, height), layout="constrained")


def legend_above(drawn: matplotlib.figure.Figure, title: str | None = None) -> None:
    """One row, naming what the last panel shows."""
    handles, labels = drawn.axes[-1].get_legend_handles_labels()
    drawn.legend(handles, labels, title=title, loc="outside upper center", ncols=len(labels))


def to_figure(name: str, caption: str, drawn: matplotlib.figure.Figure) -> Figure:
    """The same drawing gives the same bytes, and two figures in one page share no id."""
    text = io.StringIO()
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    with rc_context({"svg.hashsalt": name, "svg.fonttype": "none"}):
        drawn.savefig(text, format="svg", metadata=no_metadata)
    # The salt covers the ids that are referred to. Groups are only numbered, from 1 in each figure.
    svg = text.getvalue().replace('<g id="', f'<g id="{name}-')
    pdf = io.BytesIO()
    drawn.savefig(
        pdf, format="pdf", metadata=dict.fromkeys(["CreationDate", "Creator", "Producer"])
    )
    return Figure(name, caption, svg[svg.index("<svg") :], pdf.getvalue())
