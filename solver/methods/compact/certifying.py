"""The certificate of a compact strategy, as a sum over pieces that can stop and go on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from gametree.public_tree import public_tree
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.strategy import Certificate
from solver.methods.compact.grouping import compact_profile
from solver.methods.compact.walking import Part, Recipe
from solver.methods.two_card.certificate import read_certificate
from solver.methods.two_card.kernel.data import Sums
from solver.methods.two_card.planes import WEIGHT
from solver.methods.two_card.rounding import Rounding
from solver.methods.two_card.steps import ROOT_ALONE, lead_groups, led_cards, units
from solver.methods.two_card.strategy import TwoCardStrategy, two_card_strategy
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import block_count, from_lanes

Batch = tuple[int, Sequence[int]]  # a unit, and some blocks
Walks = Callable[[Recipe, Sequence[Batch]], Iterator[Part]]  # in the order asked


class Tally:
    """The pieces are added unit by unit, in one order, so any workers give the same bits."""

    def __init__(self, job: Job, dtype: type) -> None:
        self._job, self._dtype, self._tree = job, dtype, public_tree(job.rules)
        self._walker = Walker(job.rules, job.objective, dtype)
        self._leaves = len(bid_tree(job.rules).leaves)
        self._blocks = block_count(self._leaves)
        self._sums = self._walker.zero_sums(self._blocks, dtype=np.float64)
        self._added = np.zeros(1, np.int64)
        self._work = np.repeat([len(steps) for steps in units(self._tree)], self._blocks)

    def state(self) -> dict[str, Array]:
        return self._sums._asdict() | {"leads": self._walker.leads, "added": self._added}

    @property
    def done(self) -> float:
        return float(self._work[: self._added[0]].sum() / self._work.sum())

    def clear(self) -> None:
        for array in self.state().values():
            array[...] = 0

    def walk(self, recipe: Recipe, walks: Walks) -> Iterator[None]:
        """Adds the pieces that are left, and yields after each."""
        unit, block = divmod(int(self._added[0]), self._blocks)
        groups = lead_groups(self._tree)
        batches = [
            (later, range(block * (later == unit), self._blocks))
            for later in range(unit, len(groups))
        ]
        for part in walks(recipe, batches):
            unit, block = divmod(int(self._added[0]), self._blocks)
            self._walker.leads[block][:, led_cards(self._tree, groups[unit])] = part.leads
            Sums(*(total[block] for total in self._sums)).add(part.sums)
            self._added += 1
            yield

    def result(self, recipe: Recipe) -> tuple[Certificate, TwoCardStrategy]:
        """Each gain includes an allowance for rounding."""
        job, profile = self._job, compact_profile(recipe.rules, recipe.bids, recipe.plays)
        plan, totals = self._walker.plan_summing(profile), Sums(*map(np.copy, self._sums))
        for block, sums in enumerate(map(Sums, *totals)):
            sums.add(self._walker.take_steps(plan, block, ROOT_ALONE))
        sums = Sums(*(from_lanes(total, self._leaves) for total in totals))
        found, rounding = read_certificate(job, profile, sums), Rounding(job, self._dtype)
        strategy = two_card_strategy(found)
        deals = strategy.outcomes[:, :, WEIGHT].max(axis=1)
        strategy.outcomes *= rounding.clear_bids(profile.seen_reach, deals)[:, None, None]
        gains = tuple(gain + rounding.of_gains for gain in found.gains)
        return replace(found.certificate, gains=gains, free_gains=gains), strategy
