"""Progress for work whose speed is that of a user's code, and so shows only as it goes."""

import time

from solver.runtime.events import Progress, Starting
from solver.runtime.scope import report
from solver.runtime.units import duration

_REPORT_SECONDS = 0.1
_SETTLING_SECONDS, _SETTLING_SHARE = 3, 0.002  # before the pace is trusted
_LONG_SECONDS = 20


class Pace:
    """Start it after any compiling. It announces work that turns out to be long."""

    def __init__(self, stage: str, advice: str = "") -> None:
        self._stage, self._advice, self._is_settled = stage, advice, False
        self._started = self._reported = time.monotonic()
        report(Progress(stage, 0.0))

    def reached(self, done: float) -> None:
        now = time.monotonic()
        if now - self._reported < _REPORT_SECONDS:
            return
        self._reported, spent, left = now, now - self._started, None
        if spent > _SETTLING_SECONDS and (done > _SETTLING_SHARE or spent > _LONG_SECONDS) and done:
            left = spent * (1 - done) / done
            if not self._is_settled and left > _LONG_SECONDS:
                note = f"At this pace, grading needs about {duration(left)} more. {self._advice}"
                report(Starting(note.strip()))
            self._is_settled = True
        report(Progress(self._stage, done, None, left))
