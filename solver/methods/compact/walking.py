"""Walks a compact strategy one piece at a time, keeping nothing of a piece but its sums.

A *piece* is one unit of the walk in one block of bids. Each is walked in short stretches whose sums
are added in float64, so that rounding does not grow with the size of the game.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gametree.public_tree import Ints, PublicTree, public_tree
from solver.core.job import Job
from solver.methods.compact.grouping import Coder, Mapper, compact_profile
from solver.methods.two_card.kernel.data import Codes, Sums
from solver.methods.two_card.rounding import Rounding
from solver.methods.two_card.steps import NO_STEPS, lead_groups, led_cards, units
from solver.methods.two_card.tuning import tuning
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import lane_zeros, to_lanes
from solver.runtime.scope import check_cancelled, in_parallel

_STRETCH = 2000  # steps, roughly


class Batch(NamedTuple):
    """Some pieces of one unit, with all that their walk depends on."""

    job: Job
    bids: Array
    unit: int
    tables: Mapping[int, Array]  # by block, in bytes


class Addition(NamedTuple):
    """What one piece adds."""

    sums: Sums
    leads: Array  # [plane, card led in the unit, kept, lane]
    rows: Ints  # those of the table that have anything to learn
    lessons: Array  # [one of those rows, (the first card's lead, the weight), lane]


def _stretches(tree: PublicTree, steps: Ints) -> list[slice]:
    """They start at a second card at the latest, as the walk may be skipping a later node."""
    seats = tree.layout.nodes["seat"][steps.clip(0)]
    starts = np.flatnonzero((steps >= 0) & (seats <= 2))
    starts = starts[np.unique(starts // _STRETCH, return_index=True)[1]]
    return [slice(*ends) for ends in pairwise([*starts, len(steps)])]


class PieceWalker:
    def __init__(self, job: Job, bids: Array, tables: Mapping[int, Array]) -> None:
        settings = tuning(job)
        self.walker = Walker(job.rules, job.objective, settings.shown_dtype)
        self.profile = compact_profile(job.rules, bids, tables.__getitem__)
        self.rounding = Rounding(job, settings.shown_dtype)
        self._plan = self.walker.plan_summing(self.profile)
        self._noise = to_lanes(self.rounding.of_cards(self.profile.seen_reach), self.walker.dtype)
        self._learner = self.walker.idle._replace(
            learns=np.ones(job.rules.players, bool), tie=settings.tie
        )
        self.walker.take_steps(self._plan, next(iter(tables)), NO_STEPS)  # compiles

    def walk(self, block: int, steps: Ints, codes: Codes, leads: list[int]) -> Addition:
        walker, task = self.walker, self._plan(block)
        lessons = lane_zeros((codes.first_verdict, 2), np.float32)
        learner = self._learner._replace(regrets=lessons, noise=self._noise[block])
        plan = {block: task._replace(learner=learner)}.__getitem__
        total = walker.zero_sums(dtype=np.float64)
        for stretch in _stretches(public_tree(walker.rules), steps):
            check_cancelled()
            coded = codes._replace(rows=codes.rows[stretch], starts=codes.starts[stretch])
            total.add(walker.take_steps(plan, block, steps[stretch], codes=coded))
        rows = np.flatnonzero(lessons.any(axis=(1, 2)))
        return Addition(total, walker.leads[block][:, leads], rows, lessons[rows])


def walk_batch(batch: Batch, each: Mapper = map) -> Iterator[Addition]:
    tree, walker = public_tree(batch.job.rules), PieceWalker(batch.job, batch.bids, batch.tables)
    steps, leads = units(tree)[batch.unit], led_cards(tree, lead_groups(tree)[batch.unit])
    codes = Coder(tree.rules)(steps, each)
    yield from each(lambda block: walker.walk(block, steps, codes, leads), batch.tables)


def walk_here(batches: Sequence[Batch]) -> Iterator[Addition]:
    for batch in batches:
        yield from walk_batch(batch, in_parallel)
