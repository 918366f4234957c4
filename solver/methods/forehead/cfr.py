"""CFR on the forehead hand, for games in which later bids matter to a seat.

As with one card in the hand, regrets are at first per deal, so that rare turns learn as fast as
common ones. The divisor then settles to a constant, which leaves plain CFR.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gametree.forehead import views
from solver.cfr.updates import RESTART_INERTIA, BidLearner, Discounts, StepResult
from solver.core.job import Job
from solver.core.losses import negligible_chance
from solver.core.payoffs import payoffs_by_winners, scores_by_winners
from solver.core.solution import Shortfall, Solution, rank
from solver.methods.forehead.strategy import ForeheadStrategy, every_guess, turns
from solver.runtime.arrays import Array

_TREMBLE = 1e-9  # gives beliefs to turns that do not arise
_TIE = 1e-13  # as a share of the largest payoff
_RESIDUE = 0.02  # an average chance below this is usually left over from the first updates


class _Turns(NamedTuple):
    legal: Array


class ForeheadTrainer:
    settling, prefers_average = 10, False

    def __init__(self, job: Job) -> None:
        self._job, rules = job, job.rules
        self._guesses, runs = every_guess(rules), list(rules.bid_histories(rules.players))
        self._payoffs = payoffs_by_winners(rules, job.objective, runs)
        if job.objective.is_chance:  # so that points decide between chances that are all but equal
            scores = scores_by_winners(rules, runs)
            weight = negligible_chance(job.target) / (np.ptp(scores) or 1)
            self._payoffs = self._payoffs + weight * scores
        start = np.full((len(turns(rules)), 2, len(views(rules))), 0.5)
        even = self._strategy(start[:, 1])
        learns = np.array([even.fixed_one(bids) is None for bids in even.places])
        self._learner = BidLearner(_Turns(learns[:, None, None]), start, learns, _TIE)
        self._deals = np.zeros_like(start[:, 0])

    def _strategy(self, ones: Array) -> ForeheadStrategy:
        return ForeheadStrategy(self._job, ones, self._guesses)

    def step(self, iteration: int) -> StepResult:
        learner = self._learner
        strategy = self._strategy(learner.strategy[:, 1].clip(_TREMBLE, 1 - _TREMBLE))
        sums = strategy.sums_of(self._payoffs)
        outcomes = zip(strategy.outcomes_from(sums), learner.learns, strict=True)
        free = [outcome for outcome, learns in outcomes if learns]
        self._deals += (sums.deals - self._deals) / max(iteration - self.settling + 1, 1)
        divisor = np.where(self._deals > 0, self._deals, 1)  # a habit may rule a turn out
        learner.update(sums.payoffs / divisor[:, None], Discounts.at(iteration))
        worst = max((it.worst.loss for it in free if it.worst), default=0)
        return StepResult(float(sum(it.gain for it in free)), float(worst))

    def certify(self, latest: bool) -> Solution:
        """The first of these that meets every aim, or else the best."""
        average, candidates = self._learner.average[:, 1], []
        tidy = np.where(abs(average - 0.5) > 0.5 - _RESIDUE, average.round(), average)
        for table in [self._learner.strategy[:, 1]] * latest + [tidy, average]:
            strategy = self._strategy(table.clip(0, 1))
            candidates.append(Solution(self._job, strategy.certificate(), strategy))
            if Shortfall.of(candidates[-1]).is_met:
                break
        return min(candidates, key=rank)

    def restart(self, iterations: int) -> None:
        self._learner.restart()
        self._learner.back(np.full_like(self._deals, RESTART_INERTIA * self._job.scale))

    def state(self) -> Mapping[str, Array]:
        return self._learner.state() | {"deals": self._deals}
