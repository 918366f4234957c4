"""Discounted CFR on the one-card hand, for `margin`, where a seat also bids to hook the dealer.

One departure from the usual method: regrets are per deal, not weighted by how often the other
seats lead to the situation. Rare and off-path histories then learn as fast as common ones, where
they would otherwise keep whatever the first iterations taught them.
"""

from collections.abc import Mapping

import numpy as np

from gametree.errors import TooLargeError
from solver.cfr import BidLearner, Discounts
from solver.job import Job
from solver.one_card.certificate import certify_float
from solver.one_card.leaves import TIE, VANISHING, evaluator
from solver.one_card.trained import FloatStrategy
from solver.strategy import Array, Certificate, Strategy

MAX_PLAYERS = 10
# NashConv meets its target well before the rows of rare histories settle, and tables print those.
UPDATES_PER_STEP = 25
_RESIDUE = 0.02  # an average chance below this is usually left over from the first updates


class OneCardTrainer:
    """Every unlocked seat learns. For a single responder, see `responding`."""

    def __init__(self, job: Job) -> None:
        if job.rules.players > MAX_PLAYERS:
            raise TooLargeError(
                f"CFR solves the one-card hand for at most {MAX_PLAYERS} players, not "
                f"{job.rules.players}. Use fewer players, or the exact method under points."
            )
        self._job, self._evaluator = job, evaluator(job.rules, job.objective)
        self._tree = self._evaluator.tree
        is_locked, start = self._tree.locked(job.locks)
        self._learner = BidLearner(self._tree, start, ~is_locked, TIE)

    def step(self, iteration: int) -> float:
        """Returns the average's NashConv: beside a step's updates, a certificate is cheap."""
        done = (iteration - 1) * UPDATES_PER_STEP
        for update in range(done + 1, done + UPDATES_PER_STEP + 1):
            counts = self._evaluator.counts(self._tree.trembling(self._learner.strategy, VANISHING))
            self._learner.update(counts.per_deal().payoffs, Discounts.at(update))
        return float(self.certify()[1].nash_conv)

    def certify(self, latest: bool = False) -> tuple[Strategy, Certificate]:
        """The average without its residue, which reads best, unless it misses the target.

        Then the plain average is tried, and the latest strategy if that is asked for.
        """
        average, learns = self._learner.average, self._learner.learns
        is_pure = (average.min(axis=1, keepdims=True) < _RESIDUE) & learns[:, None, None]
        tables = [np.where(is_pure, average.round(), average), average]
        candidates = []
        for table in [*tables, self._learner.strategy] if latest else tables:
            strategy = FloatStrategy(self._job.rules, self._job.objective, table.copy())
            candidates.append((strategy, certify_float(strategy, self._job.locks)))
            if candidates[-1][1].nash_conv <= self._job.target:
                break
        return min(candidates, key=lambda candidate: candidate[1].nash_conv)

    def state(self) -> Mapping[str, Array]:
        return self._learner.state()
