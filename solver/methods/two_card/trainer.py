"""Discounted CFR on the two-card hand: bids learn in numpy, and play learns inside the kernel."""

from dataclasses import replace

import numpy as np

from solver.cfr.bidding import bid_tree, certify, kept_to
from solver.cfr.ties import TieBreak
from solver.cfr.training import train
from solver.cfr.updates import RESTART_INERTIA, BidLearner, Discounts, StepResult
from solver.core.control import Control
from solver.core.job import Job
from solver.core.losses import allowed_bid_loss
from solver.core.solution import Solution
from solver.methods.two_card.planes import AS_PLAYED, BEST, VALUE, WEIGHT, hand_planes
from solver.methods.two_card.play import Lesson, StoredPlay
from solver.methods.two_card.precompiling import with_certificates_kernel
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.rounding import Rounding
from solver.methods.two_card.soundness import Soundness
from solver.methods.two_card.steadying import Steadying
from solver.methods.two_card.strategy import steered_values
from solver.methods.two_card.thinning import Thinning
from solver.methods.two_card.tuning import BEST_BID_VALUE
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, to_lanes

# Early on, a situation's regrets are capped at so many Cutthroat points for each deal that now
# leads there, times the root of the iteration. That wipes out the lessons of the even start, when
# every situation was common. Kept up, it would also wipe those of a mixed bid whose chance dips,
# and the seats would chase each other for ever.
_CARD_CAP, _BID_CAP, _CAPPED_ITERATIONS = 1.5, 0.4, 30
_MIXING_CARD_CAP, _NO_CAP = 4.0, 1e12
# After a run of bids that is rarer than this, so many times the allowed loss can be mended.
_RARE, _MENDABLE = 0.01, 5
_NEAR = 10  # times the target


class TwoCardTrainer:
    """Learning begins at `start` if there is one, and otherwise at even choices."""

    settling = 0

    def __init__(
        self, job: Job, start: Profile | None = None, play: StoredPlay | None = None
    ) -> None:
        """`play` holds the stored choices of a card, if they are not to live in this process."""
        self._play = play or StoredPlay(job, start)
        self._job, self._tree, self._tuning = job, bid_tree(job.rules), self._play.tuning
        self.prefers_average = self._tuning.mixes_much
        walker, tables = self._play.walker, self._play.arrays.play
        self._gap = np.full(1, np.inf)  # as the latest step measured it
        self._measured_bids: Array | None = None
        self._starts_warm = start is not None
        self._earlier = np.zeros(1)  # the iterations before the latest restart
        is_locked, bids = self._tree.locked(job.locks, start.bids if start else None)
        relative_tie = self._tuning.tie / self._tuning.scale / BEST_BID_VALUE
        self._bids = BidLearner(self._tree, bids, ~is_locked, relative_tie)
        self.profile = Profile(
            job.rules, job.locks, bids, tables, self._tuning.tremble, self._tuning.band
        )
        if self._tuning.early_tremble:
            # It steadies the replies to rare cards, but would drown what rare bids reveal.
            self.profile = replace(self.profile, bid_tremble=self._tuning.tremble)
        self.profile = replace(self.profile, ties=TieBreak.of(job))
        self._rounding, self._sound = Rounding(job, self._tuning.dtype), Soundness(job, ~is_locked)
        self._reach_sum = np.zeros_like(self._tree.along_leaves(bids))
        # In smaller games the bookkeeping costs more than it saves.
        self._thinning = (
            Thinning(job.rules, hand_planes(job.objective)) if walker.is_threaded else None
        )
        self._steadying = Steadying(self._bids, self._tuning.steadied, self._tuning.negligible)
        with with_certificates_kernel(walker):
            walker.compile(walker.plan(self.profile, trembling=True))

    def state(self) -> dict[str, Array]:
        play = self._play.arrays._asdict()
        thinning = self._thinning.state() if self._thinning else {}
        own = {"reach_sum": self._reach_sum, "earlier": self._earlier, "gap": self._gap}
        bids = self._bids.state() | self._sound.state() | self._steadying.state()
        return bids | play | thinning | own

    def step(self, iteration: int) -> StepResult:
        discounts, earlier = Discounts.at(iteration), int(self._earlier[0])
        inertia = (RESTART_INERTIA if earlier else self._tuning.inertia * self._starts_warm) * (
            iteration == 1
        )
        if (tremble := self._tuning.tremble_at(earlier + iteration)) != self.profile.tremble:
            self.profile = replace(self.profile, tremble=tremble)
        # Near the end, a step's own strategy is kept for the certificate. The next one, which
        # nothing has measured, has often overshot.
        is_near = bool(self._gap[0] <= _NEAR * self._job.target)
        self._play.remember(is_near)
        reach = self.profile.reach(trembling=True)
        totals = self._tree.sum_by_move(self._learn_play(reach, iteration, discounts, inertia))
        values, best = totals[:, :, VALUE], totals[:, :, BEST]
        gap = certify(self._tree, self._job.locks, self._bids.strategy, values, best).nash_conv
        deals = np.maximum(totals[:, :, WEIGHT].max(axis=1), 0)
        is_clear = self._rounding.clear_bids(reach, deals)
        steered = steered_values(self._job, self.profile.ties, totals, AS_PLAYED)
        self._sound.note(steered, deals, is_clear, earlier + iteration)
        self._measured_bids = self._finished_bids(latest=True) if is_near else None
        self._bids.cap(deals * self._cap(_BID_CAP, iteration))
        losses = self._bid_losses(values, deals)
        worst = np.sort(losses.max(axis=1))
        if self._thinning and self._tuning.band is not None:
            worst = worst[: -self._tuning.mendable_turns]
            is_clear &= ~self._thinning.resting(reach, iteration)[:, None]
            is_settled = gap <= self._job.target
            self._thinning.want(reach, self._disputed(values, losses) & is_settled)
        if inertia:
            self._bids.back(np.abs(values).max(axis=1) * inertia / BEST_BID_VALUE)
        self._steadying.update(steered * is_clear[:, None], discounts, earlier + iteration)
        self._bids.keep_to(self._sound.bids())
        self._gap[:] = gap
        return StepResult(float(gap), float(worst[-1]))

    def _cap(self, points: float, iteration: int) -> float:
        is_early = iteration <= _CAPPED_ITERATIONS and not self._earlier[0]
        return self._tuning.scale * (points * iteration**0.5 if is_early else _NO_CAP)

    def restart(self, iterations: int) -> None:
        self._earlier += iterations
        self._reach_sum[:] = 0
        self._bids.restart()
        self._play.restart()
        if self._thinning:
            self._thinning.restart()

    def _bid_losses(self, values: Array, deals: Array) -> Array:
        """[node, hand class], where the hand is common after the bids, on the path or off it."""
        counts = self._sound.is_common & self._bids.learns[:, None]
        is_rare = deals.sum(axis=1, keepdims=True) < _RARE * self._tree.deals
        losses = self._tree.losses(self._bids.strategy, values) / np.where(is_rare, _MENDABLE, 1)
        return np.divide(losses, deals, out=np.zeros_like(losses), where=counts)

    def _disputed(self, values: Array, losses: Array) -> Array:
        """[node, bid]: whether a hand that loses too much makes the bid, or should."""
        matters = (self._bids.strategy > 0) | (self._tree.behind(values) == 0)
        loses = losses > allowed_bid_loss(self._job)
        return (matters & self._tree.legal & loses[:, None]).any(axis=2)

    def _learn_play(
        self, reach: Array, iteration: int, discounts: Discounts, inertia: float
    ) -> Array:
        """Returns the totals [leaf, seat, plane, hand class] of the strategy before the update."""
        weights = (reach + self._tuning.average_floor) * discounts.weight
        share = to_lanes(weights / (self._reach_sum + weights), self._tuning.dtype)
        in_all = iteration + int(self._earlier[0])
        averages = in_all >= self._tuning.averaged_from
        weights *= averages
        cap = self._cap(_MIXING_CARD_CAP if self._tuning.mixes_much else _CARD_CAP, iteration)
        noise = to_lanes(self._rounding.of_cards(reach), self._tuning.dtype)
        backing = inertia * self._tuning.scale
        steps = discounts.keep, cap, self._tuning.tie, backing
        lesson = Lesson(reach, share, noise, *steps, self._steadying.of_cards(in_all), averages)
        if self._thinning is None:
            self._reach_sum += weights
            return self._play.learn(self.profile, lesson, None)
        due = self._thinning.due(reach, iteration) | (in_all == self._tuning.averaged_from)
        totals = self._play.learn(self.profile, lesson, np.flatnonzero(due).tolist())
        self._reach_sum += weights * np.repeat(due, LANES)[: len(weights), None, None]
        return self._thinning.completed(totals, due, reach, iteration)

    def _finished_bids(self, latest: bool) -> Array:
        return kept_to(self._bids.finished(latest, self._tuning.negligible), self._sound.bids())

    def certify(self, latest: bool) -> Solution:
        latest = latest or not self._reach_sum.any()  # the average may not have begun
        measured = self._measured_bids if latest else None
        bids = self._finished_bids(latest) if measured is None else measured
        return self._play.certify(replace(self.profile, bids=bids), latest)


def learn(
    job: Job, control: Control, start: Profile | None, play: StoredPlay | None = None
) -> Solution:
    trainer = TwoCardTrainer(job, start, play)
    return trainer.certify(latest=True) if job.is_all_locked else train(job, trainer, control)
