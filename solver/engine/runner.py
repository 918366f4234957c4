"""Answers jobs from the cache where it can, and by solving where it must."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from gametree.errors import InputError
from gametree.rules import Rules
from solver.core.control import Control
from solver.core.job import Job
from solver.core.limits import positive_number
from solver.core.locks import Lock
from solver.core.solution import Shortfall, Solution, rank
from solver.engine.forecaster import Forecaster
from solver.forehead.habits import forehead_locks
from solver.habits.given import HabitLike
from solver.habits.locking import build_locks
from solver.methods.registry import method_for
from solver.runtime.events import Resuming
from solver.runtime.scope import report, warn_if_late
from solver.search.learning import instant_bids
from solver.storage.cache import Slot
from solver.storage.solutions import opened_habits

_ALLOWED_OVERRUN = 0.1  # the share of a time limit by which a call may pass it without a note


def _if_enough(found: Solution | None, job: Job) -> Solution | None:
    """A cached solution, if it meets this job's aims."""
    found = found and replace(found, job=job, stopped="target")
    return found if found and Shortfall.of(found).is_met else None


def locks_for(
    rules: Rules, habits: Mapping[int, HabitLike] | None, equilibrium: Callable[[], Solution]
) -> dict[int, Lock]:
    """From habits by seat from 1, to locks by seat from 0."""
    if rules.is_forehead:
        return forehead_locks(rules, opened_habits(habits))
    return build_locks(rules, opened_habits(habits), equilibrium, instant_bids)


class Runner:
    """The solves of one call, which share `max_time`, in seconds. `cache` is a folder, or None.

    An ordinary cache entry may have been tightened, or resumed in mid-iteration. `repeatable` work
    has entries of its own and no checkpoints, so it reads just what solving afresh would give.
    """

    def __init__(
        self, cache: Path | None, max_time: float | None = None, repeatable: bool = False
    ) -> None:
        self.cache, self.is_timed, self._is_repeatable = cache, max_time is not None, repeatable
        limit = math.inf if max_time is None else positive_number("time limit", max_time)
        self._deadline, self._kept_back = time.monotonic() + limit, 0.0
        self.late_at = self._deadline + _ALLOWED_OVERRUN * limit
        self.forecaster = Forecaster(cache)
        self._equilibria: dict[tuple[object, ...], Solution] = {}

    @property
    def clock(self) -> Control:
        """For work that is no solve."""
        return Control(self._deadline - self._kept_back)

    @contextmanager
    def keeping_back(self, seconds: float) -> Iterator[None]:
        """Solves in this block leave that much of the time limit for the work after it."""
        before = self._kept_back
        self._kept_back += seconds
        try:
            yield
        finally:
            self._kept_back = before

    def with_habits(self, job: Job, habits: Mapping[int, HabitLike] | None) -> Job:
        method_for(job).check(job)  # before habits, which may take seconds to tabulate
        job = replace(job, locks=locks_for(job.rules, habits, lambda: self.equilibrium(job)))
        for seat in (seat for seat, lock in job.locks.items() if lock.player):
            if not method_for(job).can_follow(job.rules, seat):
                raise InputError(
                    f"This solve cannot lock the play of seat {seat + 1} to a solution's: it does "
                    "not store that seat's cards in one process. Lock the bids alone, with "
                    "Habit(bid=solution), or use grade for the best reply to the whole solution."
                )
        return job

    def equilibrium(self, job: Job) -> Solution:
        """The job's game with no habits, solved in the usual way."""
        usual = replace(job, locks={}, responder=None, algorithm=None, iterations=None)
        key = job.rules, job.objective, job.method, job.target, job.seed, job.effort
        if key not in self._equilibria:
            self._equilibria[key] = self._solve(usual, None)
        return self._equilibria[key]

    def solve(self, job: Job) -> Solution:
        if not (job.locks or job.is_experiment):
            return self.equilibrium(job)
        if job.algorithm:  # which starts from even choices
            return self._solve(job, None)
        method = method_for(job)
        with self.keeping_back(method.least_seconds(job)):
            equilibrium = self.equilibrium(job) if method.builds_on_equilibrium(job) else None
        return self._solve(job, equilibrium)

    def cached(self, job: Job, equilibrium: Solution | None = None) -> Solution | None:
        """What `solve` would give, if it would only have to read it. Habits need `equilibrium`."""
        slot = self.slot(job, equilibrium if method_for(job).builds_on_equilibrium(job) else None)
        found = slot.find() if slot else None
        return _if_enough(found, job)

    def slot(self, job: Job, equilibrium: Solution | None, variant: str = "") -> Slot | None:
        if self.cache is None or method_for(job).is_exact or job.is_experiment:
            return None
        return Slot(self.cache, job, equilibrium, self._is_repeatable, variant)

    def _solve(self, job: Job, equilibrium: Solution | None) -> Solution:
        (method := method_for(job)).check(job)
        slot = self.slot(job, equilibrium)
        found = slot.find() if slot else None
        if found and job.is_sampled:
            return replace(found, job=job)
        if enough := _if_enough(found, job):
            return enough
        if found and found.stopped == "stalled" and found.target <= job.target:
            return replace(found, job=job)
        if found and method.can_continue:
            gap = found.nash_conv
            report(Resuming(f"Continuing from the cached solution, at NashConv {gap:.2g}."))
        warn_if_late("even the shortest answer", method.least_seconds(job) + self._kept_back)
        checkpoint = slot.checkpoint() if slot and not self._is_repeatable else None
        control = Control(self._deadline - self._kept_back, checkpoint)
        solution = method.solve(job, control, found or equilibrium)
        if found:
            solution = min(solution, replace(found, job=job, stopped=solution.stopped), key=rank)
        if slot and solution.stopped != "time":
            slot.keep(solution)
        return solution
