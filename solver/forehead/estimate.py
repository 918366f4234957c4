"""Advice and bots for a forehead hand at any table, where a larger hand has the search."""

from collections.abc import Mapping
from copy import copy
from typing import Self

import numpy as np

from gametree.forehead import Guesses, card_numbers
from gametree.hand import Action, InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Bids, Rules
from solver.core.advice import Advice, advice_for
from solver.core.losses import negligible_chance
from solver.core.policy import Move, Policy
from solver.core.scale import score_size
from solver.core.strategy import Assessment
from solver.forehead.habits import blind_bids, forehead_locks
from solver.forehead.quick import QuickBidders
from solver.habits.given import HabitLike
from solver.runtime.arrays import Array

# From seat 3 on, a good player hears more than the quick rule does, and so may bid otherwise.
_SURE_SEATS, _DOUBT = 2, 0.05
_ROUNDING = 1e-9  # Cutthroat points


class _Listening(QuickBidders):
    def clues(self, bids: Bids, guesses: Guesses) -> dict[int, Array]:
        return {
            seat: clue if seat < _SURE_SEATS else _DOUBT + (1 - 2 * _DOUBT) * clue
            for seat, clue in super().clues(bids, guesses).items()
        }


class ForeheadModel(Policy):
    """Weighs every card that the seat may hold, as if the others bid by habit or the quick rule.

    It answers as the search's `Model` does, but samples nothing, so that effort changes nothing.
    """

    def __init__(
        self,
        rules: Rules,
        objective: Objective = POINTS,
        habits: Mapping[int, HabitLike] | None = None,
    ) -> None:
        objective.check(rules.players)
        self.rules, self.objective, self.locks = rules, objective, forehead_locks(rules, habits)
        self.bidders = _Listening(rules, blind_bids(rules, self.locks))

    def playing_for(self, objective: Objective) -> Self:
        other = copy(self)
        other.objective = objective
        return other

    def is_locked(self, info: InfoSet) -> bool:
        return info.sees_others and info.history.bids in self.bidders.blind

    def chances(self, turn: InfoSet, seed: int = 0) -> dict[Action, float]:
        """By the seat's habit, or else the quick rule."""
        if not turn.sees_others:
            return dict.fromkeys(turn.legal_actions, 1.0)
        seen = list(card_numbers(self.rules, turn.hand))
        one = float(self.bidders.ones_seeing(turn.history.bids, seen))
        return {bid: one if bid else 1 - one for bid in turn.legal_actions}

    def _best(self, found: Assessment) -> list[Action]:
        is_chance = self.objective.is_chance
        noise = negligible_chance() if is_chance else _ROUNDING * score_size(self.rules)
        least = max(found.values.values()) - noise
        best = [bid for bid, value in found.values.items() if value >= least]
        return sorted(best, key=found.points.__getitem__, reverse=True) if found.points else best

    def choose(self, info: InfoSet, seed: int, effort: float) -> Move:
        if not info.sees_others or self.is_locked(info):
            return self.move(info, seed)
        best = self._best(found := self.bidders.assessed(info, self.objective))[0]
        return Move(best, float(found.made[best]))

    def advise(self, info: InfoSet, seed: int, effort: float) -> Advice:
        found = self.bidders.assessed(info, self.objective)
        unsampled = dict.fromkeys(found.values, 0.0)
        points = {"points": found.points} if found.points else {}
        return advice_for(
            info, self._best(found), found.off_path, found.beliefs, 0,
            values=found.values, make_chances=found.made, policy=self.chances(info),
            errors=unsampled, loss_errors=unsampled, **points,
        )  # fmt: skip

    def simulate(self, hands: int, seed: int) -> tuple[Array, Array]:
        return self.bidders.simulate(hands, seed)

    def scores(self, hands: int, seed: int) -> Array:
        """[hand, seat], of `simulate`."""
        return np.array(self.rules.scores, float)[self.simulate(hands, seed)]
