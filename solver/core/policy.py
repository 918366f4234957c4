"""The one interface of whatever decides: solutions, habits, the instant policy and bots."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

import numpy as np

from gametree.hand import Action, InfoSet
from solver.core.batches import TurnBatch
from solver.runtime.arrays import Array, Number


class Move(NamedTuple):
    action: Action
    make_chance: float | None = None  # of the bid, if the policy worked that out


class RandomDraw(Exception):
    """A policy answered with a draw and not with its chances. The text says how that showed."""


class Policy(ABC):
    """It is handed only what the seat to act can see, so it cannot peek.

    `chances` is all that one must define. `batch_chances` gives the same answers for many turns,
    and is worth overriding wherever arrays or compiled code can do that sooner.
    """

    @abstractmethod
    def chances(self, turn: InfoSet, seed: int = 0) -> Mapping[Action, Number]:
        """By legal action. One that is left out is never taken. `seed` steers any sampling."""

    def batch_chances(self, batch: TurnBatch, seed: int = 0) -> Array:
        """[run, hand, action], or any array that broadcasts to that."""
        answers = np.zeros(batch.shape)
        for run, hand in np.argwhere(batch.needed).tolist():
            chances = self.chances(batch.turn(run, hand), seed)
            answers[run, hand] = [chances.get(action, 0) for action in batch.actions(hand)]
        return answers

    @property
    def answers_in_batches(self) -> bool:
        """Whether `batch_chances` is far quicker than asking turn by turn."""
        return False

    @property
    def treats_twins_alike(self) -> bool:
        """True only if, by the way it is built, the names of side suits cannot matter to it."""
        return False

    @property
    def samples(self) -> bool:
        """Whether `chances` rests on random samples, and so shows only one draw of the policy."""
        return False

    def move(self, turn: InfoSet, seed: int) -> Move:
        return drawn(self.chances(turn, seed), seed)


def drawn(chances: Mapping[Action, Number], seed: int) -> Move:
    actions = sorted(chances)
    return Move(Random(seed).choices(actions, [float(chances[a]) for a in actions])[0])
