"""The folder of solved games and checkpoints. Trouble with it costs time, never an answer."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from gametree.errors import InputError
from gametree.rules import Rules
from solver.job import Job, Listener
from solver.solution import Solution
from solver.storage import solutions
from solver.storage.archive import PARTIAL_SUFFIX, Archive, UnreadableFile, read_meta, write_archive
from solver.strategy import Array

_CHECKPOINT_KIND, _CHECKPOINT_VERSION = "Cutthroat checkpoint", 1
# CUTTHROAT_CACHE may name a folder with other things in it, so only these names are ever touched.
_OUR_FILES = re.compile(
    rf"\d+p\d+c-[0-9a-f]{{20}}\.(solution|checkpoint)(\.[0-9a-f]+{re.escape(PARTIAL_SUFFIX)})?"
)


def cache_folder() -> Path:
    chosen = os.environ.get("CUTTHROAT_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("cutthroat")


def _question(job: Job) -> list[object]:
    """All that decides the answer, apart from the target. Names of habits and scorings do not."""
    scores = [[str(score) for score in row] for row in job.rules.scores]
    locks = [(seat, lock.digest) for seat, lock in sorted(job.locks.items())]
    rules = job.rules.to_json() | {"scoring": scores}
    return [rules, job.objective, job.method, locks, job.responder]


class Slot:
    """Where one job's solution and checkpoint live.

    A solve that builds on an `equilibrium` belongs with that one, as equilibria are not unique.
    """

    def __init__(self, job: Job, equilibrium: Solution | None, listener: Listener) -> None:
        self._job, self._listener = job, listener
        origin = equilibrium and [str(number) for number in equilibrium.values + equilibrium.gains]
        self._solution = self._path([_question(job), origin], "solution")
        self._checkpoint = self._path([_question(job), origin, job.target], "checkpoint")
        self._has_warned = False

    def _path(self, key: object, suffix: str) -> Path:
        digest = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()[:20]
        rules = self._job.rules
        return cache_folder() / f"{rules.players}p{rules.cards}c-{digest}.{suffix}"

    def find(self) -> Solution | None:
        """The cached solution, whatever target it was solved to."""
        if not os.path.exists(self._solution):
            return None
        try:
            return self._read()
        except UnreadableFile as error:
            self._listener(f"Ignoring a cache entry and solving again. {error}")
            return None

    def _read(self) -> Solution:
        found = solutions.load(self._solution)
        if _question(found.job) != _question(self._job):
            raise UnreadableFile(f"{self._solution} holds another game.")
        return found

    def keep(self, solution: Solution) -> None:
        with suppress(UnreadableFile):
            if self._read().nash_conv < solution.nash_conv:  # another run has done better
                return
        try:
            self._solution.parent.mkdir(parents=True, exist_ok=True)
            solutions.save(solution, self._solution)
        except (OSError, InputError) as error:
            self._cannot_write(error)

    def _cannot_write(self, error: Exception) -> None:
        if not self._has_warned:
            reason = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
            self._listener(
                f"Cannot write to the cache in {cache_folder()} ({reason}), so this solve is not "
                "kept. CUTTHROAT_CACHE chooses another folder."
            )
        self._has_warned = True

    def load(self, arrays: Mapping[str, Array]) -> dict[str, Any] | None:
        if not os.path.exists(self._checkpoint):
            return None
        try:
            saved = Archive(self._checkpoint, _CHECKPOINT_KIND, _CHECKPOINT_VERSION)
            shapes = {name: list(array.shape) for name, array in arrays.items()}
            if (saved.meta.get("name"), saved.meta.get("shapes")) != (
                self._checkpoint.name,
                shapes,
            ):
                raise UnreadableFile(f"{self._checkpoint} belongs to another solve.")
        except UnreadableFile as error:
            self._listener(f"Ignoring a checkpoint and starting again. {error}")
            return None
        for name, array in arrays.items():
            array[...] = saved[name]
        return saved.meta["schedule"]

    def save(self, record: dict[str, Any], arrays: Mapping[str, Array]) -> None:
        meta = {
            "format": _CHECKPOINT_KIND,
            "version": _CHECKPOINT_VERSION,
            "name": self._checkpoint.name,
            "job": solutions.job_record(self._job),
            "shapes": {name: list(array.shape) for name, array in arrays.items()},
            "schedule": record,
        }
        try:
            self._checkpoint.parent.mkdir(parents=True, exist_ok=True)
            write_archive(self._checkpoint, meta, arrays, compress=False)
        except OSError as error:
            self._cannot_write(error)

    def remove(self) -> None:
        """Removes the checkpoint, and any part of one that a killed run left."""
        with suppress(OSError):
            for path in self._checkpoint.parent.glob(f"{self._checkpoint.name}*"):
                path.unlink()


class Entry(NamedTuple):
    path: Path
    size: int  # bytes
    kind: str  # "solution", "checkpoint" or "unreadable"
    game: str = ""
    nash_conv: float | None = None
    iterations: int | None = None


def _our_files() -> list[Path]:
    try:
        return sorted(path for path in cache_folder().iterdir() if _OUR_FILES.fullmatch(path.name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"Cannot read the cache in {cache_folder()}: {error.strerror}.") from None


def _describe(job: dict[str, Any]) -> str:
    parts = [Rules.from_json(job["rules"]).describe(), job["objective"], job["method"]]
    parts += [f"seat {habit['seat'] + 1}: {habit['name']}" for habit in job["habits"]]
    if job["responder"] is not None:
        parts.append(f"only seat {job['responder'] + 1} responds")
    return ", ".join(parts)


def _entry(path: Path) -> Entry:
    size = 0
    with suppress(OSError, ValueError, LookupError, TypeError):
        size = path.stat().st_size
        if path.suffix == ".checkpoint":
            meta = read_meta(path, _CHECKPOINT_KIND, _CHECKPOINT_VERSION)
            iterations = meta["schedule"]["iteration"]
            return Entry(path, size, "checkpoint", _describe(meta["job"]), None, iterations)
        if path.suffix == ".solution":
            meta = read_meta(path, solutions.KIND, solutions.VERSION)
            gap = sum(meta["certificate"]["free_gains"])
            return Entry(path, size, "solution", _describe(meta["job"]), gap, meta["iterations"])
    return Entry(path, size, "unreadable")


def entries() -> list[Entry]:
    return [_entry(path) for path in _our_files()]


def clear() -> list[Entry]:
    """Returns what it removed."""
    removed = entries()
    for entry in removed:
        try:
            entry.path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Cannot remove {entry.path}: {error.strerror}.") from None
    return removed
