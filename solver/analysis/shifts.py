"""How a response's bids and cards depart from the equilibrium's."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from gametree.rules import Bids
from solver.engine.response import Response, least_change
from solver.runtime.arrays import Array

if TYPE_CHECKING:
    from solver.methods.explicit.comparing import CardShift


def bid_shifts(response: Response, seat: int) -> Iterator[tuple[Bids, Array]]:
    """[from bid, to bid, hand class]: the chance per hand of each switch that is worth making.

    `seat` counts from 0.
    """
    solution, usual = response.solution, response.equilibrium.strategy
    least = least_change(solution.job)
    for bids in solution.rules.distinct_histories(seat):
        reach = np.array(solution.strategy.hand_reach(bids), float)
        if not reach.any():
            continue
        after, before = (np.array(s.bid_chances(bids), float) for s in (solution.strategy, usual))
        left, joined = np.maximum(before - after, 0), np.maximum(after - before, 0)
        moved = np.maximum(left.sum(axis=0), 1e-300)
        shifts = left[:, None] * joined / moved * reach
        if least:
            values = np.nan_to_num(np.array(solution.strategy.bid_values(bids), float))
            shifts *= values - values[:, None] > least
        if shifts.any():
            yield bids, shifts


def card_shifts(response: Response, seat: int, rarest: float) -> Iterator["CardShift"]:
    """Each switch of cards that is worth making, for a response on the explicit tree."""
    from solver.methods.explicit import comparing  # loads numba

    least = least_change(response.solution.job)
    return comparing.card_shifts(response.solution, response.equilibrium, seat, least, rarest)
