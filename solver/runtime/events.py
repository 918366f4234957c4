"""What work tells its caller. A note is a sentence for the user, and its class says why."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    stage: str
    done: float  # from 0 to 1
    gap: float | None = None  # the latest NashConv
    seconds_left: float | None = None


class Note(str):
    """A note of no particular kind."""


class Compiling(Note):
    """A wait that comes only the first time."""


class Starting(Note):
    """What a solve is expected to take."""


class Resuming(Note):
    """The work goes on from a checkpoint or from a looser solution."""


class Adjusted(Note):
    """A setting was passed over or changed, or an estimate stands in for a solve."""


class Overrun(Note):
    """The time limit is too short for work that cannot be cut short. The work goes on."""


class Trouble(Note):
    """The cache or a worker failed. That costs time, and never changes the answer."""


Event = Progress | Note
Listener = Callable[[Event], object]
