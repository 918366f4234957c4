"""Foretells a solve's time from its own first iterations.

Games of one size need from five iterations to thousands, and the rules do not show which. The gap
after a few iterations does, to within a factor of two for most.
"""

import math
import time
from collections import deque
from statistics import geometric_mean

from solver.cfr.training import expected_iterations
from solver.cfr.updates import StepResult, Trainer
from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Shortfall, Solution
from solver.runtime.events import Event, Progress, Starting
from solver.runtime.scope import report
from solver.runtime.units import duration

_WATCHED_STEPS = 6  # fewer say little, and more say no more until the first certificate
_QUIET_SECONDS = 2  # a shorter solve needs no forecast
_SMOOTHED_STEPS = 3  # a step's own gap jumps about
_AVERAGE_LEAD = 0.7  # the average strategy needs this share of the iterations that the latest would
_LAST_STRETCH = 1.2  # a run that has not ended goes on to at least so many times its iterations
_OUTDATED = 1.5  # the factor by which a forecast must move to be announced again


class Forecasting:
    """A trainer that announces how long it needs in all, counting from `started`."""

    def __init__(self, job: Job, trainer: Trainer, control: Control, started: float) -> None:
        self._job, self._trainer, self._control, self._started = job, trainer, control, started
        self.settling, self.prefers_average = trainer.settling, trainer.prefers_average
        self.restart, self.state = trainer.restart, trainer.state
        self._gaps = deque[float](maxlen=_SMOOTHED_STEPS)  # over the target
        self._training_since = time.monotonic()
        self._steps = self._iteration = 0  # of this run, and with those before any checkpoint
        self._certified_end = math.inf  # the last iteration, to judge by the latest certificate
        self._announced = self._done = 0.0

    def step(self, iteration: int) -> StepResult:
        result = self._trainer.step(iteration)
        self._steps, self._iteration = self._steps + 1, max(iteration, self._iteration + 1)
        self._gaps.append(max(result.gap / self._job.target, 1))
        if not self._announced or self._elapsed > self._announced:
            self._announce()
        return result

    def certify(self, latest: bool) -> Solution:
        found = self._trainer.certify(latest)
        if not (latest or self._job.iterations or (short := Shortfall.of(found)).is_met):
            self._certified_end = expected_iterations(max(short), 1, self._iteration)
            self._announce()
        return found

    @property
    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def _last_iteration(self) -> float:
        if self._job.iterations:
            return self._job.iterations
        by_steps = expected_iterations(geometric_mean(self._gaps), 1, self._iteration)
        end = min(self._certified_end, _AVERAGE_LEAD * by_steps)  # either may be far too long
        return max(end, _LAST_STRETCH * self._iteration, self.settling)

    def _seconds_left(self) -> float | None:
        if self._steps < _WATCHED_STEPS:
            return None
        pace = (time.monotonic() - self._training_since) / self._steps
        left = (self._last_iteration() - self._iteration) * pace
        return max(min(left, self._control.seconds_left), 0)

    def _announce(self) -> None:
        if self._elapsed < _QUIET_SECONDS or (left := self._seconds_left()) is None:
            return
        total, before = self._elapsed + left, self._announced
        if not before or abs(math.log(total / before)) > math.log(_OUTDATED):
            self._announced = total
            opening = "It now looks as if this needs" if before else "This needs"
            report(Starting(f"{opening} about {duration(total)} in all."))

    def amended(self, event: Event) -> Event:
        """The loop's own progress looks only as far as the next certificate."""
        if not isinstance(event, Progress):
            return event
        if left := self._seconds_left():
            self._done = max(self._done, self._elapsed / (self._elapsed + left))
        return event._replace(done=self._done, seconds_left=left)
