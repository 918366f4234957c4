"""Each seat's exact best-response gain against a finished profile, and what its choices lose."""

import numpy as np

from gametree.explicit.play_tree import PlayTree
from gametree.rules import Bids
from solver.cfr.bidding import bid_tree, certify
from solver.core.job import Job
from solver.core.losses import CARD_LOSSES, FEWEST_DEALS
from solver.core.solution import Solution
from solver.methods.explicit.kernel import PassSums
from solver.methods.explicit.passes import Passes
from solver.methods.explicit.profile import ExplicitProfile
from solver.methods.explicit.stakes import BEST, VALUE
from solver.methods.explicit.strategy import ExplicitStrategy
from solver.runtime.arrays import Array


def on_path(tree: PlayTree, sums: PassSums) -> Array:
    """[choice]: whether the seat's own actions and the others' lead there."""
    layout = tree.layout
    return (sums.deals > FEWEST_DEALS * layout.twins) & (sums.reach[layout.parents] > 0)


def certify_profile(job: Job, profile: ExplicitProfile) -> Solution:
    counts: list[Array] = []  # whole numbers, so the order of the threads cannot matter

    def count(_: Bids, tree: PlayTree, sums: PassSums) -> None:
        arises = np.flatnonzero(on_path(tree, sums))
        seats, twins = tree.layout.seats[arises], tree.layout.twins[arises]
        losses = sums.losses[arises] / sums.deals[arises] / job.scale
        over = (twins * (losses > least) for least in (-np.inf, *CARD_LOSSES))
        counts.append(np.array([np.bincount(seats, each, job.rules.players) for each in over]))

    totals = Passes(job, is_steered=False).run(profile, 0.0, count)
    played, best = totals[:, :, VALUE], totals[:, :, BEST]
    certificate = certify(bid_tree(job.rules), job.locks, profile.bids, played, best)
    losses = np.sum(counts, axis=0, dtype=float).T if job.rules.cards > 1 else None
    return Solution(job, certificate, ExplicitStrategy(job, profile, totals, losses))
