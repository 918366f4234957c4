"""Numbers as the tables print them."""


def figure(number: float) -> str:
    """Three significant digits, or every digit before the point."""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def time_text(seconds: float) -> str:
    return f"{figure(seconds * 1000)} ms" if seconds < 0.1 else f"{figure(seconds)} s"


def memory_text(size: int) -> str:
    return f"{figure(size / 1e6)} MB" if size < 1e9 else f"{figure(size / 1e9)} GB"
