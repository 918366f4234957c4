"""What a seat maximises, given every seat's score in a hand."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from gametree.errors import InputError, one_of


@dataclass(frozen=True)
class Objective(ABC):
    """A payoff must not fall as the seat's own score rises, or rise with another seat's."""

    name: ClassVar[str]  # as users type it
    unit: ClassVar[str]  # completes "expected ..."
    meaning: ClassVar[str]  # completes "each seat's ..."
    is_zero_sum: ClassVar[bool] = False

    @abstractmethod
    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """By seat."""

    def rivalry(self, players: int) -> Fraction:
        """What a point for another seat costs, for code that adds scores up seat by seat."""
        cost = -self.payoffs([Fraction(seat == 1) for seat in range(players)])[0]
        scores = [Fraction((-7) ** seat) for seat in range(1, players + 1)]
        if self.payoffs(scores) != tuple(own - cost * (sum(scores) - own) for own in scores):
            raise InputError(
                f"This method needs a payoff that is a sum over seats, and {self} is not one."
            )
        return cost

    def to_json(self) -> str:
        """All that tells it from another. `parse_objective` reads it back."""
        return self.name

    def __str__(self) -> str:
        return self.name


class Points(Objective):
    name, unit, meaning = "points", "points", "score"

    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        return tuple(scores)


class Margin(Objective):
    name, unit = "margin", "points above the others' mean"
    meaning, is_zero_sum = "lead over the others' mean score", True

    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        total = sum(scores)
        return tuple(score - (total - score) / (len(scores) - 1) for score in scores)


POINTS, MARGIN = Points(), Margin()
OBJECTIVES = {objective.name: objective for objective in (POINTS, MARGIN)}

ObjectiveLike = Objective | str


def parse_objective(given: ObjectiveLike) -> Objective:
    if isinstance(given, Objective):
        return given
    return OBJECTIVES[one_of("objective", given, OBJECTIVES)]
