"""Times and sizes in round words. Quick answers need none, so humanize is loaded late."""


def duration(seconds: float) -> str:
    import humanize

    # Left to itself, humanize rounds down, and so calls 1.9 seconds "a second".
    unit = next((unit for unit in (86_400, 3600, 60) if seconds >= unit), 1)
    return humanize.naturaldelta(max(round(seconds / unit), 1) * unit)


def byte_size(size: float) -> str:
    import humanize

    return humanize.naturalsize(size, format="%.1f" if size >= 1e9 else "%.0f")


def number_of(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count > 1)}"
