"""Discounted CFR on the one-card hand, for objectives under which later bids matter.

One departure from the usual method: at first, regrets are per deal, not weighted by how often the
other seats lead to the situation. Rare and off-path histories then learn as fast as common ones,
where they would otherwise keep whatever the first iterations taught them. Kept up, that can stall
a mixed equilibrium, so the divisor then settles to a constant, which leaves plain CFR.
"""

import time
from collections.abc import Mapping

import numpy as np

from solver.cfr.bidding import certify
from solver.cfr.ties import TieBreak
from solver.cfr.updates import INERTIA, RESTART_INERTIA, BidLearner, Discounts, StepResult
from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Shortfall, Solution, rank
from solver.methods.one_card.certificate import certify_float
from solver.methods.one_card.leaves import TIE, VANISHING, evaluator
from solver.methods.one_card.trained import FloatStrategy
from solver.runtime.arrays import Array

MAX_PLAYERS = 10
_RESIDUE = 0.02  # an average chance below this is usually left over from the first updates
# Counts of the deals, each as long as a step: to certify one table, and to try every table.
_COUNTS_FOR_ONE, _COUNTS_FOR_ALL = 2, 9
_NO_LIMIT = Control()


class OneCardTrainer:
    """Every unlocked seat learns. For a single responder, see `responding`."""

    # NashConv meets its target well before the rows of rare histories settle, and tables show them.
    settling = 25
    prefers_average = False

    def __init__(
        self, job: Job, warm: Solution | None = None, control: Control = _NO_LIMIT
    ) -> None:
        self._control, self._step_seconds = control, 0.0
        self._job, self._evaluator = job, evaluator(job.rules, job.objective)
        self._tree = self._evaluator.tree
        is_locked, start = self._tree.locked(job.locks)
        self._learner = BidLearner(self._tree, start, ~is_locked, TIE)
        if warm:
            start[:] = [warm.strategy.bid_chances(bids) for bids in self._tree.nodes]
            self._learner.back(np.full_like(start[:, 0], INERTIA * job.scale))
        self._deals = np.zeros_like(start[:, :1])

    def step(self, iteration: int) -> StepResult:
        strategy, started = self._learner.strategy, time.monotonic()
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
        self._step_seconds = time.monotonic() - started
        return StepResult(float(gap.nash_conv), losses.max(initial=0))

    def _tables(self, latest: bool) -> list[Array]:
        """The average without its residue, which reads best, the plain one, and any latest.

        Short of time, it gives as many as can be certified, beginning with any latest.
        """
        average, learns = self._learner.average, self._learner.learns
        is_pure = (average.min(axis=1, keepdims=True) < _RESIDUE) & learns[:, None, None]
        tables = [np.where(is_pure, average.round(), average), average]
        tables += [self._learner.strategy] * latest
        if (left := max(self._control.seconds_left, 0)) < _COUNTS_FOR_ALL * self._step_seconds:
            affordable = int(left / (_COUNTS_FOR_ONE * self._step_seconds))
            return (tables[::-1] if latest else tables)[: max(affordable, 1)]
        if self._job.objective.is_chance:
            decided = FloatStrategy(self._job.rules, self._job.objective, tables[0])
            tables.insert(0, np.where(learns[:, None, None], decided.with_ties_broken(), average))
        return tables

    def certify(self, latest: bool) -> Solution:
        """The first of the tables that meets every aim, or else the best."""
        candidates = []
        for table in self._tables(latest):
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
