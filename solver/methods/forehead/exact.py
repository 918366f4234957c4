"""The forehead hand under `points`, solved seat by seat.

As in the usual one-card hand, later bids cannot change a seat's score unless they choose the
leader. So each seat in turn counts the cards that it may hold, given the strategies before it.
"""

import numpy as np

from gametree.forehead import views
from solver.core.job import Job
from solver.core.solution import Solution
from solver.forehead.bidders import prefers_one
from solver.methods.forehead.strategy import CountedStrategy, every_guess, turns
from solver.runtime.events import Progress
from solver.runtime.scope import report


def solve_by_counting(job: Job) -> Solution:
    rules, guesses = job.rules, every_guess(job.rules)
    table = np.zeros((len(turns(rules)), len(views(rules))), np.uint8)
    strategy = CountedStrategy(job, table, guesses)  # filled in as the seats are solved
    for bids, place in strategy.places.items():
        if strategy.fixed_one(bids) is None:
            weights, _ = strategy.beliefs(bids, own := guesses[len(bids)])
            wins = (weights * own.wins(rules.first_leader(()))).sum(axis=1)
            table[place] = prefers_one(rules, (wins, wins), weights.sum(axis=1))
        report(Progress("Solving", (place + 1) / len(table)))
    return Solution(job, strategy.certificate(), strategy)
