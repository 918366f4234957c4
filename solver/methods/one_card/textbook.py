"""The one-card hand for the textbook algorithms."""

from solver.cfr.experiments import MatchingRule
from solver.cfr.regrets import bid_regrets
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.one_card.certificate import certify_float
from solver.methods.one_card.leaves import evaluator
from solver.methods.one_card.trained import FloatStrategy


class OneCardTextbook:
    def __init__(self, job: Job) -> None:
        self._job, self._bids = job, bid_regrets(job)
        self._evaluator = evaluator(job.rules, job.objective)

    def teach(self, seat: int, rule: MatchingRule) -> None:
        self._bids.update(seat, rule, self._evaluator.counts(self._bids.strategy).payoffs)

    def average(self) -> Solution:
        job = self._job
        strategy = FloatStrategy(job.rules, job.objective, self._bids.average)
        return Solution(job, certify_float(strategy, job.locks), strategy)
