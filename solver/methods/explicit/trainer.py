"""Predictive discounted CFR on the explicit tree. Bids learn in numpy, and cards in the kernel.

It departs from `solver.cfr.updates` in that the seats learn in turn, each against the others'
newest strategies. Where many choices mix, that takes about a third of the iterations.
"""

import numpy as np

from gametree.explicit.play_tree import PlayTree, play_trees
from gametree.rules import Bids
from solver.cfr.bidding import bid_tree, certify
from solver.cfr.updates import INERTIA, RESTART_INERTIA, BidLearner, Discounts, StepResult
from solver.core.job import Job
from solver.core.losses import FEWEST_DEALS
from solver.core.solution import Solution
from solver.methods.explicit import kernel
from solver.methods.explicit.certificate import certify_profile
from solver.methods.explicit.passes import Passes
from solver.methods.explicit.profile import ExplicitProfile, by_run, chances_of
from solver.methods.explicit.stakes import BEST, DEALS, ROUNDING, VALUE
from solver.runtime.arrays import Array

_TREMBLE, _NEGLIGIBLE, _AVERAGE_FLOOR = 1e-5, 0.002, 0.01  # each less for a tight target
# At first a situation's regrets are capped at so many Cutthroat points a deal, times the root of
# the iteration, so that one which has become rare forgets the even start.
_CARD_CAP, _BID_CAP, _CAPPED_ITERATIONS, _NO_CAP = 1.5, 0.4, 15, 1e12
_TIE_ITERATIONS = 30  # for points to break ties in the chance, which no certificate waits for
_START_WEIGHT = np.float32(1e-6)  # of the starting play in the average, which habits keep


class ExplicitTrainer:
    """Learning begins at `start` if there is one, and otherwise at even choices."""

    prefers_average = False

    def __init__(self, job: Job, start: ExplicitProfile | None) -> None:
        self._job, self._tree, self._starts_warm = job, bid_tree(job.rules), start is not None
        self._passes, self._profile = (
            Passes(job, is_steered=True),
            ExplicitProfile.locked(job, start),
        )
        self._bidders = {
            seat: BidLearner(self._tree, self._profile.bids, self._tree.seat_of == seat, ROUNDING)
            for seat in job.free_seats(is_bidding=True)
        }
        self._players = job.free_seats(is_bidding=False)
        self._regrets = np.zeros_like(self._profile.play)
        self._average = self._profile.play * _START_WEIGHT
        self._by_run = by_run(job.rules, self._regrets), by_run(job.rules, self._average)
        self._restarts = np.zeros(1)
        self.settling = _TIE_ITERATIONS if job.objective.is_chance else 0
        target = job.target / job.scale
        self._tremble, self._negligible = min(_TREMBLE, target / 100), min(_NEGLIGIBLE, 2 * target)
        self._floor = min(_AVERAGE_FLOOR, 10 * target)

    def state(self) -> dict[str, Array]:
        state = {"play": self._profile.play, "regrets": self._regrets, "average": self._average}
        for seat, learner in self._bidders.items():
            state |= {f"{seat}/{name}": array for name, array in learner.state().items()}
        return state | {"restarts": self._restarts}

    def step(self, iteration: int) -> StepResult:
        seats = sorted({*self._bidders, *self._players})
        gaps, losses = zip(*(self._teach(seat, iteration) for seat in seats), strict=True)
        return StepResult(sum(gaps), max(losses))

    def _teach(self, seat: int, iteration: int) -> StepResult:
        job, tree, discounts = self._job, self._tree, Discounts.at(iteration)
        has_restarted = bool(self._restarts[0])
        inertia = RESTART_INERTIA if has_restarted else INERTIA * self._starts_warm
        backing = inertia * job.scale * (iteration == 1)
        is_capped = iteration <= _CAPPED_ITERATIONS and not has_restarted
        room = job.scale * (iteration**0.5 if is_capped else _NO_CAP)
        noise = ROUNDING * job.size
        rule = kernel.UpdateRule(*discounts, self._floor, noise, _CARD_CAP * room, backing)

        def learn(bids: Bids, play: PlayTree, sums: kernel.PassSums) -> None:
            tables = self._profile.tables[bids], *(each[bids] for each in self._by_run)
            kernel.learn(play.layout, seat, sums, rule, *tables)

        visit = learn if seat in self._players else None
        totals = self._passes.run(self._profile, self._tremble, visit, seat)
        bids, values = self._profile.bids, totals[:, :, VALUE]
        gap = float(certify(tree, job.locks, bids, values, totals[:, :, BEST]).free_gains[seat])
        if seat not in self._bidders:
            return StepResult(gap, 0.0)
        deals, learner = totals[:, :, DEALS].max(axis=1), self._bidders[seat]
        arises = deals > FEWEST_DEALS + self._tremble * tree.deals  # by more than trembles
        loss = (tree.losses(bids, values)[arises] / deals[arises]).max(initial=0)
        learner.cap(deals * _BID_CAP * room)
        learner.back(deals * backing)
        learner.update(values, discounts)
        return StepResult(gap, float(loss))

    def restart(self, iterations: int) -> None:
        self._restarts += 1
        average = self._finished(latest=False)
        for learner in self._bidders.values():
            learner.restart()
        self._profile.bids[:], self._profile.play[:] = average.bids, average.play
        self._regrets[:], self._average[:] = 0, average.play * _START_WEIGHT

    def _finished(self, latest: bool) -> ExplicitProfile:
        """Without the learned chances that are negligible."""
        rules, bids = self._job.rules, self._profile.bids.copy()
        for learner in self._bidders.values():
            bids[learner.learns] = learner.finished(latest, self._negligible)[learner.learns]
        finished = ExplicitProfile(
            rules, bids, (self._profile.play if latest else self._average).copy()
        )
        for run, table in finished.tables.items():
            tree = play_trees(rules).after(run)
            chances = chances_of(tree, table)
            is_locked = tree.by_sequence(~np.isin(tree.layout.seats, self._players))
            table[:] = chances * ((chances >= self._negligible) | is_locked)
        return finished

    def certify(self, latest: bool) -> Solution:
        return certify_profile(self._job, self._finished(latest))
