"""How a run's gap fell."""

from collections.abc import Iterable
from typing import Any, NamedTuple

_EVERY_ONE_UNTIL, _LATER_GROWTH = 1000, 1.01


class _Point(NamedTuple):
    iteration: int  # from 1
    seconds: float  # spent learning so far, without compiling and certificates
    gap: float  # a NashConv


class TracePoint(_Point):
    """One iteration of a run. It unpacks as its first three fields."""

    # Whether the gap is a certificate's. If not, it is what a step saw of the strategy that it
    # played, with trembles and rounding, and may be too high or too low.
    certified: bool = False


def _point(iteration: int, seconds: float, gap: float, certified: bool) -> TracePoint:
    point = TracePoint(int(iteration), float(seconds), float(gap))
    point.certified = bool(certified)
    return point


class Tracer:
    """Collects a run's points. Those of a long run thin out."""

    def __init__(self) -> None:
        self.seconds, self._points, self._latest = 0.0, dict[int, TracePoint](), 0

    def wants(self, iteration: int) -> bool:
        return iteration <= _EVERY_ONE_UNTIL or iteration >= _LATER_GROWTH * self._latest

    def note(self, iteration: int, gap: float, certified: bool) -> None:
        """A certificate's gap is always kept, in place of the step's own."""
        if certified or self.wants(iteration):
            self._points[iteration] = _point(iteration, self.seconds, gap, certified)
            self._latest = iteration

    @property
    def trace(self) -> tuple[TracePoint, ...]:
        return tuple(self._points.values())


def trace_records(trace: Iterable[TracePoint]) -> list[dict[str, Any]]:
    return [point._asdict() | {"certified": point.certified} for point in trace]


def read_trace(records: Iterable[dict[str, Any]]) -> tuple[TracePoint, ...]:
    return tuple(_point(**row) for row in records)
