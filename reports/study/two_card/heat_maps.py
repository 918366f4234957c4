"""One seat's bid for every hand, as a figure."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from gametree.rules import Bids, Rules
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED, hand_classes, kind_of
from reports.grid.layout import rank_label
from reports.study.content import Figure
from reports.study.figures import BID_COLOURS, BLACK, drawing, to_figure
from reports.study.phrases import seat_words
from reports.two_card.hands import CLEAR
from reports.two_card.styles import commonest_bids
from reports.words import spell_bids
from solver.core.solution import Solution
from solver.runtime.arrays import Array

Cells = dict[tuple[int, int], Array]  # by the ranks (across, up): the chance of each bid

_SIDE_AXES = "Lower if suited, else higher", "Higher if suited, else lower"


class Bidding(NamedTuple):
    """One turn to bid."""

    rules: Rules
    earlier: Bids
    chances: Array  # [bid, hand class]


def usual_bidding(solution: Solution, seat: int) -> Bidding:
    """After the commonest bids."""
    earlier = commonest_bids(solution)[:seat]
    return Bidding(solution.rules, earlier, np.asarray(solution.strategy.bid_chances(earlier)))


def cells(bidding: Bidding, kinds: tuple[int, ...]) -> Cells:
    """Unsuited hands are mirrored, to share a square with suited ones."""
    (rules, _, chances), found = bidding, {}
    for hand, column in zip(hand_classes(rules).hands, chances.T, strict=True):
        if (kind := kind_of(rules, hand)) in kinds:
            up, across = hand[::-1] if kind == UNSUITED else hand
            found[across.rank, up.rank] = column
    return found


def _squares(places: list[tuple[int, int]]) -> Path:
    """One rectangle for each run of cells in a row, which keeps the file small."""
    rectangles = []
    for left, up in places:
        if (left - 1, up) not in places:
            right = left
            while (right + 1, up) in places:
                right += 1
            rectangles.append([(left, up), (right + 1, up), (right + 1, up + 1), (left, up + 1)])
    return Path.make_compound_path_from_polys(np.array(rectangles) - 0.5)


def _panel(axes: Axes, title: str, labels: tuple[str, str], shown: Cells, ranks: range) -> None:
    for bid, colour in enumerate(BID_COLOURS):
        if places := [place for place, chances in shown.items() if chances.argmax() == bid]:
            axes.add_patch(PathPatch(_squares(places), facecolor=colour, linewidth=0))
            digit = rf"$\mathrm{{{bid}}}$"
            axes.plot(*np.transpose(places), ls="", marker=digit, ms=6.5, mew=0, color=BLACK)
    if mixed := [place for place, chances in shown.items() if chances.max() < CLEAR]:
        axes.plot(*np.transpose(mixed), ls="", marker="o", ms=11.5, mew=0.7, mfc="none", mec=BLACK)
    if labels == _SIDE_AXES:  # a staircase parts the suited hands from the rest
        axes.step(
            np.array([*ranks, ranks.stop]) - 0.5,
            np.array([*ranks, ranks[-1]]) + 0.5,
            where="post",
            color="white",
        )
    letters, limits = [rank_label(rank) for rank in ranks], (ranks[0] - 0.5, ranks[-1] + 0.5)
    axes.set(title=title, xlabel=labels[0], ylabel=labels[1], xlim=limits, ylim=limits)
    axes.set_xticks(ranks, letters)
    axes.set_yticks(ranks, letters)
    axes.tick_params(bottom=False, left=False, pad=0)


def bids_figure(with_trump: Bidding, without: Bidding) -> Figure:
    rules, seat, sides = with_trump.rules, len(with_trump.earlier), (SUITED, UNSUITED)
    panels = [
        (with_trump, "Two trumps", ("Lower trump", "Higher trump"), (TWO_TRUMPS,)),
        (with_trump, "One trump", ("Side card", "Trump"), (ONE_TRUMP,)),
        (with_trump, "Two side cards", _SIDE_AXES, sides),
        (without, "No-trump game", _SIDE_AXES, sides),
    ]
    caption = f"What {seat_words(rules, seat)} bids with {rules.players} players"
    caption += ", after the commonest earlier bids." if seat else "."
    with drawing(6.4, 6.8) as figure:
        for place, (bidding, title, labels, kinds) in enumerate(panels, 1):
            axes = figure.add_subplot(2, 2, place)
            after = f", after {spell_bids(bidding.earlier)}" if seat else ""
            _panel(axes, title + after, labels, cells(bidding, kinds), rules.deck_ranks)
        key = [Patch(color=colour, label=f"Bid {bid}") for bid, colour in enumerate(BID_COLOURS)]
        ring = Line2D([], [], ls="", marker="o", ms=11.5, mfc="none", mec=BLACK, label="Mixed")
        figure.legend(handles=[*key, ring], loc="outside lower center", ncols=len(key) + 1)
        return to_figure(f"two-card-bids-{rules.players}-seat-{seat + 1}", caption, figure)
