"""Numbers as the tables print them."""

import humanize


def figure(number: float) -> str:
    """Three significant digits, or every digit before the point."""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def time_text(seconds: float) -> str:
    """Not by `humanize.metric`, which would give a long solve in kiloseconds."""
    return f"{figure(seconds * 1000)} ms" if seconds < 0.1 else f"{figure(seconds)} s"


def memory_text(size: int) -> str:
    return humanize.metric(size, "B")


def points_text(points: tuple[float, float | None, float | None], places: int = 3) -> str:
    value, _, high = points
    assert high is not None
    return f"{value:+.{places}f} \u00b1 {high - value:.{places}f} (95%)"
