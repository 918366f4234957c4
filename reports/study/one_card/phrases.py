"""Small pieces of wording that follow the numbers given to them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise

from reports.document import Table
from reports.study.content import NamedTable
from reports.words import listed
from solver.runtime.arrays import Number


def table(
    name: str,
    title: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    align: str = "",
    note: str = "",
) -> NamedTable:
    cells = [[str(cell) for cell in row] for row in rows]
    return NamedTable(name, Table(title, columns, cells, align, note))


def runs(numbers: Iterable[int]) -> str:
    """As in "2, 3 and 5 to 8"."""
    words: list[str] = []
    for _, pairs in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(words)


def name_seats(seats: Iterable[int]) -> str:
    distinct = set(seats)
    return f"seat{'s' * (len(distinct) > 1)} {runs(distinct)}" if distinct else "no seat"


def between(values: Iterable[Number], show: Callable[[Number], str]) -> str:
    ordered = sorted(values)
    low, high = show(ordered[0]), show(ordered[-1])
    return low if low == high else f"{low} to {high}"


def trend(values: Sequence[Number]) -> str:
    steps = {(after > before) - (after < before) for before, after in pairwise(values)} - {0}
    if len(steps) == 1:
        return "rises" if steps == {1} else "falls"
    return "moves both ways" if steps else "stays the same"


def how_many(count: int, total: int) -> str:
    return f"all {total}" if count == total else f"{count or 'none'} of the {total}"


def small(value: Number) -> str:
    """Points to four places, never rounding a real cost to nothing."""
    if value < 0.0001:
        return "<0.0001" if value else "0"
    return f"{float(value):.4f}"


def rough(value: Number) -> str:
    """Points to two places, for prose and for values that only CFR gives."""
    return f"{round(float(value), 2) + 0.0:.2f}"
