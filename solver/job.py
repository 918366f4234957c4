"""A question for a solver, and how a solver tells its caller what it is doing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from gametree.rules import Rules
from solver.locks import Locks


@dataclass(frozen=True)
class Job:
    rules: Rules
    objective: str
    method: str  # never "auto"
    target: float  # NashConv, in points per hand
    locks: Locks = field(default_factory=dict)
    # If set, only this seat answers the locks, and the rest keep their equilibrium strategies.
    responder: int | None = None


class Progress(NamedTuple):
    stage: str
    done: float  # from 0 to 1
    gap: float | None  # the latest NashConv
    seconds_left: float | None


Listener = Callable[[Progress | str], None]  # a string is a note for the user


def ignore(event: Progress | str) -> None:
    """The listener of a caller that wants to hear nothing."""
