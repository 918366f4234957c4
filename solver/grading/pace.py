"""Progress for work whose speed is that of a user's code, and so shows only as it goes."""

import time

from solver.runtime.events import Progress, Starting
from solver.runtime.scope import report
from solver.runtime.units import duration

_REPORT_SECONDS = 0.1
_SETTLING_SECONDS, _SETTLING_SHARE = 3, 0.002  # before the pace is trusted
_LONG_SECONDS = 20
# The first few long silences are taken for compiling or loading, and the pace is measured afresh.
_PAUSE_SECONDS, _MOST_PAUSES = 2, 2


class Pace:
    """It announces work that turns out to be long."""

    def __init__(self, stage: str, advice: str = "") -> None:
        self._stage, self._advice, self._is_settled = stage, advice, False
        self._started = self._reported = time.monotonic()
        self._done_before, self._pauses = 0.0, 0
        report(Progress(stage, 0.0))

    def reached(self, done: float) -> None:
        now = time.monotonic()
        if now - self._reported < _REPORT_SECONDS:
            return
        if now - self._reported > _PAUSE_SECONDS and self._pauses < _MOST_PAUSES:
            self._started, self._done_before, self._pauses = now, done, self._pauses + 1
        self._reported, spent, share = now, now - self._started, done - self._done_before
        is_known = spent > (_SETTLING_SECONDS if share > _SETTLING_SHARE else _LONG_SECONDS)
        left = spent * (1 - done) / share if is_known and share else None
        if left is not None and not self._is_settled:
            self._is_settled = True
            if left > _LONG_SECONDS:
                note = f"At this pace, grading needs about {duration(left)} more. {self._advice}"
                report(Starting(note.strip()))
        report(Progress(self._stage, done, None, left))
