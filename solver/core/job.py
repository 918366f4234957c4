"""A question for a method."""

from dataclasses import dataclass, field
from functools import cached_property

from gametree.objective import Objective
from gametree.rules import Rules
from solver.core.locks import Locks
from solver.core.scale import payoff_scale, payoff_size


@dataclass(frozen=True)
class Job:
    rules: Rules
    objective: Objective
    method: str  # never "auto"
    target: float  # NashConv, in the objective's units
    locks: Locks = field(default_factory=dict)
    # If set, only this seat answers the locks, and the rest keep their equilibrium strategies.
    responder: int | None = None
    is_sampled: bool = False  # answered by an estimate, which the next two fields steer
    seed: int = 0
    effort: float = 1.0
    cluster: str | None = None  # where it is asked to run, which never changes the answer
    # Whether the target bounds each seat's gain in place of their sum. No other aim then holds.
    is_by_seat: bool = False
    algorithm: str | None = None  # a textbook one, in place of the method's own
    iterations: int | None = None  # if set, the run takes just so many, whatever its gap

    @property
    def is_experiment(self) -> bool:
        """Whether the run itself is asked for. It is then timed afresh, and never cached."""
        return self.algorithm is not None or self.iterations is not None

    @cached_property
    def scale(self) -> float:
        """What a Cutthroat point is worth here. Tolerances are stated in such points."""
        return payoff_scale(self.rules, self.objective)

    @cached_property
    def size(self) -> float:
        """The same by the largest payoff, which is what rounding errors grow with."""
        return payoff_size(self.rules, self.objective)

    def locks_part(self, seat: int, is_bidding: bool) -> bool:
        return seat in self.locks and self.locks[seat].parts[not is_bidding]

    def free_seats(self, is_bidding: bool) -> list[int]:
        """Those whose bids, or whose cards, the solve chooses."""
        seats = range(self.rules.players) if self.responder is None else [self.responder]
        return [seat for seat in seats if not self.locks_part(seat, is_bidding)]

    def is_locked(self, seat: int) -> bool:
        """Whether the seat's habit leaves it nothing to choose."""
        return self.locks_part(seat, True) and (
            self.rules.cards == 1 or self.locks_part(seat, False)
        )

    @property
    def is_all_locked(self) -> bool:
        return all(map(self.is_locked, range(self.rules.players)))
