"""Certifies a sampled strategy, and improves it from each certificate until the target is met."""

import time
from dataclasses import replace

from solver.cfr.training import finish_or_save
from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Shortfall, Solution
from solver.methods.compact.draft import Draft, Walks
from solver.methods.compact.sampling import sampling_job
from solver.methods.compact.strategy import CompactStrategy
from solver.methods.sampled.solve import solve_sampled
from solver.methods.sampled.strategy import sampled_strategy
from solver.runtime.events import Note, Progress, Resuming
from solver.runtime.scope import report

_MOST_WALKS = 6
_CHECKPOINT_SECONDS = 120  # on the full deck a checkpoint is a gigabyte


class _Run:
    def __init__(self, job: Job, control: Control, walks: Walks) -> None:
        self._job, self._control, self._walks, self._draft = job, control, walks, Draft(job)
        self._gains: list[list[float]] = []  # by finished walk
        self._saved_at = time.monotonic()

    def start(self) -> None:
        checkpoint, draft = self._control.checkpoint, self._draft
        if checkpoint and (record := checkpoint.load(draft.state())):
            self._gains = record["gains"]
            report(Resuming(f"Resuming at {draft.done:.0%} of certificate {len(self._gains) + 1}."))
        else:
            draft.copy(sampled_strategy(solve_sampled(sampling_job(self._job), Control())))

    def save(self) -> None:
        if self._control.checkpoint and self._draft.is_whole:
            self._control.checkpoint.save({"gains": self._gains}, self._draft.state())
        self._saved_at = time.monotonic()

    def _walk(self) -> float:
        """Returns the seconds that a whole walk takes."""
        draft, seconds = self._draft, 0.0
        started, done_before = time.monotonic(), draft.done
        for _ in draft.walk(self._walks):
            seconds = (time.monotonic() - started) / (draft.done - done_before)
            stage = f"certificate {len(self._gains) + 1}"
            report(Progress(stage, draft.done, None, seconds * (1 - draft.done)))
            if time.monotonic() - self._saved_at > _CHECKPOINT_SECONDS:
                self.save()
        return seconds

    def finish(self) -> Solution:
        while True:
            seconds = self._walk()
            certificate, found = self._draft.certify()
            gains = [*self._gains, [float(gain) for gain in certificate.gains]]
            strategy = CompactStrategy(
                self._job, found.profile, found.outcomes, found.styles, gains[0]
            )
            solution = Solution(self._job, certificate, strategy, iterations=len(gains))
            if Shortfall.of(solution).is_met:
                return solution
            if len(gains) == _MOST_WALKS:
                return replace(solution, stopped="stalled")
            self._draft.improve(strategy)
            self._gains = gains
            if seconds > self._control.seconds_left:
                return replace(solution, stopped="time")
            most = max(certificate.gains)
            report(Note(f"A seat can still gain {most:.2g}, so the strategy will be improved."))


def solve_compact(job: Job, control: Control, walks: Walks) -> Solution:
    run = _Run(job, control, walks)
    run.start()
    return finish_or_save(run.finish, run.save, control)
