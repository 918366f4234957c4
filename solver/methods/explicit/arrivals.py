"""How often each choice of a card arises, from one pass over the tree."""

from collections.abc import Iterator

import numpy as np

from gametree.explicit.play_tree import PlayTree, play_trees
from gametree.rules import Bids, deal_count
from solver.core.job import Job
from solver.core.situations import Arrivals
from solver.core.tree_batches import chances_of_moves, tree_batches
from solver.methods.explicit.kernel import PassSums
from solver.methods.explicit.passes import Passes
from solver.methods.explicit.profile import ExplicitProfile
from solver.runtime.arrays import Array


def card_arrivals(job: Job, profile: ExplicitProfile) -> Iterator[Arrivals]:
    rules, trees, reach = job.rules, play_trees(job.rules), dict[Bids, Array]()

    def note(bids: Bids, tree: PlayTree, sums: PassSums) -> None:
        layout = tree.layout
        reach[bids] = sums.reach[layout.parents] * sums.deals / layout.twins / deal_count(rules)

    Passes(job, is_steered=False).run(profile, 0.0, note)
    for tree in trees.trees:
        runs = [run for run in profile.tables if trees.after(run) is tree]
        for batch, choices, *_ in tree_batches(rules, tree, runs):
            chances = chances_of_moves(batch, tree, [profile.tables[run] for run in runs])
            yield Arrivals(batch, chances, np.array([reach[run][choices] for run in runs]))
