"""A question for a method."""

from dataclasses import dataclass, field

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
    is_sampled: bool = False  # answered by an estimate, which the next two fields steer
    seed: int = 0
    effort: float = 1.0
    cluster: str | None = None  # where it is asked to run, which never changes the answer

    def is_locked(self, seat: int) -> bool:
        """Whether the seat's habit leaves it nothing to choose."""
        bids, play = self.locks[seat].parts if seat in self.locks else (False, False)
        return bids and (play or self.rules.cards == 1)

    @property
    def is_all_locked(self) -> bool:
        return all(map(self.is_locked, range(self.rules.players)))
