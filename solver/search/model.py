"""One table's rules and habits, ready to search. It is only ever handed an information set."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.hand import Action, InfoSet
from gametree.rules import Rules
from gametree.scoring import parse_objective
from gametree.symmetry import Hand
from solver.bits import random_state
from solver.habits.build import describe_habits
from solver.habits.turns import HabitLike
from solver.job import Listener, Progress, ignore
from solver.machine import in_parallel
from solver.search.kernel import data, entries
from solver.search.kernel.data import Context
from solver.search.kernel.sampling import MISFIT
from solver.search.programs import Programs
from solver.search.tables import (
    action_number,
    cards_in,
    mask_of,
    new_context,
    table_record,
    trained_knowledge,
)
from solver.search.tally import Tally
from solver.strategy import Array

# Work is counted rather than timed, so that a seed fixes the answer. An effort of 1 is about two
# core-seconds.
_WORK_PER_EFFORT = 20_000_000
_WORK_PER_CHAIN = 150_000  # the least that repays a chain's burn-in
_FEWEST_CHAINS, _MOST_CHAINS = 8, 32  # for an estimate; a bot needs no errors, so one will do
_ROUNDS = (0.1, 0.2, 0.3, 0.4)  # shares of the work; hopeless actions are dropped after each
_LONGEST_CALL = 2_000_000  # work, so that Ctrl-C is soon heard
_CARDS_PER_CALL = 200_000  # likewise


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


def _stand_ins(info: InfoSet) -> dict[Action, int]:
    """The kernel's number for each legal action. Touching cards share one, as they play alike."""
    history, numbers = info.history, {a: action_number(a) for a in info.legal_actions}
    if not history.is_bidding:
        live = set(history.rules.deck) - set(history.played) | set(history.trick)
        for card in sorted(card for card in numbers if isinstance(card, Card)):
            below = (Card(rank, card.suit) for rank in range(card.rank - 1, 1, -1))
            if (neighbour := next(filter(live.__contains__, below), None)) in numbers:
                numbers[card] = numbers[neighbour]
    return numbers


class Model:
    """`habits` are by seat from 1, and known to all. Any thread may call any method."""

    def __init__(
        self, rules: Rules, objective: str = "points", habits: Mapping[int, HabitLike] | None = None
    ) -> None:
        self.rules, self.objective = rules, parse_objective(objective)
        self.habits = describe_habits(rules, habits)
        self._table = table_record(rules, self.objective).copy()[0]
        self._programs = Programs(rules, self.habits, self._table)

    def _context(self) -> Context:
        return new_context(self._table, trained_knowledge(), self._programs.clauses)

    def _run(
        self, info: InfoSet, chains: Array, candidates: Sequence[int], work: int, free_seat: int
    ) -> data.Record:
        """Returns the desk."""
        context, history = self._context(), info.history
        actions = np.array([*history.bids, *map(action_number, history.played)], np.int64)
        tried = sum(1 << number for number in candidates)
        with self._programs.answering(context):
            entries.search(context, chains, actions, mask_of(info.hand), tried, work, free_seat)
        return context.desk

    def _look(self, info: InfoSet) -> tuple[dict[Action, float], bool]:
        """The seat's policy, and whether its habit could have led here."""
        desk = self._run(info, data.records(data.CHAIN, 0), (), 0, data.NONE)
        chances = desk.chances.tolist()
        return {a: chances[action_number(a)] for a in info.legal_actions}, desk.own_fit > MISFIT

    def bid_chances(self, info: InfoSet) -> dict[Action, float]:
        """By the seat's habit, or else the instant policy. It answers for cards too."""
        return self._look(info)[0]

    def is_locked(self, info: InfoSet) -> bool:
        habit = self.habits.get(info.history.seat)
        return bool(habit and (habit.bid_parts if info.history.is_bidding else habit.play_parts))

    @staticmethod
    def _new_chains(seed: int, count: int) -> Array:
        chains = data.records(data.CHAIN, count)
        chains["random"] = random_state(seed, count=count)[:, None]
        return chains

    @staticmethod
    def _fitting(chains: Array, fewest: int) -> Array:
        """The chains that have found deals to fit every habit, if there are enough."""
        fitting = chains["misfits"] == 0
        return chains if fitting.all() or fitting.sum() < fewest else chains[fitting]

    def choose(self, info: InfoSet, seed: int, effort: float) -> Choice:
        """What a bot does: its habit where that locks the decision, or else the search's best."""
        stand_ins = _stand_ins(info)
        numbers, is_bidding = sorted(set(stand_ins.values())), info.history.is_bidding
        if self.is_locked(info):
            chances = self._look(info)[0]
            (place,) = np.random.default_rng(seed).choice(len(chances), 1, p=[*chances.values()])
            return Choice(list(chances)[place], None)
        if len(numbers) == 1 and not is_bidding:
            return Choice(min(stand_ins), None)
        work = effort * _WORK_PER_EFFORT
        chains = self._new_chains(seed, min(ceil(work / _WORK_PER_CHAIN / 4), _FEWEST_CHAINS))
        candidates = numbers
        for share in _ROUNDS:
            calls = ceil(share * work / _LONGEST_CALL)
            for _ in range(calls):
                each = int(share * work / calls / len(chains))
                desk = self._run(info, chains, candidates, each, data.NONE)
            tally = Tally(self._fitting(chains, 1), numbers)
            candidates = np.array(numbers)[tally.contenders()].tolist()
            if len(candidates) == 1 and not is_bidding:  # a bid goes on, for its chance
                break
        values, chances = dict(zip(numbers, tally.values, strict=True)), desk.chances
        best = max(stand_ins, key=lambda a: (values[stand_ins[a]], chances[action_number(a)]))
        return Choice(best, float(tally.made[numbers.index(stand_ins[best])]))

    def estimate(
        self, info: InfoSet, seed: int, effort: float, listener: Listener = ignore
    ) -> Estimate:
        """On every core, with the same result for any number of them."""
        policy, is_own_path = self._look(info)  # compiles, in the thread that hears Ctrl-C
        stand_ins, work = _stand_ins(info), effort * _WORK_PER_EFFORT
        candidates = numbers = sorted(set(stand_ins.values()))
        count = min(max(int(work / _WORK_PER_CHAIN), _FEWEST_CHAINS), _MOST_CHAINS)
        chains, done = self._new_chains(seed, count), 0.0
        for share in _ROUNDS:
            calls = ceil(share * work / count / _LONGEST_CALL)
            each = int(share * work / count / calls)

            def advance(index: int, tried: list[int] = candidates, each: int = each) -> None:
                self._run(info, chains[index : index + 1], tried, each, info.history.seat)

            for _ in range(calls):
                list(in_parallel(advance, range(count)))
                done += share / calls
                listener(Progress("sampling deals", done, None, None))
            fitting = self._fitting(chains, 2)
            tally = Tally(fitting, numbers)
            candidates = np.array(numbers)[tally.contenders()].tolist()

        def by_action(numbers_found: Array) -> dict[Action, float]:
            tidy = numbers_found.round(9) + 0.0  # so that a sure 6 is 6
            return {action: float(tidy[numbers.index(n)]) for action, n in stand_ins.items()}

        values = by_action(tally.values)
        best = sorted(action for action, value in values.items() if value == max(values.values()))
        best.sort(key=policy.__getitem__, reverse=True)
        return Estimate(
            best,
            values,
            by_action(tally.errors()),
            by_action(tally.errors(against=numbers.index(stand_ins[best[0]]))),
            by_action(tally.made),
            policy,
            off_path=bool(not is_own_path or fitting["misfits"].any()),
            deals=int(fitting["deals"].sum()),
            beliefs=self._beliefs(info, fitting),
        )

    def _beliefs(self, info: InfoSet, chains: Array) -> dict[int, dict[Hand, float]]:
        kept = np.concatenate([chain["kept"][: chain["deals"]] for chain in chains])
        return {
            seat: {
                cards_in(hand): count / len(kept)
                for hand, count in Counter(kept[:, seat].tolist()).most_common()
            }
            for seat in range(self.rules.players)
            if seat != info.history.seat
        }

    def simulate(self, hands: int, seed: int) -> tuple[Array, Array]:
        """Bids and tricks, each [hand, seat], with no search. The deals depend only on `seed`."""
        context, players = self._context(), self.rules.players
        dealing, context.desk.random = random_state(seed, count=2)[:, None]
        bids, tricks = np.zeros((2, hands, players), np.int64)
        step = _CARDS_PER_CALL // (players * self.rules.cards)
        for start in range(0, hands, step):
            with self._programs.answering(context):
                batch = slice(start, start + step)
                entries.simulate(context, dealing, bids[batch], tricks[batch])
        return bids, tricks
