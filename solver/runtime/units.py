"""Times and sizes in round words."""

import humanize


def duration(seconds: float) -> str:
    return humanize.naturaldelta(max(seconds, 1))


def byte_size(size: float) -> str:
    return humanize.naturalsize(size, format="%.1f" if size >= 1e9 else "%.0f")
