"""Discounted CFR on the two-card hand: bids learn in numpy, and play learns inside the kernel."""

from dataclasses import replace

import numpy as np

from solver.bidding import bid_tree, certify
from solver.cfr import INERTIA, BidLearner, Discounts
from solver.job import Job
from solver.lanes import LANES, lane_zeros, to_lanes
from solver.machine import in_parallel
from solver.strategy import Array, Certificate
from solver.two_card.certificate import certify_profile
from solver.two_card.kernel.data import BEST, STORED, VALUE, Learner
from solver.two_card.profile import Profile
from solver.two_card.strategy import TwoCardStrategy
from solver.two_card.tables import PackedTables, table_shape, to_bytes
from solver.two_card.thinning import Thinning
from solver.two_card.tuning import BEST_BID_VALUE, tuning
from solver.two_card.walker import Walker

_REGRET_CAP = 1.5  # Cutthroat points, times the root of the iteration, as regrets grow in theory


class TwoCardTrainer:
    """Learning begins at `start` if there is one, and otherwise at even choices."""

    settling = 0

    def __init__(self, job: Job, start: Profile | None = None) -> None:
        self._job, self._tree, self._tuning = job, bid_tree(job.rules), tuning(job)
        self._walker = Walker(job.rules, job.objective, self._tuning.dtype)
        self._inertia = INERTIA * self._tuning.scale * (start is not None)
        is_locked, bids = self._tree.locked(job.locks, start.bids if start else None)
        blocks, rows = table_shape(job.rules, stores_dealer=self._tuning.band is None)
        self._table, self._average = (lane_zeros((blocks, rows), np.float32) for _ in range(2))
        self._regrets = lane_zeros((blocks, rows, 2), np.float32)
        for block in range(blocks):
            self._table[block] = start.tables[block] if start else 0.5
        relative_tie = self._tuning.tie / self._tuning.scale / BEST_BID_VALUE
        self._bids = BidLearner(self._tree, bids, ~is_locked, relative_tie)
        self._profile = Profile(
            job.rules, job.locks, bids, self._table, self._tuning.tremble, self._tuning.band
        )
        self._learns = self._profile.sources == STORED
        self._reach_sum = np.zeros_like(self._tree.along_leaves(bids))
        # In smaller games the bookkeeping costs more than it saves.
        self._thinning = Thinning(job.rules) if self._walker.is_threaded else None
        self._walker.compile(self._walker.plan(self._profile, trembling=True))

    def state(self) -> dict[str, Array]:
        play = {"play": self._table, "play_average": self._average, "play_regrets": self._regrets}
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

        def learner(block: int) -> Learner:
            state = self._regrets[block], self._average[block], share[block]
            return Learner(self._learns, *state, discounts.keep, cap, self._tuning.tie, inertia)

        plan = self._walker.plan(self._profile, trembling=True, learners=learner)
        if self._thinning is None:
            self._reach_sum += weights
            return self._walker.run(plan)
        due = self._thinning.due(reach, iteration)
        totals = self._walker.run(plan, np.flatnonzero(due).tolist())
        self._reach_sum += weights * np.repeat(due, LANES)[: len(weights), None, None]
        return self._thinning.completed(totals, due, reach, iteration)

    def certify(self, latest: bool) -> tuple[TwoCardStrategy, Certificate]:
        tables = self._table if latest else self._average
        each = in_parallel if self._walker.is_threaded else map
        packed = list(each(self._finished, tables))
        bids = self._bids.finished(latest, self._tuning.negligible)
        profile = replace(self._profile, bids=bids, tables=PackedTables(packed.__getitem__))
        return certify_profile(self._job, profile)

    def _finished(self, table: Array) -> Array:
        if self._tuning.in_bytes:
            return to_bytes(table)
        is_clear = np.minimum(table, 1 - table) < self._tuning.negligible
        return np.where(is_clear, np.rint(table), table)
