"""The forms in which users give a habit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike

from gametree.cards import Card
from solver.core.policy import Policy
from solver.core.turns import BidTurn, PlayTurn
from solver.habits.evidence import Watched

Chance = float | Fraction
BidFunction = Callable[[BidTurn], int | Mapping[int, Chance]]
PlayFunction = Callable[[PlayTurn], Card | str | Mapping[Card, Chance] | Mapping[str, Chance]]


@dataclass(frozen=True)
class Habit:
    """A seat's bids, its play or both. Each is a function, or a habit as the command line takes it.

    A function returns one action, or a dict of actions and chances that add up to 1. It is asked
    about every situation in advance, so it must not draw random numbers or remember its calls, and
    it must treat side suits alike. A bid that the hook bars becomes the nearest legal one.
    """

    bid: BidFunction | Policy | Watched | str | PathLike[str] | None = None
    play: PlayFunction | Policy | str | PathLike[str] | None = None
    name: str = ""  # as reports show it


HabitLike = str | PathLike[str] | BidFunction | Habit | Policy | Watched
