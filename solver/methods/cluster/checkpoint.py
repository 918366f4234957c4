"""A checkpoint in two parts: the workers write their pieces, and then the client writes the rest.

Each save has a new folder of pieces, which the client's record names. The one before is removed
only afterwards, so a failure at any moment leaves one whole checkpoint.
"""

import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from solver.core.control import Checkpoint
from solver.methods.cluster.address import ClusterError
from solver.methods.cluster.connection import WorkerLost
from solver.methods.cluster.play import ClusterPlay
from solver.runtime.archive import REGRETS_SUFFIX
from solver.runtime.arrays import Array
from solver.runtime.events import Trouble
from solver.runtime.scope import report


class MemoryCheckpoint:
    """The client's part where there is no cache. It has to outlive workers, but not the client."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._record: dict[str, Any] | None = None
        self._arrays: dict[str, Array] = {}

    def load(self, arrays: Mapping[str, Array]) -> dict[str, Any] | None:
        for name, saved in self._arrays.items():
            arrays[name][...] = saved
        return self._record

    def save(self, record: dict[str, Any], arrays: Mapping[str, Array]) -> bool:
        self._record, self._arrays = record, {name: array.copy() for name, array in arrays.items()}
        return True

    def remove(self) -> None:
        self._record, self._arrays = None, {}


class ClusterCheckpoint:
    def __init__(self, own: Checkpoint, play: ClusterPlay) -> None:
        self._own, self._play = own, play
        self.path = own.path.with_suffix(REGRETS_SUFFIX).absolute()
        self.saves, self._has_warned = 0, False

    def _warn(self, reason: object) -> None:
        if not self._has_warned:
            note = (
                f"Cannot keep checkpoints in {self.path.parent} ({reason}), so a lost worker costs "
                "all the work since the last good one. Set CUTTHROAT_CACHE to a folder that every "
                "worker shares."
            )
            report(Trouble(note))
        self._has_warned = True

    def _new_folder(self) -> Path | None:
        folder = self.path / secrets.token_hex(8)
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            self._warn(error.strerror)
            return None
        if self._play.can_see(folder):
            return folder
        self._warn("not every worker sees it")
        folder.rmdir()
        return None

    def check(self) -> None:
        """Says at the start, and not hours later, if checkpoints cannot be kept."""
        if folder := self._new_folder():
            folder.rmdir()
        with suppress(OSError):
            self.path.rmdir()

    def load(self, arrays: Mapping[str, Array]) -> dict[str, Any] | None:
        copies = {name: array.copy() for name, array in arrays.items()}
        if (saved := self._own.load(copies)) is None:
            return None
        record = dict(saved)
        if reason := self._play.load(self.path / record.pop("pieces")):
            report(Trouble(f"Ignoring a checkpoint and starting again. {reason}"))
            self._play.open()
            return None
        for name, array in arrays.items():
            array[...] = copies[name]
        return record

    def save(self, record: dict[str, Any], arrays: Mapping[str, Array]) -> bool:
        # A lost worker must not hide a Ctrl-C. If the solve goes on, its next step finds the loss.
        with suppress(WorkerLost, ClusterError):
            if (folder := self._new_folder()) is None:
                return False
            if reason := self._play.save(folder):
                self._warn(reason)
            elif self._own.save(record | {"pieces": folder.name}, arrays):
                self.saves += 1
                for older in set(self.path.iterdir()) - {folder}:
                    shutil.rmtree(older, ignore_errors=True)
                return True
            shutil.rmtree(folder, ignore_errors=True)
        return False

    def remove(self) -> None:
        self._own.remove()
        shutil.rmtree(self.path, ignore_errors=True)
