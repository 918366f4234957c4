"""Makes the bots' moves. Each is handed its own information set and a seed, and nothing else."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from gametree.errors import InputError
from gametree.hand import Action, InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from solver.core.solution import Solution
from solver.engine.runner import Runner
from solver.habits.turns import HabitLike
from solver.methods.registry import make_job
from solver.play.lineup import Bot
from solver.play.user_bots import ask
from solver.runtime.scope import relaying

_MODELS_KEPT = 512  # a game's hands times its rotations of seats


class Move(NamedTuple):
    action: Action
    make_chance: float | None = None  # as the bot predicted it, if it searched


class Thinking(NamedTuple):
    """The search's effort for each decision."""

    bid: float
    card: float

    def times(self, effort: float) -> "Thinking":
        return Thinking(self.bid * effort, self.card * effort)


Chooser = Callable[[InfoSet, int], Move]  # takes a seed
_Known = tuple[tuple[int, int], ...]  # (seat, player) for each habit that a bot knows of


def _exact_move(solution: Solution, info: InfoSet, seed: int) -> Move:
    if not info.history.is_bidding:
        return Move(info.hand[0])
    policy = solution.strategy.policy(info)
    (bid,) = Random(seed).choices(list(policy), list(map(float, policy.values())))
    if solution.job.is_locked(info.history.seat):
        return Move(bid)
    return Move(bid, float(solution.strategy.assess(info).made[bid]))


def _user_move(bot: Bot, info: InfoSet, seed: int) -> Move:
    assert bot.function
    return Move(ask(bot.function, bot.name, info, seed))


class Seating:
    """`bots` are by player; a person has none. With `hide_habits`, each knows only its own."""

    def __init__(
        self, bots: Mapping[int, Bot], objective: Objective, thinking: Thinking, hide_habits: bool
    ) -> None:
        self.bots, self._objective = bots, objective
        self._thinking, self._hide_habits = thinking, hide_habits
        self._building = threading.Lock()
        self._searcher = lru_cache(_MODELS_KEPT)(self._build_searcher)

    def known_habits(self, seating: Sequence[int], player: int) -> dict[int, HabitLike]:
        """By seat from 1, as far as this player knows them."""
        return self._habits(self._known(seating, player))

    def chooser(self, rules: Rules, seating: Sequence[int], player: int) -> Chooser:
        """`seating` has the player in each seat."""
        if self.bots[player].function:
            return partial(_user_move, self.bots[player])
        with self._building:
            return self._searcher(rules, self._known(seating, player))

    def _known(self, seating: Sequence[int], player: int) -> _Known:
        return tuple(
            (seat, other)
            for seat, other in enumerate(seating)
            if other in self.bots and self.bots[other].habit is not None
            if other == player or not self._hide_habits
        )

    def _habits(self, known: _Known) -> dict[int, HabitLike]:
        habits = {seat + 1: self.bots[player].habit for seat, player in known}
        return {seat: habit for seat, habit in habits.items() if habit is not None}

    def _build_searcher(self, rules: Rules, known: _Known) -> Chooser:
        if rules.cards == 1 and self._objective == POINTS:
            runner, job = Runner(cache=None), make_job(rules, POINTS)
            # A solution needs a learned habit to have rows for this very hand. The search does not.
            with suppress(InputError), relaying(lambda _: None):
                job = runner.with_habits(job, self._habits(known))
                return partial(_exact_move, runner.solve(job))
        from solver.search.model import Model

        model = Model(rules, self._objective, self._habits(known))

        def search(info: InfoSet, seed: int) -> Move:
            if info.history.is_bidding:
                choice = model.choose(info, seed, self._thinking.bid)
            elif len(legal := info.legal_actions) == 1:
                return Move(legal[0])
            else:
                choice = model.choose(info, seed, self._thinking.card)
            return Move(choice.action, choice.make_chance)

        return search
