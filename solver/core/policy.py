"""The one interface of whatever decides: solutions, habits, the instant policy and bots."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from gametree.hand import Action, InfoSet
from solver.runtime.arrays import Number


class Move(NamedTuple):
    action: Action
    make_chance: float | None = None  # of the bid, if the policy worked that out


class Policy(ABC):
    """It is handed only what the seat to act can see, so it cannot peek."""

    @abstractmethod
    def chances(self, turn: InfoSet, seed: int = 0) -> Mapping[Action, Number]:
        """By legal action. One that is left out is never taken. `seed` steers any sampling."""

    def move(self, turn: InfoSet, seed: int) -> Move:
        chances = self.chances(turn, seed)
        actions = sorted(chances)
        return Move(Random(seed).choices(actions, [float(chances[a]) for a in actions])[0])
