"""Runs a seeded experiment on many threads."""

from collections.abc import Callable, Sequence

from solver.runtime.events import Progress
from solver.runtime.scope import Item, Result, in_parallel, report


def sample_each(measure: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The results in the order of `items`, with a report of progress after each."""
    results = []
    for result in in_parallel(measure, items):
        results.append(result)
        report(Progress("sampling", len(results) / len(items)))
    return results
