"""The CFR loop: when to certify, when to give up, and how to lose nothing on the way.

The game is general-sum, so nothing guarantees convergence. The loop ends when an exact certificate
meets every aim, and otherwise says why it stopped. Only a deadline makes it depend on the clock.
"""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from solver.cfr.experiments import run_fixed
from solver.cfr.updates import StepResult, Trainer
from solver.core.control import Control
from solver.core.job import Job
from solver.core.losses import allowed_bid_loss
from solver.core.scale import score_scale
from solver.core.solution import Shortfall, Solution, rank
from solver.core.trace import Tracer
from solver.runtime.events import Progress, Resuming
from solver.runtime.scope import Cancelled, report

CHECKPOINT_SECONDS = 30
_QUICK_SAVE_SECONDS = 3  # slower checkpoints are spaced further apart, in proportion
CERTIFICATE_STEPS = 5  # about what a certificate costs, in iterations
_CERTIFICATE_FULL_STEPS = 3.5  # the same in the slowest of a few, where most leave something out
_RECENT_STEPS = 5
_PATIENCE = 200  # iterations before a run can count as stalled
# Stalled: no figure has halved since a quarter of the iterations so far. A game that is sure to
# converge may take just that long, so it gets until a sixteenth.
_STALL_RATIO = 4
_IMPROVEMENT = 0.5
_RESTARTS = 3
_MAX_ITERATIONS = 100_000  # between restarts


def expected_iterations(gap: float, target: float, iteration: float) -> float:
    """Extrapolates from the gap at one iteration: it falls about as the inverse square."""
    return iteration * math.sqrt(gap / target)


def typical_iterations(target: float) -> int:
    return math.ceil(expected_iterations(0.003, target, iteration=15))


@dataclass
class _Schedule:
    """When to certify. Each step measures its own strategy for free, but not the average."""

    average_due: int
    latest_allowed: int = 0
    iteration: int = 0
    best_gap: float = 1e300  # finite, for JSON
    best_ratio: float = 1e300  # of the figure that is furthest from its aim
    improved_at: int = 0
    restarts: int = 0
    earlier: int = 0  # the iterations before the latest restart, which counts from 1 again

    @property
    def total(self) -> int:
        return self.earlier + self.iteration

    def missed(self, latest: bool, gap: float, ratio: float) -> None:
        soonest = math.ceil(self.iteration * 1.15)
        if latest:
            self.latest_allowed = soonest + CERTIFICATE_STEPS
        else:
            expected = math.ceil(expected_iterations(ratio, 1, self.iteration))
            self.average_due = min(max(soonest, expected), 2 * self.iteration, _MAX_ITERATIONS)
        if gap < _IMPROVEMENT * self.best_gap:
            self.best_gap, self.improved_at = gap, self.iteration
        if ratio < _IMPROVEMENT * self.best_ratio:
            self.best_ratio, self.improved_at = ratio, self.iteration

    def is_stalled(self, job: Job) -> bool:
        converges = job.objective.is_zero_sum and job.rules.players == 2
        ratio = _STALL_RATIO**2 if converges else _STALL_RATIO
        return self.iteration >= min(max(_PATIENCE, ratio * self.improved_at), _MAX_ITERATIONS)


class _Run:
    def __init__(self, job: Job, trainer: Trainer, control: Control) -> None:
        self._job, self._trainer, self._control = job, trainer, control
        self._schedule = self._new_schedule()
        self._saved_at = time.monotonic()
        self._step_seconds = self._save_seconds = self._done = 0.0
        self._recent_seconds = deque[float](maxlen=_RECENT_STEPS)
        self._best: Solution | None = None
        self._tracer = Tracer()

    def _new_schedule(self, **past: Any) -> _Schedule:
        settling = self._trainer.settling
        # A target for points is taken as it stands, whatever the scoring.
        scale = self._job.scale / score_scale(self._job.rules)
        due = settling or min(typical_iterations(self._job.target / scale), _PATIENCE // 2)
        return _Schedule(average_due=due, latest_allowed=settling, **past)

    def _restart(self) -> None:
        old = self._schedule
        self._trainer.restart(old.iteration)
        self._schedule = self._new_schedule(restarts=old.restarts + 1, earlier=old.total)

    def resume(self) -> None:
        checkpoint = self._control.checkpoint
        if checkpoint and (record := checkpoint.load(self._trainer.state())):
            self._schedule = _Schedule(**record)
            report(Resuming(f"Resuming from iteration {self._schedule.total}."))

    def save(self) -> None:
        before = time.monotonic()
        if self._control.checkpoint and self._schedule.total:
            self._control.checkpoint.save(asdict(self._schedule), self._trainer.state())
        self._saved_at = time.monotonic()
        self._save_seconds = self._saved_at - before

    def finish(self) -> Solution:
        return replace(self._search(), trace=self._tracer.trace)

    def _search(self) -> Solution:
        while True:
            schedule, target = self._schedule, self._job.target
            gap, bid_loss = self._step()
            is_near = gap <= target and bid_loss <= allowed_bid_loss(self._job)
            latest = is_near and schedule.iteration >= schedule.latest_allowed
            is_late = self._is_out_of_time()
            # The average can wait while the latest strategy is the likelier to pass.
            is_due = schedule.iteration >= schedule.average_due * (2 if gap <= target else 1)
            if self._trainer.prefers_average:
                latest = latest and not schedule.latest_allowed
                is_due = schedule.iteration >= schedule.average_due * (1 if gap <= target else 2)
            if latest or is_late or is_due:
                # Early on, the average still remembers the even start.
                latest = latest or (is_late and schedule.iteration < typical_iterations(0.003))
                found = self._certify(latest, gap)
                assert self._best is not None
                if (short := Shortfall.of(found)).is_met:
                    return found
                schedule.missed(latest, float(found.nash_conv), max(short))
                is_stalled = schedule.is_stalled(self._job)
                if is_late or (is_stalled and schedule.restarts == _RESTARTS):
                    return replace(self._best, stopped="time" if is_late else "stalled")
                if is_stalled:
                    self._restart()
            slowness = max(1, self._save_seconds / _QUICK_SAVE_SECONDS)
            if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS * slowness:
                self.save()

    def _step(self) -> StepResult:
        schedule, before = self._schedule, time.monotonic()
        result = self._trainer.step(schedule.iteration + 1)
        schedule.iteration += 1
        seconds = time.monotonic() - before
        self._tracer.seconds += seconds
        self._recent_seconds.append(seconds)
        self._tracer.note(schedule.total, result.gap, certified=False)
        self._step_seconds += (seconds - self._step_seconds) * (0.3 if self._step_seconds else 1)
        expected = expected_iterations(result.gap, self._job.target, schedule.iteration)
        end = math.ceil(min(schedule.average_due, expected))
        steps_left = max(end - schedule.iteration, 0) + CERTIFICATE_STEPS
        self._report("solving", min(result.gap, schedule.best_gap), steps_left)
        return result

    def _certify(self, latest: bool, gap: float) -> Solution:
        self._report("certifying", min(gap, self._schedule.best_gap), CERTIFICATE_STEPS)
        found = replace(self._trainer.certify(latest), iterations=self._schedule.total)
        self._tracer.note(found.iterations, float(found.nash_conv), certified=True)
        self._best = min(self._best or found, found, key=rank)
        return found

    def _report(self, stage: str, gap: float, steps_left: int) -> None:
        iteration = self._schedule.total
        self._done = max(self._done, iteration / (iteration + steps_left))
        least = self._certificate_seconds
        left = (steps_left - CERTIFICATE_STEPS) * self._step_seconds + least
        left = min(left, max(self._control.seconds_left, least))
        report(Progress(stage, self._done, gap, left))

    def _is_out_of_time(self) -> bool:
        """Whether another step and a certificate would overrun."""
        return self._step_seconds + self._certificate_seconds > self._control.seconds_left

    @property
    def _certificate_seconds(self) -> float:
        slowest = max(self._recent_seconds)
        return max(CERTIFICATE_STEPS * self._step_seconds, _CERTIFICATE_FULL_STEPS * slowest)


def train(job: Job, trainer: Trainer, control: Control) -> Solution:
    """The best certified strategy found. A run that ends early leaves a checkpoint."""
    if job.iterations:
        return run_fixed(job, trainer, control)
    run = _Run(job, trainer, control)
    run.resume()
    # Half an iteration may be saved: any regrets are a valid start, and the end is certified.
    return finish_or_save(run.finish, run.save, control)


def finish_or_save(
    finish: Callable[[], Solution], save: Callable[[], None], control: Control
) -> Solution:
    """Leaves a checkpoint if the work is stopped or runs out of time, and otherwise none."""
    try:
        solution = finish()
    except (KeyboardInterrupt, Cancelled):
        save()
        raise
    if solution.stopped == "time":
        save()
    elif control.checkpoint:
        control.checkpoint.remove()
    return solution
