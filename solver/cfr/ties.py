"""Breaks ties in the chance of winning by the seat's own points.

A seat that cannot win, or cannot lose, would otherwise act at random. Training therefore adds its
points to its payoff: in full where its fate is sealed, and elsewhere at a price so small that it
matters only in a tie. Certificates measure the chances alone.
"""

from typing import NamedTuple

import numpy as np

from solver.cfr.bidding import BidTree
from solver.core.job import Job
from solver.core.scale import score_scale
from solver.runtime.arrays import Array

# As shares of the target, which bound what breaking ties can cost in any one situation.
_SEALED, _ALL_POINTS = 0.1, 0.25
_ROUNDING = 1e-11  # far less than separates two bids that a seat mixes
_MOST_POINTS = 7  # in a Cutthroat hand of two cards


class TieBreak(NamedTuple):
    sealed: float = 0.0  # a chance so near to 0 or to 1, whatever the seat does, seals its fate
    full_price: float = 0.0  # of a point, there
    price: float = 0.0  # and elsewhere

    @classmethod
    def of(cls, job: Job) -> "TieBreak":
        if not job.objective.is_chance:
            return NO_TIE_BREAK
        point = 1 / score_scale(job.rules)
        slight = _ALL_POINTS * job.target / _MOST_POINTS
        return cls(_SEALED * job.target, job.scale * point, slight * point)

    def steered(self, tree: BidTree, chances: Array, points: Array, deals: Array) -> Array:
        """What the bids learn from. All are [node, bid, class] and summed over `deals`."""
        deals, best, worst = deals.max(axis=1), tree.best(chances), -tree.best(-chances)
        is_sealed = (best <= self.sealed * deals) | (worst >= (1 - self.sealed) * deals)
        is_sealed |= best - worst <= _ROUNDING * deals
        return chances + points * np.where(is_sealed, self.full_price, self.price)[:, None]


NO_TIE_BREAK = TieBreak()
