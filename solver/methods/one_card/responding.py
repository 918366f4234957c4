"""One seat's best response in float64, while the other seats keep their equilibrium."""

from typing import cast

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.methods.one_card.certificate import certify_float
from solver.methods.one_card.strategy import OneCardStrategy
from solver.methods.one_card.trained import FloatStrategy


def best_response(job: Job, equilibrium: Strategy) -> Solution:
    """A seat bids once, so one pass is exact. Where indifferent it keeps to the equilibrium."""
    tree, usual = bid_tree(job.rules), cast(OneCardStrategy, equilibrium)
    start = np.array([usual.bid_chances(bids) for bids in tree.nodes], float)
    is_locked, table = tree.locked(job.locks, start)
    is_best = FloatStrategy(job.rules, job.objective, table).best_bids()
    responds = (tree.seat_of == job.responder) & ~is_locked
    table[responds] = np.where(is_best.all(axis=1, keepdims=True), table, is_best)[responds]
    strategy = FloatStrategy(job.rules, job.objective, table)
    return Solution(job, certify_float(strategy, job.locks), strategy)
