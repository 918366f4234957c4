"""Each seat's exact best-response gain against a finished profile, in float64."""

from collections.abc import Callable

import numpy as np

from gametree.public_tree import Ints
from solver.cfr.bidding import bid_tree, certify
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.two_card.kernel.data import Sums
from solver.methods.two_card.planes import BEST, VALUE
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.strategy import TwoCardStrategy, bid_outcomes
from solver.methods.two_card.walker import Walker

# In float64 and without trembles. The sums are by leaf: for those given, or else for all.
ExactWalk = Callable[[Profile, Ints | None], Sums]


def exact_walk(job: Job) -> ExactWalk:
    walker = Walker(job.rules, job.objective, np.float64)

    def walk(profile: Profile, leaves: Ints | None) -> Sums:
        plan = walker.plan(profile, False)
        return walker.run_in_full(plan) if leaves is None else walker.run_leaves(plan, leaves)

    return walk


def certify_profile(job: Job, profile: Profile) -> Solution:
    return read_certificate(job, profile, exact_walk(job)(profile, None))


def read_certificate(job: Job, profile: Profile, sums: Sums) -> Solution:
    tree, arises = bid_tree(job.rules), ~profile.unmade_bids.any(axis=1)
    totals = tree.sum_by_move(sums.totals * profile.others_bid_so[:, :, None, None])
    certificate = certify(tree, job.locks, profile.bids, totals[:, :, VALUE], totals[:, :, BEST])
    styles = sums.styles / tree.deals
    styles[~arises] = 0
    outcomes, losses = bid_outcomes(profile, sums.totals), sums.losses[arises].sum(axis=0)
    return Solution(job, certificate, TwoCardStrategy(job, profile, outcomes, styles, losses))
