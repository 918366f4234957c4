"""Discounted CFR on the two-card hand: bids learn in numpy, and play learns inside the kernel."""

from dataclasses import replace

import numpy as np

from solver.cfr.bidding import bid_tree, certify
from solver.cfr.training import train
from solver.cfr.updates import INERTIA, BidLearner, Discounts
from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.core.strategy import Certificate
from solver.methods.two_card.planes import BEST, VALUE
from solver.methods.two_card.play import Lesson, StoredPlay
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.strategy import TwoCardStrategy
from solver.methods.two_card.thinning import Thinning
from solver.methods.two_card.tuning import BEST_BID_VALUE, tuning
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, to_lanes

_REGRET_CAP = 1.5  # Cutthroat points, times the root of the iteration, as regrets grow in theory


class TwoCardTrainer:
    """Learning begins at `start` if there is one, and otherwise at even choices."""

    settling = 0

    def __init__(
        self, job: Job, start: Profile | None = None, play: StoredPlay | None = None
    ) -> None:
        """`play` holds the stored choices of a card, if they are not to live in this process."""
        self._job, self._tree, self._tuning = job, bid_tree(job.rules), tuning(job)
        self._play = play or StoredPlay(job, start)
        walker, tables = self._play.walker, self._play.arrays.play
        self._inertia = INERTIA * self._tuning.scale * (start is not None)
        is_locked, bids = self._tree.locked(job.locks, start.bids if start else None)
        relative_tie = self._tuning.tie / self._tuning.scale / BEST_BID_VALUE
        self._bids = BidLearner(self._tree, bids, ~is_locked, relative_tie)
        self._profile = Profile(
            job.rules, job.locks, bids, tables, self._tuning.tremble, self._tuning.band
        )
        self._reach_sum = np.zeros_like(self._tree.along_leaves(bids))
        # In smaller games the bookkeeping costs more than it saves.
        self._thinning = Thinning(job.rules) if walker.is_threaded else None
        walker.compile(walker.plan(self._profile, trembling=True))

    def state(self) -> dict[str, Array]:
        play = self._play.arrays._asdict()
        thinning = self._thinning.state() if self._thinning else {}
        return self._bids.state() | play | thinning | {"reach_sum": self._reach_sum}

    def step(self, iteration: int) -> float:
        discounts, inertia = Discounts.at(iteration), self._inertia * (iteration == 1)
        if (tremble := self._tuning.tremble_at(iteration)) != self._profile.tremble:
            self._profile = replace(self._profile, tremble=tremble)
        totals = self._tree.sum_by_move(self._learn_play(iteration, discounts, inertia))
        values, best = totals[:, :, VALUE], totals[:, :, BEST]
        gap = certify(self._tree, self._job.locks, self._bids.strategy, values, best).nash_conv
        if inertia:
            self._bids.back(np.abs(values).max(axis=1) * INERTIA / BEST_BID_VALUE)
        self._bids.update(values, discounts)
        return float(gap)

    def _learn_play(self, iteration: int, discounts: Discounts, inertia: float) -> Array:
        """Returns the totals [leaf, seat, plane, hand class] of the strategy before the update."""
        reach = self._profile.reach(trembling=True)
        weights = (reach + self._tuning.average_floor) * discounts.weight
        share = to_lanes(weights / (self._reach_sum + weights), self._tuning.dtype)
        cap = _REGRET_CAP * self._tuning.scale * iteration**0.5
        lesson = Lesson(reach, share, discounts.keep, cap, self._tuning.tie, inertia)
        if self._thinning is None:
            self._reach_sum += weights
            return self._play.learn(self._profile, lesson, None)
        due = self._thinning.due(reach, iteration)
        totals = self._play.learn(self._profile, lesson, np.flatnonzero(due).tolist())
        self._reach_sum += weights * np.repeat(due, LANES)[: len(weights), None, None]
        return self._thinning.completed(totals, due, reach, iteration)

    def certify(self, latest: bool) -> tuple[TwoCardStrategy, Certificate]:
        bids = self._bids.finished(latest, self._tuning.negligible)
        return self._play.certify(replace(self._profile, bids=bids), latest)


def learn(
    job: Job, control: Control, start: Profile | None, play: StoredPlay | None = None
) -> Solution:
    trainer = TwoCardTrainer(job, start, play)
    if job.is_all_locked:
        strategy, certificate = trainer.certify(latest=True)
        return Solution(job, certificate, strategy)
    return train(job, trainer, control)
