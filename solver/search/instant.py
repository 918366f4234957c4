"""The instant policy: the learned network's choice, with no search."""

from collections.abc import Mapping
from copy import copy
from typing import Self

import numpy as np

from gametree.hand import Action, InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from solver.core.policy import Policy
from solver.habits.habit import HabitPolicy
from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.runtime.scope import check_cancelled
from solver.search.kernel import entries
from solver.search.kernel.data import Context
from solver.search.programs import Programs
from solver.search.search import Search
from solver.search.tables import new_context, table_record, trained_knowledge

_CARDS_PER_CALL = 200_000  # so that Ctrl-C is soon heard


class InstantPolicy(Policy):
    """For one table, where a seat with a habit follows that. Any thread may call any method.

    All know the `habits`, which are by seat from 0.
    """

    def __init__(
        self,
        rules: Rules,
        objective: Objective = POINTS,
        habits: Mapping[int, HabitPolicy] | None = None,
    ) -> None:
        self.rules, self.objective, self.habits = rules, objective, habits or {}
        objective.check(rules.players)
        self.table = table_record(rules, float(objective.rivalry(rules.players) or 0)).copy()[0]
        self.programs = Programs(rules, self.habits, self.table)

    def playing_for(self, objective: Objective) -> Self:
        """A table that was built for points, under an objective that is no sum over seats."""
        other = copy(self)
        other.objective = objective
        return other

    def context(self) -> Context:
        """With working space of its own, so for one thread."""
        return new_context(self.table, trained_knowledge(), self.programs.clauses)

    def search(self, info: InfoSet, seed: int = 0, chains: int = 0) -> Search:
        return Search(self.programs, self.context, self.objective, info, seed, chains)

    def chances(self, turn: InfoSet, seed: int = 0) -> dict[Action, float]:
        return self.search(turn).policy

    def is_locked(self, info: InfoSet) -> bool:
        habit = self.habits.get(info.history.seat)
        return bool(habit and habit.parts(info))

    def simulate(self, hands: int, seed: int) -> tuple[Array, Array]:
        """Bids and tricks, each [hand, seat], with no search. The deals depend only on `seed`."""
        context, players = self.context(), self.rules.players
        dealing, context.desk.random = random_state(seed, count=2)[:, None]
        bids, tricks = np.zeros((2, hands, players), np.int64)
        step = _CARDS_PER_CALL // (players * self.rules.cards)
        for start in range(0, hands, step):
            check_cancelled()
            with self.programs.answering(context):
                batch = slice(start, start + step)
                entries.simulate(context, dealing, bids[batch], tricks[batch])
        return bids, tricks

    def scores(self, hands: int, seed: int) -> Array:
        """[hand, seat], of `simulate`."""
        return np.array(self.rules.scores, float)[self.simulate(hands, seed)]
