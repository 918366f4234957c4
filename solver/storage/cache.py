"""The folder of solved games and checkpoints. Trouble with it costs time, never an answer."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import platformdirs

from gametree.errors import InputError
from solver.core.job import Job
from solver.core.records import job_record
from solver.core.solution import Solution, rank, write_solution
from solver.methods.registry import method_for
from solver.runtime.archive import WORK_KIND, WORK_VERSION, Archive, UnreadableFile, write_archive
from solver.runtime.arrays import Array
from solver.runtime.events import Trouble
from solver.runtime.scope import report
from solver.runtime.sources import code_digest
from solver.storage import solutions


def usual_folder() -> Path:
    chosen = os.environ.get("CUTTHROAT_CACHE")
    return Path(os.path.expanduser(chosen)) if chosen else platformdirs.user_cache_path("cutthroat")


def _question(job: Job) -> list[object]:
    """All that decides the answer, apart from the target. Names of habits and scorings do not."""
    scores = [[str(score) for score in row] for row in job.rules.scores]
    locks = [(seat, lock.digest) for seat, lock in sorted(job.locks.items())]
    rules = job.rules.to_json() | {"scoring": scores}
    sampling = [job.seed, job.effort] if job.is_sampled else []
    run = [job.algorithm, job.iterations] * job.is_experiment
    return [rules, job.objective.to_json(), job.method, locks, job.responder, *sampling, *run]


def _identity(solution: Solution | None) -> list[str] | None:
    return [str(number) for number in solution.values + solution.gains] if solution else None


class Slot:
    """Where one job's files live.

    A solve that builds on an `equilibrium` belongs with that one, as equilibria are not unique.
    A `repeatable` slot is shared only by solves to the same target by the same code. A `variant`
    names another way of solving the same job.
    """

    def __init__(
        self,
        folder: Path,
        job: Job,
        equilibrium: Solution | None,
        repeatable: bool = False,
        variant: str = "",
    ) -> None:
        self.folder, self.job = folder, job
        self._key: list[object] = [_question(job), method_for(job).version, _identity(equilibrium)]
        if repeatable:
            self._key += [job.target, code_digest()]
        if variant:
            self._key.append(variant)
        self._solution = self._path(self._key, "solution")
        self._has_warned = False

    def _path(self, key: object, suffix: str) -> Path:
        digest = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()[:20]
        return self.folder / f"{self.job.rules.players}p{self.job.rules.cards}c-{digest}.{suffix}"

    def checkpoint(self) -> "WorkFile":
        key = [*self._key, self.job.target, *["cluster"] * method_for(self.job).uses_cluster]
        return WorkFile(self, self._path(key, "checkpoint"))

    def comparison(self, solution: Solution) -> "WorkFile":
        """For what `respond` works out from this solution and the equilibrium."""
        return WorkFile(self, self._path([*self._key, _identity(solution)], "comparison"))

    def find(self) -> Solution | None:
        """The cached solution, whatever target it was solved to."""
        if not os.path.exists(self._solution):
            return None
        try:
            return self._read()
        except UnreadableFile as error:
            report(Trouble(f"Ignoring a cache entry and solving again. {error}"))
            return None

    def _read(self) -> Solution:
        found = solutions.load(self._solution)
        if _question(found.job) != _question(self.job):
            raise UnreadableFile(f"{self._solution} holds another game.")
        return found

    def keep(self, solution: Solution) -> None:
        with suppress(UnreadableFile):
            if solution.certified and rank(replace(self._read(), job=solution.job)) < rank(
                solution
            ):
                return  # another run has done better
        self.write(lambda: write_solution(solution, self._solution, with_trace=True))

    def write(self, action: Callable[[], None]) -> bool:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            action()
        except (OSError, InputError) as error:
            reason = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
            if not self._has_warned:
                note = (
                    f"Cannot write to the cache in {self.folder} ({reason}), so this work is "
                    "not kept. CUTTHROAT_CACHE chooses another folder."
                )
                report(Trouble(note))
            self._has_warned = True
            return False
        return True


class WorkFile:
    """A record and arrays that save time, and can always be computed again."""

    def __init__(self, slot: Slot, path: Path) -> None:
        self._slot, self.path = slot, path

    def _fit(self, arrays: Mapping[str, Array]) -> list[object]:
        return [self.path.name, {name: list(array.shape) for name, array in arrays.items()}]

    def load(self, arrays: Mapping[str, Array]) -> dict[str, Any] | None:
        if not os.path.exists(self.path):
            return None
        try:
            saved = Archive(self.path, WORK_KIND, WORK_VERSION)
            if saved.meta.get("fit") != self._fit(arrays):
                raise UnreadableFile(f"{self.path} belongs to another solve.")
        except UnreadableFile as error:
            report(Trouble(f"Ignoring a {self.path.suffix[1:]} and starting again. {error}"))
            return None
        for name, array in arrays.items():
            array[...] = saved[name]
        return saved.meta["record"]

    def save(self, record: dict[str, Any], arrays: Mapping[str, Array]) -> bool:
        meta = {
            "format": WORK_KIND,
            "version": WORK_VERSION,
            "fit": self._fit(arrays),
            "job": job_record(self._slot.job),
            "record": record,
        }
        return self._slot.write(lambda: write_archive(self.path, meta, arrays, compress=False))

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()
