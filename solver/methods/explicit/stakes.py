"""What the ends of a hand pay, and the sums that a pass keeps of them."""

import numpy as np

from gametree.rules import Bids
from solver.cfr.bidding import bid_tree
from solver.cfr.ties import TieBreak
from solver.core.job import Job
from solver.runtime.arrays import Array

# Planes of sums: the payoff as the seat plays on, 1, and the payoff if it plays on at its best.
# Saved solutions depend on their order.
VALUE, DEALS, BEST = PLANES = range(3)
ROUNDING = 1e-13  # sums that differ by a smaller share are equal


def scores(job: Job, bids: Bids, tricks: Array) -> Array:
    """[outcome, seat], like `tricks`."""
    return np.array(job.rules.scores, float)[bids, tricks]


def payoffs(job: Job, bids: Bids, tricks: Array, is_steered: bool) -> Array:
    """The same. If `is_steered`, a seat's own points break ties in the chance of winning."""
    own = scores(job, bids, tricks)
    return job.objective.pay(own) + own * TieBreak.of(job).price * is_steered


def bid_worths(job: Job, totals: Array) -> Array:
    """[node, bid, class], from a pass's `totals`: playing on at the seat's best or by its habit."""
    seats = bid_tree(job.rules).seat_of
    by_habit = np.array([job.locks_part(seat, is_bidding=False) for seat in seats])
    return np.where(by_habit[:, None, None], totals[:, :, VALUE], totals[:, :, BEST])
