"""Plays one profile's seats against another's, for reports that show three decimals."""

import numpy as np

from solver.bidding import bid_tree
from solver.job import Job
from solver.strategy import Array
from solver.two_card.kernel.data import VALUE
from solver.two_card.profile import Profile
from solver.two_card.thinning import block_sums, mean_reach
from solver.two_card.tuning import tuning
from solver.two_card.walker import Walker

_NEGLIGIBLE = 1e-5  # blocks of bids that arise less often are left out


def _walker(job: Job) -> Walker:
    return Walker(job.rules, job.objective, tuning(job).shown_dtype)


def _reach(profile: Profile) -> Array:
    return mean_reach(profile.rules, profile.reach(trembling=False))


def _blocks(leaf_chances: Array) -> list[int]:
    return np.flatnonzero(block_sums(leaf_chances) >= _NEGLIGIBLE).tolist()


def values_alone(job: Job, adjusted: Profile, equilibrium: Profile) -> list[float]:
    """Each seat's value if it alone plays as in `adjusted`."""
    tree, walker = bid_tree(job.rules), _walker(job)
    is_adjusting = np.eye(job.rules.players, dtype=bool)[:, None]  # [who adjusts, 1, seat]
    chances = np.where(is_adjusting, _reach(adjusted), _reach(equilibrium)).prod(axis=2).max(axis=0)
    by_leaf = walker.run(walker.plan_judging(adjusted, against=equilibrium), _blocks(chances))
    values = tree.sum_by_move(by_leaf[:, :, VALUE] * equilibrium.others_bid_so[:, :, None])
    return tree.per_seat((adjusted.bids * values).sum(axis=1)).tolist()


def play_departures(job: Job, adjusted: Profile, equilibrium: Profile, matters: float) -> Array:
    """The styles [leaf, seat, ...] of `adjusted`, with its departures from `equilibrium`."""
    walker, blocks = _walker(job), _blocks(_reach(adjusted).prod(axis=1))
    _, styles = walker.run_with_styles(walker.plan_judging(equilibrium, adjusted, matters), blocks)
    styles[adjusted.unmade_bids.any(axis=1)] = 0
    return styles / bid_tree(job.rules).deals
