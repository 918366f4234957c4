"""Discounted CFR on the one-card hand, for objectives under which later bids matter.

One departure from the usual method: at first, regrets are per deal, not weighted by how often the
other seats lead to the situation. Rare and off-path histories then learn as fast as common ones,
where they would otherwise keep whatever the first iterations taught them. Kept up, that can stall
a mixed equilibrium, so the divisor then settles to a constant, which leaves plain CFR.
"""

from collections.abc import Mapping

import numpy as np

from solver.cfr.bidding import certify
from solver.cfr.ties import TieBreak
from solver.cfr.updates import INERTIA, RESTART_INERTIA, BidLearner, Discounts, StepResult
from solver.core.job import Job
from solver.core.solution import Shortfall, Solution, rank
from solver.methods.one_card.certificate import certify_float
from solver.methods.one_card.leaves import TIE, VANISHING, evaluator
from solver.methods.one_card.trained import FloatStrategy
from solver.runtime.arrays import Array

MAX_PLAYERS = 10
_RESIDUE = 0.02  # an average chance below this is usually left over from the first updates


class OneCardTrainer:
    """Every unlocked seat learns. For a single responder, see `responding`."""

    # NashConv meets its target well before the rows of rare histories settle, and tables show them.
    settling = 25
    prefers_average = False

    def __init__(self, job: Job, warm: Solution | None = None) -> None:
        self._job, self._evaluator = job, evaluator(job.rules, job.objective)
        self._tree = self._evaluator.tree
        is_locked, start = self._tree.locked(job.locks)
        self._learner = BidLearner(self._tree, start, ~is_locked, TIE)
        if warm:
            start[:] = [warm.strategy.bid_chances(bids) for bids in self._tree.nodes]
            self._learner.back(np.full_like(start[:, 0], INERTIA * job.scale))
        self._deals = np.zeros_like(start[:, :1])

    def step(self, iteration: int) -> StepResult:
        strategy = self._learner.strategy
        counts = self._evaluator.counts(self._tree.trembling(strategy, VANISHING))
        gap = certify(self._tree, self._job.locks, strategy, counts.payoffs, counts.payoffs)
        losses = self._tree.losses(strategy, counts.per_deal().payoffs)[self._learner.learns]
        # The latest count of deals at first, then an average that changes ever more slowly.
        share = 1.0 if iteration <= self.settling else 1 / (iteration - self.settling + 1)
        self._deals *= 1 - share
        self._deals += share * counts.deals.max(axis=1, keepdims=True)
        values = counts.payoffs
        if self._job.objective.is_chance:
            points = self._evaluator.points(counts)
            values = TieBreak.of(self._job).steered(self._tree, values, points, counts.deals)
        self._learner.update(values / self._deals, Discounts.at(iteration))
        return StepResult(float(gap.nash_conv), losses.max(initial=0))

    def certify(self, latest: bool) -> Solution:
        """The average without its residue, which reads best, unless it misses an aim.

        Then the plain average is tried, and the latest strategy if that is asked for.
        """
        average, learns = self._learner.average, self._learner.learns
        is_pure = (average.min(axis=1, keepdims=True) < _RESIDUE) & learns[:, None, None]
        tables = [np.where(is_pure, average.round(), average), average]
        if self._job.objective.is_chance:
            decided = FloatStrategy(self._job.rules, self._job.objective, tables[0])
            tables.insert(0, np.where(learns[:, None, None], decided.with_ties_broken(), average))
        candidates = []
        for table in [*tables, self._learner.strategy] if latest else tables:
            strategy = FloatStrategy(self._job.rules, self._job.objective, table.copy())
            certificate = certify_float(strategy, self._job.locks)
            candidates.append(Solution(self._job, certificate, strategy))
            if Shortfall.of(candidates[-1]).is_met:
                break
        return min(candidates, key=rank)

    def restart(self, iterations: int) -> None:
        self._learner.restart()
        inertia = RESTART_INERTIA * self._job.scale
        self._learner.back(np.full_like(self._deals[:, 0], inertia))

    def state(self) -> Mapping[str, Array]:
        return self._learner.state() | {"deals": self._deals}
