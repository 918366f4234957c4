"""Draws the gap against solve time."""

from pathlib import Path
from typing import Any

from benchmarks.games import PEER_GAMES, PEER_TARGET, Game
from benchmarks.peers import PEERS
from benchmarks.targets import Results

_COLOURS = "#0072b2", "#d55e00", "#009e73"  # distinct to colour-blind readers too
_FLOOR = PEER_TARGET / 10  # a pure strategy can reach a gap of zero, which a log axis cannot show
_STYLE: Any = {
    "svg.hashsalt": "cutthroat",  # the same ids on every run
    "svg.fonttype": "none",  # text stays text, which keeps the file small
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
}

Panel = dict[str, str]  # the label of each row


def _panels(ranks: int) -> dict[str, Panel]:
    panels = {
        game.title: {f"small-{game.players}": "Cutthroat"}
        | {f"{peer.name}-{game.players}": peer.title for peer in PEERS}
        for game in PEER_GAMES
    }
    deck = "full deck" if not Game(4, ranks=ranks).deck_flags else f"4 x {ranks}"
    panels[f"Cutthroat, {deck}"] = {f"solve-{count}": f"{count} players" for count in (2, 3, 4)}
    return panels


def write_plot(results: Results, ranks: int, path: Path) -> bool:
    """Returns False, and writes nothing, if no row has a curve to draw."""
    import matplotlib
    from matplotlib.figure import Figure

    panels = {title: rows for title, rows in _panels(ranks).items() if rows.keys() & results.keys()}
    if not panels:
        return False
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(max(6, 3.3 * len(panels)), 4), layout="constrained")
        all_axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
        for axes, (title, rows) in zip(all_axes, panels.items(), strict=True):
            axes.set_title(title)
            _draw(axes, rows, results)
        all_axes[0].set_ylabel("NashConv, points per hand")
        key = f"A dot is our exact certificate. Gaps below {_FLOOR:g} are drawn at {_FLOOR:g}."
        figure.supxlabel(key, fontsize="small")
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": None})
    return True


def _draw(axes: Any, rows: Panel, results: Results) -> None:
    for (name, label), colour in zip(rows.items(), _COLOURS, strict=True):
        measured = results.get(name)
        if measured and measured.curve:
            marker = "o" if measured.certificate else ""
            seconds = [time for time, _ in measured.curve]
            gaps = [max(gap, _FLOOR) for _, gap in measured.curve]
            axes.loglog(seconds, gaps, color=colour, label=label, marker=marker, markevery=[-1])
    axes.axhline(PEER_TARGET, color="0.4", linestyle="--", linewidth=0.8)
    axes.set_xlabel("Solve time, seconds")
    axes.minorticks_off()
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:g}")
    axes.grid(color="0.92")
    axes.legend(
        loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, frameon=False, fontsize="small"
    )
