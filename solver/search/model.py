"""One table's rules and habits, ready to search. It is only ever handed an information set."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.hand import Action, InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from gametree.symmetry import Hand
from solver.habits.build import describe_habits
from solver.habits.turns import HabitLike
from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.runtime.events import Progress
from solver.runtime.scope import report
from solver.search.kernel import entries
from solver.search.kernel.data import Context
from solver.search.programs import Programs
from solver.search.search import Search
from solver.search.tables import (
    mask_of,
    new_context,
    table_record,
    trained_knowledge,
)

# Work is counted rather than timed, so that a seed fixes the answer. An effort of 1 is about two
# core-seconds.
_WORK_PER_EFFORT = 20_000_000
_WORK_PER_CHAIN = 150_000  # the least that repays a chain's burn-in
_FEWEST_CHAINS, _MOST_CHAINS = 8, 32  # for an estimate
_WORK_PER_BOT_CHAIN = 600_000  # a bot needs no errors, so one chain will do
_ROUNDS = (0.1, 0.2, 0.3, 0.4)  # shares of the work; hopeless actions are dropped after each
_FEW_ROUNDS = (0.3, 0.7)  # where Python's part of a round would count
_CARDS_PER_CALL = 200_000  # so that Ctrl-C is soon heard


class Choice(NamedTuple):
    action: Action
    make_chance: float | None  # None if nothing was searched


@dataclass(frozen=True)
class Estimate:
    """By legal action. Afterwards the seat follows the instant policy, as the others do."""

    best: list[Action]  # equal in every trial, with the policy's favourite first
    values: dict[Action, float]
    errors: dict[Action, float]
    loss_errors: dict[Action, float]  # of the best value less this one
    made: dict[Action, float]
    policy: dict[Action, float]  # the seat's habit, or else the instant policy
    off_path: bool
    deals: int
    beliefs: dict[int, dict[Hand, float]]  # the other seats' hands, in some of those deals


class Model:
    """Any thread may call any method.

    All know the `habits`, which are by seat from 1, and that the `undealt` cards are out of play.
    """

    def __init__(
        self,
        rules: Rules,
        objective: Objective = POINTS,
        habits: Mapping[int, HabitLike] | None = None,
        undealt: Iterable[Card] = (),
    ) -> None:
        self.rules, self.objective = rules, objective
        self.habits = describe_habits(rules, habits)
        self.table = table_record(rules, self.objective).copy()[0]
        self.table.deck &= ~mask_of(undealt)
        self.programs = Programs(rules, self.habits, self.table)

    def context(self) -> Context:
        """With working space of its own, so for one thread."""
        return new_context(self.table, trained_knowledge(), self.programs.clauses)

    def search(self, info: InfoSet, seed: int = 0, chains: int = 0) -> Search:
        return Search(self.programs, self.context, info, seed, chains)

    def policy(self, info: InfoSet) -> dict[Action, float]:
        """By the seat's habit, or else the instant policy."""
        return self.search(info).policy

    def is_locked(self, info: InfoSet) -> bool:
        habit = self.habits.get(info.history.seat)
        return bool(habit and (habit.bid_parts if info.history.is_bidding else habit.play_parts))

    def choose(self, info: InfoSet, seed: int, effort: float) -> Choice:
        """What a bot does: its habit where that locks the decision, or else the search's best."""
        legal, is_bidding = info.legal_actions, info.history.is_bidding
        if len(legal) == 1 and (not is_bidding or self.is_locked(info)):
            return Choice(legal[0], None)
        if self.is_locked(info):
            chances = self.policy(info)
            return Choice(
                Random(seed).choices(sorted(legal), [chances[a] for a in sorted(legal)])[0], None
            )
        work = effort * _WORK_PER_EFFORT
        search = self.search(info, seed, min(ceil(work / _WORK_PER_BOT_CHAIN), _FEWEST_CHAINS))
        for share in _ROUNDS if work > _WORK_PER_CHAIN else _FEW_ROUNDS:
            if len(search.candidates) == 1 and not is_bidding:  # a bid goes on, for its chance
                break
            search.advance(share * work)
        if not search.deals:
            return Choice(min(legal), None)
        best = search.best()[0]
        return Choice(best, search.by_action(search.tally.made)[best])

    def estimate(self, info: InfoSet, seed: int, effort: float) -> Estimate:
        """On every core, with the same result for any number of them."""
        work, done = effort * _WORK_PER_EFFORT, 0.0
        count = min(max(int(work / _WORK_PER_CHAIN), _FEWEST_CHAINS), _MOST_CHAINS)
        search, steps = self.search(info, seed, count), ceil(effort)
        for share in (share / steps for share in _ROUNDS for _ in range(steps)):
            search.advance(share * work, for_advice=True)
            report(Progress("sampling deals", done := done + share))
        tally, best = search.tally, search.best()
        return Estimate(
            best,
            search.by_action(tally.values),
            search.by_action(tally.errors()),
            search.by_action(tally.errors(against=search.places[best[0]])),
            search.by_action(tally.made),
            search.policy,
            search.is_off_path,
            search.deals,
            search.beliefs(),
        )

    def simulate(self, hands: int, seed: int) -> tuple[Array, Array]:
        """Bids and tricks, each [hand, seat], with no search. The deals depend only on `seed`."""
        context, players = self.context(), self.rules.players
        dealing, context.desk.random = random_state(seed, count=2)[:, None]
        bids, tricks = np.zeros((2, hands, players), np.int64)
        step = _CARDS_PER_CALL // (players * self.rules.cards)
        for start in range(0, hands, step):
            with self.programs.answering(context):
                batch = slice(start, start + step)
                entries.simulate(context, dealing, bids[batch], tricks[batch])
        return bids, tricks
