"""Gives each bot at a table its policy, with what it may know of the others' habits."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gametree.errors import InputError
from gametree.game.standings import Standings
from gametree.hand import Action, InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from solver.core.policy import Move, Policy
from solver.core.solution import Solution
from solver.engine.forecaster import Forecaster
from solver.engine.runner import Runner
from solver.forehead.habits import playable_habits
from solver.habits.given import HabitLike
from solver.methods.registry import make_job
from solver.play.lineup import Bot
from solver.play.slips import Slipping
from solver.play.user_bots import UserBot
from solver.runtime.arrays import Number
from solver.runtime.scope import relaying
from solver.search.models import AnyModel, model_for

_MODELS_KEPT = 512  # a game's hands times its rotations of seats


class Thinking(NamedTuple):
    """The search's effort for each decision."""

    bid: float
    card: float

    def times(self, effort: float) -> "Thinking":
        return Thinking(self.bid * effort, self.card * effort)


_Known = tuple[tuple[int, int], ...]  # (seat, player) for each habit that a bot knows of


@dataclass(frozen=True)
class _Forecasting(Policy):
    """A solution that also gives its chance of making each bid that it is free to choose."""

    solution: Solution

    def chances(self, turn: InfoSet, seed: int = 0) -> Mapping[Action, Number]:
        return self.solution.chances(turn)

    def move(self, turn: InfoSet, seed: int) -> Move:
        move = super().move(turn, seed)
        if not turn.history.is_bidding or self.solution.job.is_locked(turn.history.seat):
            return move
        return Move(move.action, float(self.solution.strategy.assess(turn).made[move.action]))


@dataclass(frozen=True)
class _Searching(Policy):
    model: AnyModel
    thinking: Thinking

    @property
    def samples(self) -> bool:
        return True

    def chances(self, turn: InfoSet, seed: int = 0) -> Mapping[Action, Number]:
        if self.model.is_locked(turn):
            return self.model.chances(turn)
        return {self.move(turn, seed).action: 1.0}

    def move(self, turn: InfoSet, seed: int) -> Move:
        effort = self.thinking.bid if turn.history.is_bidding else self.thinking.card
        return self.model.choose(turn, seed, effort)


class Seating:
    """`bots` are by player; a person has none. With `hide_habits`, each knows only its own."""

    def __init__(
        self,
        bots: Mapping[int, Bot],
        objective: Objective,
        thinking: Thinking,
        hide_habits: bool,
        cache: Path | None = None,
    ) -> None:
        self.bots, self._objective = bots, objective
        self._thinking, self._hide_habits = thinking, hide_habits
        self.forecaster, self._building = Forecaster(cache), threading.Lock()
        self._searcher = lru_cache(_MODELS_KEPT)(self._build_searcher)

    def known_habits(self, seating: Sequence[int], player: int) -> dict[int, HabitLike]:
        """By seat from 1, as far as this player knows them."""
        return self._habits(self._known(seating, player))

    @property
    def needs_forecasts(self) -> bool:
        return self._objective.is_chance or any(bot.plays_to_win for bot in self.bots.values())

    def policy(
        self, rules: Rules, seating: Sequence[int], player: int, standings: Standings | None = None
    ) -> Policy:
        """`seating` has the player in each seat. With no `standings`, the hand is the game."""
        bot, standings = self.bots[player], standings or Standings([0] * rules.players, ())
        if isinstance(bot.policy, UserBot):
            return replace(bot.policy, standings=standings)
        if bot.policy and not (isinstance(bot.policy, Solution) and bot.policy.rules != rules):
            return bot.policy
        plays_to_win = bot.plays_to_win or self._objective.is_chance
        with self._building:
            searcher = self._searcher(rules, self._known(seating, player), plays_to_win)
        if plays_to_win:
            assert isinstance(searcher, _Searching)
            model = searcher.model.playing_for(self.forecaster.win(standings))
            searcher = replace(searcher, model=model)
        return Slipping(searcher, bot.slip_chance) if bot.slip_chance else searcher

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

    def _build_searcher(self, rules: Rules, known: _Known, plays_to_win: bool) -> Policy:
        """One that `plays_to_win` is given its objective hand by hand."""
        objective = POINTS if plays_to_win else self._objective
        habits = playable_habits(rules, self._habits(known))
        is_slow = rules.is_forehead and rules.leader_needs_bids
        if rules.cards == 1 and objective == POINTS and not (plays_to_win or is_slow):
            runner = Runner(cache=None)
            # A solution needs a learned habit to have rows for this very hand. The search does not.
            with suppress(InputError), relaying(lambda _: None):
                job = runner.with_habits(make_job(rules, POINTS), habits)
                return _Forecasting(runner.solve(job))
        return _Searching(model_for(rules, objective, habits), self._thinking)
