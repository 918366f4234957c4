"""The forehead hand for the textbook algorithms."""

import numpy as np

from gametree.forehead import views
from solver.cfr.experiments import MatchingRule
from solver.cfr.regrets import BidRegrets
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.forehead.strategy import ForeheadStrategy, every_guess, turns
from solver.runtime.arrays import Array


class ForeheadTextbook:
    def __init__(self, job: Job) -> None:
        self._job, self._guesses = job, every_guess(job.rules)
        start = np.full((len(turns(job.rules)), 2, len(views(job.rules))), 0.5)
        even = self._strategy(start)
        learners = [len(bids) if even.fixed_one(bids) is None else -1 for bids in even.places]
        self._bids = BidRegrets(start, np.array(True), np.array(learners))

    def _strategy(self, table: Array) -> ForeheadStrategy:
        return ForeheadStrategy(self._job, table[:, 1].copy(), self._guesses)

    def teach(self, seat: int, rule: MatchingRule) -> None:
        self._bids.update(seat, rule, self._strategy(self._bids.strategy).sums.payoffs)

    def average(self) -> Solution:
        strategy = self._strategy(self._bids.average)
        return Solution(self._job, strategy.certificate(), strategy)
