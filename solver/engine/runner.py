"""Answers jobs from the cache where it can, and by solving where it must."""

import math
import time
from collections.abc import Mapping
from dataclasses import replace

from gametree.errors import InputError, quoted
from solver.cfr.training import Control
from solver.core.job import Job, Listener, ignore
from solver.core.solution import Solution
from solver.habits.build import build_locks
from solver.habits.turns import HabitLike
from solver.methods import registry as methods
from solver.methods.cluster.address import parse_cluster
from solver.storage.cache import Slot


class Solving:
    """The work of one command or call. All its solves share `max_time`, in seconds.

    An ordinary cache entry may have been tightened, or resumed in mid-iteration. `repeatable` work
    has entries of its own and no checkpoints, so it reads just what solving afresh would give.
    """

    def __init__(
        self,
        cache: bool = True,
        listener: Listener | None = None,
        max_time: float | None = None,
        repeatable: bool = False,
        cluster: str | None = None,
    ) -> None:
        if not (listener is None or callable(listener)):
            raise InputError(f"progress must be a function, not {quoted(listener)}.")
        self._is_repeatable = repeatable
        self._cluster = None if cluster is None else parse_cluster(cluster)
        self._uses_cache, self.listener = cache, listener or ignore
        limit = math.inf if max_time is None else methods.positive_number("time limit", max_time)
        self._deadline = time.monotonic() + limit
        self._equilibria: dict[tuple[object, ...], Solution] = {}

    def with_habits(self, job: Job, habits: Mapping[int, HabitLike] | None) -> Job:
        methods.check_method(job)  # before habits, which may take seconds to tabulate
        job = replace(job, locks=build_locks(job.rules, habits, lambda: self.equilibrium(job)))
        methods.check_method(job)
        return job

    def equilibrium(self, job: Job) -> Solution:
        """The job's game with no habits."""
        key = job.rules, job.objective, job.method, job.target, job.seed, job.effort
        if key not in self._equilibria:
            self._equilibria[key] = self._solve(replace(job, locks={}, responder=None), None)
        return self._equilibria[key]

    def solve(self, job: Job) -> Solution:
        if not job.locks:
            return self.equilibrium(job)
        return self._solve(
            job, self.equilibrium(job) if methods.builds_on_equilibrium(job) else None
        )

    def cached(self, job: Job, equilibrium: Solution | None = None) -> Solution | None:
        """What `solve` would give, if it would only have to read it. Habits need `equilibrium`."""
        slot = self.slot(job, equilibrium if methods.builds_on_equilibrium(job) else None)
        found = slot.find() if slot else None
        if found and found.nash_conv <= job.target:
            return replace(found, job=job, stopped="target")
        return None

    def slot(self, job: Job, equilibrium: Solution | None) -> Slot | None:
        # An exact solution is quicker to find again than its tables are to print.
        is_cached = self._uses_cache and job.method != "exact"
        return Slot(job, equilibrium, self.listener, self._is_repeatable) if is_cached else None

    def _solve(self, job: Job, equilibrium: Solution | None) -> Solution:
        methods.check_method(job)
        slot = self.slot(job, equilibrium)
        found = slot.find() if slot else None
        if found and job.is_sampled:
            return replace(found, job=job)
        if found and (found.nash_conv <= job.target or job.responder is not None):
            return replace(found, job=job, stopped="target")
        if found and found.stopped == "stalled" and found.target <= job.target:
            return replace(found, job=job)
        if found and job.method == "cfr":
            self.listener(
                f"Continuing from the cached solution, at NashConv {found.nash_conv:.2g}."
            )
        cluster = self._cluster if methods.can_use_cluster(job) else None
        checkpoint = slot.checkpoint(bool(cluster)) if slot and not self._is_repeatable else None
        control = Control(self.listener, self._deadline - time.monotonic(), checkpoint, cluster)
        solution = methods.run(job, control, found or equilibrium)
        if found and found.nash_conv < solution.nash_conv:
            solution = replace(found, job=job, stopped=solution.stopped)
        if slot and solution.stopped != "time":
            slot.keep(solution)
        return solution
