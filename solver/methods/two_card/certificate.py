"""Each seat's exact best-response gain against a finished profile, in float64."""

import numpy as np

from solver.cfr.bidding import bid_tree, certify
from solver.core.job import Job
from solver.core.strategy import Certificate
from solver.methods.two_card.planes import BEST, VALUE
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.strategy import TwoCardStrategy, bid_outcomes
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array


def certify_profile(job: Job, profile: Profile) -> tuple[TwoCardStrategy, Certificate]:
    walker = Walker(job.rules, job.objective, np.float64)
    by_leaf, styles = walker.run_with_styles(walker.plan(profile, trembling=False))
    return read_certificate(job, profile, by_leaf, styles)


def read_certificate(
    job: Job, profile: Profile, by_leaf: Array, styles: Array
) -> tuple[TwoCardStrategy, Certificate]:
    """From a float64 walk of every block, without trembles."""
    tree = bid_tree(job.rules)
    totals = tree.sum_by_move(by_leaf * profile.others_bid_so[:, :, None, None])
    certificate = certify(tree, job.locks, profile.bids, totals[:, :, VALUE], totals[:, :, BEST])
    styles[profile.unmade_bids.any(axis=1)] = 0
    outcomes = bid_outcomes(profile, by_leaf)
    return TwoCardStrategy(job, profile, outcomes, styles / tree.deals), certificate
