"""What a seat maximises, given every seat's score in a hand."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, cast

import numpy as np

from gametree.errors import InputError, one_of
from gametree.payers import Payer, PayoffFunction, PayoffTable, Rows, UsersFunction

_LARGEST_DENOMINATOR = 10**9  # of a payoff that was worked out in floats


@dataclass(frozen=True)
class Objective(ABC):
    name: ClassVar[str]  # as users type it
    unit: ClassVar[str]  # completes "expected ..."
    meaning: ClassVar[str]  # completes "each seat's ..."
    is_zero_sum: ClassVar[bool] = False  # or constant-sum
    # Payoffs run from 0 to 1. Many actions then tie, and the seat's own points decide among those.
    is_chance: ClassVar[bool] = False

    @abstractmethod
    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """By seat."""

    def pay(self, scores: Rows) -> Rows:
        """`payoffs` for many endings at once, in floats."""
        return np.array([self.payoffs(list(map(Fraction, row))) for row in scores.tolist()], float)

    def rivalry(self, players: int) -> Fraction | None:
        """If a payoff is the seat's score less a share of the others' total, that share.

        Such payoffs can be added up seat by seat, which is quicker.
        """
        return None

    def check(self, players: int) -> None:
        """Refuses a table that it does not fit."""
        return

    def settings(self) -> dict[str, Any]:
        """What users gave besides its name, for JSON."""
        return {}

    def to_json(self) -> str | dict[str, Any]:
        """All that tells it from another."""
        return self.name

    def __str__(self) -> str:
        return self.name


class Points(Objective):
    name, unit, meaning = "points", "points", "score"

    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        return tuple(scores)

    def rivalry(self, players: int) -> Fraction:
        return Fraction(0)


class Margin(Objective):
    name, unit = "margin", "points above the others' mean"
    meaning, is_zero_sum = "lead over the others' mean score", True

    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        total = sum(scores)
        return tuple(score - (total - score) / (len(scores) - 1) for score in scores)

    def rivalry(self, players: int) -> Fraction:
        return Fraction(1, players - 1)


class Winning(Objective):
    """The aim alone. A whole game supplies the standings that make it a `Win`."""

    name, unit, meaning = "win", "chance of winning the game", "chance of winning the game"
    is_zero_sum = is_chance = True

    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        raise self._no_standings(len(scores))

    def check(self, players: int) -> None:
        raise self._no_standings(players)

    @staticmethod
    def _no_standings(players: int) -> InputError:
        example = ",".join(str(40 + seat) for seat in range(players))
        return InputError(
            "Playing to win needs each seat's total so far, seat 1 first. Give --scores "
            f"{example}, or in Python objective=Win([{example.replace(',', ', ')}])."
        )


@dataclass(frozen=True)
class Paid(Objective):
    """Its payoffs come from a `payer`."""

    payer: Payer | None = field(default=None, kw_only=True, repr=False)

    def pay(self, scores: Rows) -> Rows:
        assert self.payer
        return self.payer(scores)

    def payoffs(self, scores: Sequence[Fraction]) -> tuple[Fraction, ...]:
        (row,) = self.pay(np.array([scores], float)).tolist()
        return tuple(Fraction(each).limit_denominator(_LARGEST_DENOMINATOR) for each in row)

    def to_json(self) -> dict[str, Any]:
        table = {"payoffs": self.payer.to_json()} if isinstance(self.payer, PayoffTable) else {}
        return {"name": self.name, **self.settings(), **table}


class Custom(Paid):
    """A user's function."""

    name, unit, meaning = "custom", "payoff", "payoff"

    def __str__(self) -> str:
        return "custom payoffs"


POINTS, MARGIN, WINNING = Points(), Margin(), Winning()
OBJECTIVES = {objective.name: objective for objective in (POINTS, MARGIN, WINNING)}

ObjectiveLike = Objective | str | PayoffFunction


def parse_objective(given: ObjectiveLike) -> Objective:
    if isinstance(given, Objective):
        return given
    if isinstance(given, type) and issubclass(given, Objective):  # as in objective=Win
        return parse_objective(given.name)
    if callable(given):
        return Custom(payer=UsersFunction(cast(PayoffFunction, given)))
    return OBJECTIVES[one_of("objective", given, OBJECTIVES)]
