"""A question for a solver, and how a solver tells its caller what it is doing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from gametree.objective import Objective
from gametree.rules import Rules
from solver.core.locks import Locks


@dataclass(frozen=True)
class Job:
    rules: Rules
    objective: Objective
    method: str  # never "auto"
    target: float  # NashConv, in points per hand
    locks: Locks = field(default_factory=dict)
    # If set, only this seat answers the locks, and the rest keep their equilibrium strategies.
    responder: int | None = None
    seed: int = 0  # these two differ from their defaults only if the job is sampled
    effort: float = 1.0

    @property
    def is_sampled(self) -> bool:
        return self.method == "sampled"

    def is_locked(self, seat: int) -> bool:
        """Whether the seat's habit leaves it nothing to choose."""
        bids, play = self.locks[seat].parts if seat in self.locks else (False, False)
        return bids and (play or self.rules.cards == 1)

    @property
    def is_all_locked(self) -> bool:
        return all(map(self.is_locked, range(self.rules.players)))


class Progress(NamedTuple):
    stage: str
    done: float  # from 0 to 1
    gap: float | None  # the latest NashConv
    seconds_left: float | None


Listener = Callable[[Progress | str], None]  # a string is a note for the user


def ignore(event: Progress | str) -> None:
    """The listener of a caller that wants to hear nothing."""
