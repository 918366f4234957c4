"""A picture of how a run's gap fell."""

from textwrap import fill

from reports.certificate import method_words, title
from reports.formats.text import printable
from reports.plots import plotting
from solver.core.solution import Solution


def save_trace_plot(solution: Solution, path: str) -> None:
    """Against iterations and against seconds. A gap of 0 has no place on its logarithmic axis."""
    points = [point for point in solution.trace if point.gap > 0]
    exact, rough = ([it for it in points if it.certified == kind] for kind in (True, False))
    with plotting(path) as figure:
        panels = figure.subplots(1, 2, sharey=True)
        for axes, (part, label) in zip(panels, enumerate(["Iteration", "Seconds"]), strict=True):
            axes.axhline(solution.target, color="grey", linestyle=":", label="The target")
            for shown, style, name in (
                (rough, "--", "As a step saw it"),
                (exact, "o" if rough or len(exact) == 1 else "-", "Exact"),
            ):
                if shown:
                    axes.plot(
                        [it[part] for it in shown], [it.gap for it in shown], style, label=name
                    )
            axes.set(xlabel=label, xscale="log" if part == 0 else "linear", yscale="log")
        panels[0].set_ylabel("NashConv")
        panels[1].legend()
        heading = f"{title(solution)}, by {method_words(solution)}"
        if zero := next((point for point in solution.trace if not point.gap), None):
            heading += f". The gap is 0 at iteration {zero.iteration}."
        figure.suptitle(fill(printable(heading), 75), fontsize="medium", parse_math=False)
