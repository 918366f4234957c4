"""The stored choices of a first card while they learn, in this process."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from solver.cfr.updates import Brakes
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.two_card.certificate import exact_walk
from solver.methods.two_card.following import followed_rows, with_followed
from solver.methods.two_card.kernel.data import STORED, Learner
from solver.methods.two_card.mending import certify_mended
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables, table_shape
from solver.methods.two_card.tuning import Tuning, published, tuning
from solver.methods.two_card.walker import Plan, Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import lane_zeros
from solver.runtime.scope import in_parallel


class PlayArrays(NamedTuple):
    """Learning state for some rows of the public tree, in one block or with blocks first."""

    play: Array  # [row, lane]: the next strategy
    play_average: Array  # [row, lane]
    play_regrets: Array  # [row, card of the slot, lane]

    @classmethod
    def even(cls, *shape: int) -> Self:
        arrays = cls(*(lane_zeros(full, np.float32) for full in (shape, shape, (*shape, 2))))
        arrays.play[...] = 0.5
        return arrays

    def restart(self) -> None:
        self.play[...], self.play_regrets[...] = self.play_average, 0

    def finished(self, latest: bool, settings: Tuning) -> Array:
        """A strategy to publish, as `PackedTables` holds it."""
        return published(self.play if latest else self.play_average, settings)


class Lesson(NamedTuple):
    """One iteration's settings. All but `reach` are the `Learner`'s, with the arrays by block."""

    reach: Array  # the profile's, trembling
    share: Array
    noise: Array
    keep: float
    cap: float
    tie: float
    inertia: float
    brakes: Brakes
    averages: bool

    def learner(self, profile: Profile, arrays: PlayArrays, block: int) -> Learner:
        state = arrays.play_regrets, arrays.play_average, self.share[block], self.noise[block]
        learns = profile.sources == STORED
        steps = self.keep, self.cap, self.tie, self.inertia, *self.brakes
        return Learner(learns, *state, *steps, self.averages)


class StoredPlay:
    """Holds the first `rows` of every block's table, or by default all of them."""

    def __init__(
        self,
        job: Job,
        start: Profile | None,
        rows: int | None = None,
        settings: Tuning | None = None,
    ) -> None:
        self.job, self.tuning = job, settings or tuning(job)
        self.walker = Walker(job.rules, job.objective, self.tuning.dtype)
        blocks, all_rows = table_shape(job.rules, stores_dealer=self.tuning.band is None)
        self.arrays = PlayArrays.even(blocks, all_rows if rows is None else rows)
        self._remembered: list[Array] | None = None
        self._by_block = list(map(PlayArrays, *self.arrays))
        if start:
            for block, table in enumerate(self.arrays.play):
                table[:] = start.tables[block][:rows]
        for span, chances in followed_rows(job.rules, job.locks):
            self.arrays.play[:, span] = self.arrays.play_average[:, span] = chances

    def learning(self, profile: Profile, lesson: Lesson) -> Plan:
        def learner(block: int) -> Learner:
            return lesson.learner(profile, self._by_block[block], block)

        return self.walker.plan_learning(profile, learner, lesson.reach)

    def learn(self, profile: Profile, lesson: Lesson, blocks: Sequence[int] | None) -> Array:
        """Returns the totals [leaf, seat, plane, hand class] of the strategy before the update."""
        return self.walker.run(self.learning(profile, lesson), blocks)

    def restart(self) -> None:
        self.arrays.restart()

    def remember(self, is_wanted: bool) -> None:
        """If wanted, the latest strategy stays the present one through the next update."""
        self._remembered = None
        if is_wanted:
            self._remembered = self.finished(latest=True)

    def finished(self, latest: bool) -> list[Array]:
        if latest and self._remembered:
            return self._remembered

        def finish(block: PlayArrays) -> Array:
            return block.finished(latest, self.tuning)

        each = in_parallel if self.walker.is_threaded else map
        return list(each(finish, self._by_block))

    def certify(self, profile: Profile, latest: bool) -> Solution:
        """`profile` has the finished bids."""
        whole = replace(profile, tables=PackedTables(self.finished(latest).__getitem__))
        return certify_mended(self.job, with_followed(whole), exact_walk(self.job))
