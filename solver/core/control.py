"""How long a solve may take, and where it keeps its unfinished work."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from solver.runtime.arrays import Array


class Checkpoint(Protocol):
    path: Path

    def load(self, arrays: Mapping[str, Array]) -> dict[str, Any] | None:
        """Fills the arrays and returns the record saved with them; None if there is none."""

    def save(self, record: dict[str, Any], arrays: Mapping[str, Array]) -> bool:
        """Returns whether it was kept."""

    def remove(self) -> None: ...


@dataclass(frozen=True)
class Control:
    deadline: float = math.inf  # by `time.monotonic`
    checkpoint: Checkpoint | None = None

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()
