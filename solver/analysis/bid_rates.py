"""How often each bid is made under a solution, certified or sampled."""

import numpy as np

from gametree.rules import Bids
from solver.core.solution import Solution
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.sampled.tables import context_examples, context_of
from solver.methods.two_card.strategy import two_card_strategy
from solver.runtime.arrays import Array


def distinct_runs(solution: Solution, seat: int) -> list[Bids]:
    """The earlier bids that a seat tells apart. In an estimate, one run stands for several."""
    if solution.certified:
        return list(solution.rules.distinct_histories(seat))
    return list(context_examples(seat).values())


def bid_rates(solution: Solution, bids: Bids) -> Array:
    """[bid]: the chance per hand of these earlier bids, or any seen alike, and then that one."""
    if not solution.certified:
        return sampled_strategy(solution).frequencies.bids[len(bids), context_of(bids)]
    strategy = solution.strategy
    return np.asarray(strategy.bid_chances(bids)) @ np.asarray(strategy.hand_reach(bids))


def run_rate(solution: Solution, bids: Bids) -> float:
    return min(float(bid_rates(solution, bids).sum()), 1.0)  # an estimate's chances are float32


def seat_rates(solution: Solution, seat: int) -> Array:
    """[bid]: the chance per hand that the seat makes that bid."""
    return np.sum([bid_rates(solution, bids) for bids in distinct_runs(solution, seat)], axis=0)


def made_rate(solution: Solution, seat: int) -> float:
    """The chance per hand that the seat takes the tricks that it bid."""
    if solution.certified:
        return two_card_strategy(solution).made_chance(seat)
    return sampled_strategy(solution).frequencies.made[seat]
