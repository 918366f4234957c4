"""The explicit tree for the textbook algorithms. It learns in float64."""

from dataclasses import replace

import numpy as np

from gametree.explicit.play_tree import PlayTree, play_trees
from gametree.rules import Bids
from solver.cfr.experiments import MatchingRule
from solver.cfr.regrets import ChoiceLayout, RegretTable, bid_regrets
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.explicit.certificate import certify_profile
from solver.methods.explicit.kernel import PassSums
from solver.methods.explicit.passes import Passes, compile_kernel
from solver.methods.explicit.profile import ExplicitProfile, chances_of
from solver.methods.explicit.stakes import VALUE


def _layout(job: Job, tree: PlayTree) -> ChoiceLayout:
    layout = tree.layout
    learns = np.isin(layout.seats, job.free_seats(is_bidding=False))
    learners = np.where(learns, layout.seats.astype(int), -1)
    return ChoiceLayout.of(layout.starts, np.rint(1 / layout.shares), learners)


class ExplicitTextbook:
    def __init__(self, job: Job) -> None:
        self._job, self._passes, self._bids = job, Passes(job, is_steered=False), bid_regrets(job)
        start, trees = ExplicitProfile.locked(job), play_trees(job.rules)
        self._profile = replace(start, play=start.play.astype(float))
        layouts, self._cards = {tree: _layout(job, tree) for tree in trees.trees}, {}
        for run, table in self._profile.tables.items():
            table[:] = chances_of(trees.after(run), table)
            self._cards[run] = RegretTable(layouts[trees.after(run)], table)
        compile_kernel(np.float64)

    def teach(self, seat: int, rule: MatchingRule) -> None:
        def learn(bids: Bids, tree: PlayTree, sums: PassSums) -> None:
            values, reach = (
                sums.totals[:, VALUE] * tree.layout.shares,
                sums.reach[tree.layout.parents],
            )
            self._cards[bids].update(seat, rule, values, reach)

        self._profile.bids[:] = self._bids.strategy
        self._bids.update(
            seat, rule, self._passes.run(self._profile, 0.0, learn, seat)[:, :, VALUE]
        )

    def average(self) -> Solution:
        play = np.concatenate([table.average for table in self._cards.values()], dtype=np.float32)
        profile = ExplicitProfile(self._job.rules, self._bids.average, play.clip(0, 1))
        return certify_profile(self._job, profile)
