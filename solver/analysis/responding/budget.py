"""Shares the work and the time among the stages of an estimate, and deals each its own hands.

Work is counted rather than timed, and each batch has its own seed. So the same seed gives the same
answer on any number of threads, unless a time limit cuts it short.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from typing import TypeVar

from solver.analysis.responding.trials import DealtHands, Trials
from solver.runtime.events import Progress
from solver.runtime.scope import in_parallel, report, thread_count

Found = TypeVar("Found")

GROUPS = 128  # every batch is a multiple of this, so that its deals can be summed in as many groups
_WORK_PER_EFFORT, _WORK_PER_SECOND = 400_000_000, 10_000_000  # the second is for one core
_FEWEST_BATCHES, _LONGEST_BATCH, _LARGEST_BATCH = 8, 2_500_000, 32 * GROUPS  # work, and deals
_FIRST_BATCHES = 2  # these are small, always run, and show what a deal costs


def usual_seconds(effort: float) -> float:
    return effort * _WORK_PER_EFFORT / _WORK_PER_SECOND / min(thread_count(), _FEWEST_BATCHES)


class Budget:
    """`new_trials` takes any seeds. `deadline` is by `time.monotonic`."""

    def __init__(self, new_trials: Callable[..., Trials], effort: float, deadline: float) -> None:
        self._new_trials, self._effort, self._deadline = new_trials, effort, deadline
        self._started, self._done, self._streams = time.monotonic(), 0.0, 0
        self.is_cut_short = False

    def fresh_trials(self) -> Trials:
        self._streams += 1
        return self._new_trials(self._streams)

    def skip(self, share: float) -> None:
        self._done += share

    def _report(self, stage: str, done: float) -> None:
        now = time.monotonic()
        left = (now - self._started) * (1 / done - 1) if done > 0.05 else None
        left = left and max(min(left, self._deadline - now), 0)
        report(Progress(stage, min(done, 1.0), None, left))

    def sample(
        self, stage: str, share: float, study: Callable[[Trials, DealtHands], Found]
    ) -> Iterator[Found]:
        """What `study` finds in each batch of deals. No other call sees those deals."""
        self._streams += 1
        stream, before, now = self._streams, self._done, time.monotonic()
        seconds = max(self._deadline - now, 0) * share / max(1 - before, share)
        self._done += share

        def run(size: int, batch: int) -> tuple[Found, float]:
            trials = self._new_trials(stream, batch + 1)
            return study(trials, trials.deal(size)), trials.work

        first = list(in_parallel(partial(run, GROUPS), range(_FIRST_BATCHES)))
        yield from (found for found, _ in first)
        self._report(stage, before)
        spent, work = sum(cost for _, cost in first), share * self._effort * _WORK_PER_EFFORT
        if seconds < (usual := share * usual_seconds(self._effort)) / 2:
            work *= 2 * seconds / usual  # for smaller batches, which overrun the time by less
            self.is_cut_short = True
        per_group = spent / _FIRST_BATCHES
        groups = int(min(work / _FEWEST_BATCHES, _LONGEST_BATCH) / per_group)
        groups = min(max(groups, 1), _LARGEST_BATCH // GROUPS)
        count = ceil((work - spent) / (groups * per_group))
        batches = range(_FIRST_BATCHES, _FIRST_BATCHES + count)
        for place, (found, _) in enumerate(in_parallel(partial(run, groups * GROUPS), batches), 1):
            yield found
            self._report(stage, before + share * place / count)
            if place < count and time.monotonic() > now + seconds:
                self.is_cut_short = True
                return
