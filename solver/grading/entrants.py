"""Turns what users name into each seat's policy, for one hand."""

import os
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from gametree.errors import InputError, quoted
from gametree.game.standings import Standings
from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from gametree.winning import Win
from solver.core.locks import Lock
from solver.core.policy import Policy
from solver.engine.runner import Runner, locks_for
from solver.forehead.estimate import ForeheadModel
from solver.grading.asking import Entrant
from solver.grading.habits import LockedPolicy
from solver.habits.given import HabitLike
from solver.methods.registry import make_job
from solver.play.lineup import Bot, BotLike, read_bot, split_bots
from solver.play.match import THINKING
from solver.play.seating import Seating

INSTANT = "instant"


def by_seat(rules: Rules, given: BotLike | Sequence[BotLike]) -> list[Any]:
    """One policy serves every seat. Text may list several, with commas."""
    listed = split_bots([given]) if isinstance(given, str) else given
    policies = list(listed) if isinstance(listed, list | tuple) else [listed]
    if len(policies) not in (1, rules.players):
        found = f": {' | '.join(map(quoted, policies[:12]))}" if policies else ""
        raise InputError(
            f"Give one policy for all the seats, or one each for {rules.players}, not "
            f"{len(policies)}{found}."
        )
    return policies * (rules.players // len(policies))


class Entrants:
    """A bot is not told of the other seats' habits, so each policy is the same in any company."""

    def __init__(self, runner: Runner, rules: Rules, objective: Objective, given: Any) -> None:
        self._runner, self._rules, self._objective = runner, rules, objective
        policies = by_seat(rules, given)
        read = cache(lambda place: self._read(policies[place]))
        # A file that is named for several seats is loaded once.
        keys = [os.fspath(it) if isinstance(it, str | os.PathLike) else id(it) for it in policies]
        self._bots: list[Bot] = [read(keys.index(key)) for key in keys]
        self._standings = Standings.of(objective, rules) if isinstance(objective, Win) else None
        self._table = Seating(dict(enumerate(self._bots)), objective, THINKING, True, runner.cache)
        self._notes: dict[str, None] = {}

    def _read(self, given: Any) -> Bot:
        if isinstance(given, str) and given.strip().lower() == INSTANT:
            return Bot(INSTANT, policy=self.instant)
        return read_bot(given, [self._rules])

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self._bots]

    @property
    def notes(self) -> list[str]:
        return list(self._notes)

    @cached_property
    def instant(self) -> Policy:
        return self._instant_with({})

    def _instant_with(self, habits: dict[int, HabitLike]) -> Policy:
        # It goes by its own score, or by its lead. It cannot weigh any other payoffs.
        aim = POINTS if self._objective.rivalry(self._rules.players) is None else self._objective
        if self._rules.is_forehead:
            return ForeheadModel(self._rules, aim, habits)
        from solver.search.batches import InstantBot  # loads numba

        return InstantBot(self._rules, aim, habits)

    def _unlocked(self, seat: int) -> Entrant:
        bot, rules = self._bots[seat], self._rules
        policy = self._table.policy(rules, range(rules.players), seat, self._standings)
        is_ours = not bot.policy or policy.treats_twins_alike or policy is vars(self).get("instant")
        return Entrant(bot.name, policy, is_users=not is_ours)

    @cached_property
    def without_habits(self) -> dict[int, Entrant]:
        """By seat, from 0."""
        return {
            seat: self._unlocked(seat) for seat, it in enumerate(self._bots) if it.habit is None
        }

    def _note(self, text: str) -> None:
        self._notes[text] = None

    def _note_gaps(self, name: str, has_bids: bool, has_play: bool) -> None:
        if not has_bids or (not has_play and self._rules.cards > 1):
            left = "plays its cards" if has_bids else "makes its bids"
            self._note(f'The habit "{name}" leaves a choice open, so the instant policy {left}.')

    def _locked(self, lock: Lock) -> Policy:
        has_bids, has_play = lock.parts
        self._note_gaps(lock.name, has_bids, has_play)
        player = lock.player if has_play or self._rules.cards == 1 else self.instant
        return LockedPolicy(self._rules, lock, None if has_bids else self.instant, player)

    def tabulated(self) -> list[Entrant]:
        """With habits as tables, as a solve has them."""
        habits = {seat + 1: it.habit for seat, it in enumerate(self._bots) if it.habit is not None}
        equilibrium = cache(
            lambda: self._runner.equilibrium(make_job(self._rules, self._objective))
        )
        locks, others = locks_for(self._rules, habits, equilibrium), self.without_habits
        self._notes |= dict.fromkeys(lock.note for lock in locks.values() if lock.note)
        return [
            Entrant(bot.name, self._locked(locks[seat])) if seat in locks else others[seat]
            for seat, bot in enumerate(self._bots)
        ]

    def playing(self) -> list[Policy]:
        """With habits as a match has them, for a hand of any size."""
        policies = []
        for seat, bot in enumerate(self._bots):
            if bot.habit is None:
                policies.append(self.without_habits[seat].policy)
                continue
            policies.append(policy := self._instant_with({seat + 1: bot.habit}))
            if habit := getattr(policy, "habits", {}).get(seat):
                self._note_gaps(bot.name, bool(habit.bidding), bool(habit.playing))
        return policies
