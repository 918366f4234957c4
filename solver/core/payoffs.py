"""Every way that a small hand can end, and what each pays."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from gametree.objective import Objective, Paid
from gametree.payers import PayoffTable, by_distinct_rows
from gametree.rules import Bids, Rules
from solver.runtime.arrays import Array


def tricks_by_winners(rules: Rules) -> Array:
    """[each trick's winner, an axis for each..., seat]: the tricks that the seat takes."""
    winners = np.array(list(product(range(rules.players), repeat=rules.cards)))
    tricks = (winners[:, :, None] == np.arange(rules.players)).sum(axis=1)
    return tricks.reshape([rules.players] * (rules.cards + 1))


def scores_by_winners(rules: Rules, runs: list[Bids]) -> Array:
    """[run of bids, each trick's winner..., seat]"""
    bids = np.array(runs).reshape(len(runs), *[1] * rules.cards, rules.players)
    return np.array(rules.scores, float)[bids, tricks_by_winners(rules)]


def payoffs_by_winners(rules: Rules, objective: Objective, runs: list[Bids]) -> Array:
    """Shaped as `scores_by_winners`."""
    scores = scores_by_winners(rules, runs)
    return by_distinct_rows(objective.pay, scores.reshape(-1, rules.players)).reshape(scores.shape)


def _every_ending(rules: Rules) -> Array:
    runs = list(rules.bid_histories(rules.players))
    return scores_by_winners(rules, runs).reshape(-1, rules.players)


def tabulated(rules: Rules, objective: Objective) -> Objective:
    """The same objective for this one hand, in a form that can be saved and compared."""
    if not isinstance(objective, Paid) or objective.payer is None:
        return objective
    return replace(objective, payer=PayoffTable.of(objective.payer, _every_ending(rules)))


@lru_cache(maxsize=32)
def payoff_range(rules: Rules, objective: Objective) -> tuple[Array, Array]:
    """[seat]: the least and the most that it can be paid."""
    payoffs = by_distinct_rows(objective.pay, _every_ending(rules))
    return payoffs.min(axis=0), payoffs.max(axis=0)
