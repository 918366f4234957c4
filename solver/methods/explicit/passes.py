"""Values a profile over every deal, one run of bids at a time, on all the session's threads."""

from collections.abc import Callable

import numpy as np

from gametree.explicit.play_tree import PlayTree, play_trees
from gametree.hand import History
from gametree.rules import Bids, Rules
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.methods.explicit.kernel import PassSums, UpdateRule, evaluate, learn
from solver.methods.explicit.profile import ExplicitProfile
from solver.methods.explicit.size import step_seconds
from solver.methods.explicit.stakes import payoffs
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled, in_parallel, thread_count

Visit = Callable[[Bids, PlayTree, PassSums], object]

_WORTH_THREADS = 0.008  # seconds a step


def threads_for(job: Job) -> int:
    is_large = step_seconds(job) > _WORTH_THREADS
    return min(thread_count(), len(bid_tree(job.rules).leaves)) if is_large else 1


def compile_kernel(dtype: type = np.float32) -> None:
    """On the smallest game, so that the first step of a solve takes no longer than the rest."""
    tree = PlayTree(History(Rules(2, suits=1, ranks=2), (0, 0)))
    table: Array = np.ones(tree.size, dtype)
    sums = PassSums.empty(tree.size)
    evaluate(tree.layout, table, np.ones(tree.roots), np.ones(tree.tricks.shape), 0.0, (0, 2), sums)
    if dtype is np.float32:  # the textbook algorithms have their own update
        learn(
            tree.layout, 0, sums, UpdateRule(*[0.0] * len(UpdateRule._fields)), table, table, table
        )


class Passes:
    """With `is_steered`, the payoffs are those that training uses, where points break ties."""

    def __init__(self, job: Job, is_steered: bool) -> None:
        self._bid_tree, self._trees = bid_tree(job.rules), play_trees(job.rules)
        self._players, self._threads = job.rules.players, threads_for(job)
        self._payoffs = [
            payoffs(job, bids, self._trees.after(bids).tricks, is_steered)
            for bids in self._bid_tree.leaves
        ]

    def run(
        self,
        profile: ExplicitProfile,
        tremble: float,
        visit: Visit | None = None,
        seat: int | None = None,
    ) -> Array:
        """[node, bid, plane, hand class], for one seat or else all.

        `visit` is shown the sums of each run of bids, and may change the play after it.
        """
        seats = (0, self._players) if seat is None else (seat, seat + 1)
        bid_tree, runs = self._bid_tree, self._bid_tree.leaves
        bid_chances = bid_tree.along_leaves(bid_tree.trembling(profile.bids, tremble))
        by_leaf = np.empty((*bid_chances.shape, 3))
        threads = self._threads

        def share(first: int) -> None:
            sums = PassSums.empty(max(tree.size for tree in self._trees.trees))
            for leaf in range(first, len(runs), threads):
                check_cancelled()
                tree, table = self._trees.after(runs[leaf]), profile.tables[runs[leaf]]
                roots = bid_chances[leaf].ravel()
                evaluate(tree.layout, table, roots, self._payoffs[leaf], tremble, seats, sums)
                by_leaf[leaf] = sums.totals[: tree.roots].reshape(self._players, -1, 3)
                if visit:
                    visit(runs[leaf], tree, sums.cut_to(tree))

        list(in_parallel(share, range(threads)) if threads > 1 else map(share, [0]))
        return bid_tree.sum_by_move(by_leaf.swapaxes(2, 3))
