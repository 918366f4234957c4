"""Keeps the costliest of the situations that it is shown."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

import numpy as np

from gametree.cards import spell
from gametree.hand import Action, InfoSet
from gametree.rules import Rules, deal_count
from gametree.symmetry import by_strength, renamed, suit_symmetries
from solver.core.losses import FEWEST_DEALS
from solver.core.solution import public_action
from solver.grading.grade import CostlyTurn
from solver.runtime.arrays import Array

_LEAST_LOSS = 1e-6  # as a share of the payoffs' size; less may be only rounding
_TIE = 1 + 1e-7


class Finding(NamedTuple):
    turn: InfoSet
    policy: Mapping[Action, float]
    values: Mapping[Action, float]


def _twins_key(turn: InfoSet) -> Hashable:
    history, order = turn.history, tuple if turn.sees_others else sorted
    twins = (
        (renamed(history.played, names), tuple(order(renamed(turn.hand, names))))
        for names in suit_symmetries(history.rules)
    )
    return history.bids, min(twins)


class Costliest:
    """Of situations that differ only in the names of side suits, it keeps the costliest."""

    def __init__(self, rules: Rules, count: int, payoff_size: float) -> None:
        self._rules, self._count, self._least_loss = rules, count, _LEAST_LOSS * payoff_size
        self._kept: dict[Hashable, CostlyTurn] = {}
        self._deals = deal_count(rules)
        self.bar = 0.0 if count else np.inf  # the cost to beat, summed over deals

    def offer(
        self, losses: Array, deals: Array, own: Array | float, find: Callable[..., Finding]
    ) -> None:
        """`deals` lead to each situation, and `losses` are summed over those.

        `own` is the chance of the seat's own earlier actions. `find` takes an index of the arrays.
        """
        costs = losses * own * ((deals > FEWEST_DEALS) & (losses > self._least_loss * deals))
        places = np.flatnonzero(costs > self.bar)
        for place in places[np.argsort(-costs.ravel()[places], kind="stable")]:
            index = tuple(map(int, np.unravel_index(place, costs.shape)))
            if costs[index] <= self.bar:
                break
            reach = costs[index] / losses[index] * deals[index] / self._deals
            self._keep(find(*index), float(reach))

    def _keep(self, found: Finding, reach: float) -> None:
        turn, history = found.turn, found.turn.history
        hand = turn.hand if turn.sees_others else by_strength(self._rules, turn.hand)
        policy, values = (
            {public_action(action): round(number, 9) + 0.0 for action, number in part.items()}
            for part in (found.policy, found.values)
        )
        seen = history.seat + 1, spell(hand), history.shown_bids, spell(history.played)
        new, key = CostlyTurn(*seen, policy, values, reach), _twins_key(turn)
        if key not in self._kept or new.cost > self._kept[key].cost * _TIE:
            self._kept[key] = new
        if len(self._kept) >= self._count:
            ranked = sorted(self._kept.items(), key=lambda item: -item[1].cost)[: self._count]
            self._kept, self.bar = dict(ranked), ranked[-1][1].cost * self._deals * _TIE

    @property
    def turns(self) -> list[CostlyTurn]:
        return list(self._kept.values())
