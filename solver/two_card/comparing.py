"""Plays one profile's seats against another's. Both tremble, which moves values by about 1e-5."""

import numpy as np

from solver.bidding import bid_tree
from solver.job import Job
from solver.strategy import Array
from solver.two_card.kernel.data import VALUE
from solver.two_card.profile import Profile
from solver.two_card.walker import Walker


def values_alone(job: Job, adjusted: Profile, equilibrium: Profile) -> list[float]:
    """Each seat's value if it alone plays as in `adjusted`."""
    tree, walker = bid_tree(job.rules), Walker(job.rules, job.objective, np.float64)
    totals = tree.sum_by_move(walker.run(walker.plan_judging(adjusted, against=equilibrium)))
    return tree.per_seat((adjusted.bids * totals[:, :, VALUE]).sum(axis=1)).tolist()


def play_departures(job: Job, adjusted: Profile, equilibrium: Profile, matters: float) -> Array:
    """The styles [leaf, seat, ...] of `adjusted`, with its departures from `equilibrium`."""
    walker = Walker(job.rules, job.objective, np.float64)
    _, styles = walker.run_with_styles(walker.plan_judging(equilibrium, adjusted, matters))
    styles[adjusted.unmade_bids.any(axis=1)] = 0
    return styles / bid_tree(job.rules).deals
