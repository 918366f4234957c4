"""What grading finds."""

from dataclasses import dataclass, field
from typing import Any

from gametree.objective import Objective
from gametree.rules import Bids, Rules


@dataclass(frozen=True)
class CostlyTurn:
    """A situation in which the policy does worse than it could. Cards are text, as in "AS 5H"."""

    seat: int  # from 1
    hand: str  # the cards still held, or in a forehead hand those seen
    bids: Bids  # those heard so far
    played: str  # every card so far, in order
    policy: dict[Any, float]  # the policy's chance of each legal action
    values: dict[Any, float]  # what each is worth, if the seat plays on at its best
    reach: float  # the chance that this very situation arises in a hand

    @property
    def best(self) -> Any:
        return max(self.values, key=self.values.__getitem__)

    @property
    def loss(self) -> float:
        """Each time that it arises."""
        top = self.values[self.best]
        return sum(chance * (top - self.values[action]) for action, chance in self.policy.items())

    @property
    def cost(self) -> float:
        """Per hand dealt. Over all of a seat's situations, the costs add up to its gain."""
        return self.reach * self.loss

    @property
    def is_bid(self) -> bool:
        return isinstance(self.best, int)


@dataclass(frozen=True, repr=False)
class Grade:
    """Lists are by seat, from seat 1, and in the objective's units for one hand."""

    rules: Rules
    objective: Objective
    names: list[str]  # of the policies
    values: list[float]  # what each earns when all keep to their policies
    # What each could add by its best change of any kind. Unless `certified`, it is a lower bound:
    # what one change was seen to add on sampled deals.
    gains: list[float]
    notes: list[str] = field(default_factory=list)
    # Only if `certified`: the part of each gain that the bids lose, and the costliest situations.
    bid_gains: list[float] | None = None
    mistakes: list[CostlyTurn] = field(default_factory=list)
    # Only if not: the deals behind each figure, its standard error, and each seat's change.
    deals: int = 0
    value_errors: list[float] | None = None
    gain_errors: list[float] | None = None
    nash_conv_error: float | None = None
    changes: list[str] | None = None

    @property
    def certified(self) -> bool:
        """Whether the gains are exact best responses in the full game."""
        return not self.deals

    @property
    def nash_conv(self) -> float:
        return sum(self.gains)

    def __repr__(self) -> str:
        values = ", ".join(f"{value:.4f}" for value in self.values)
        trust = f"NashConv {self.nash_conv:.4g}"
        if not self.certified:
            trust = f"a sampled lower bound on {trust} ± {self.nash_conv_error:.2g}"
        return f"<Grade: {self.rules.describe()}; values {values}; {trust}>"
