"""Times and sizes in round words. Quick answers need none, so humanize is loaded late."""


def duration(seconds: float) -> str:
    import humanize

    return humanize.naturaldelta(max(seconds, 1))


def byte_size(size: float) -> str:
    import humanize

    return humanize.naturalsize(size, format="%.1f" if size >= 1e9 else "%.0f")
