"""Plays one profile's seats against another's, for reports that show three decimals."""

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.methods.two_card.planes import VALUE
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.thinning import block_sums, mean_reach
from solver.methods.two_card.tuning import tuning
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array

_NEGLIGIBLE = 1e-5  # blocks of bids that arise less often are left out


def compare(
    job: Job, judged: Profile, table: Profile, matters: float = 0.0
) -> tuple[list[float], Array]:
    """Each seat's value if it alone plays as `judged`, and the table's styles [leaf, seat, ...].

    Styles are counted only with `matters`: the points that a departure must be worth.
    """
    rules, tree = job.rules, bid_tree(job.rules)
    walker = Walker(rules, job.objective, tuning(job).shown_dtype)
    reaches = (mean_reach(rules, profile.reach(trembling=False)) for profile in (judged, table))
    is_judged = np.eye(rules.players + 1, rules.players, dtype=bool)[:, None]  # one seat, or none
    chances = np.where(is_judged, *reaches).prod(axis=2).max(axis=0)
    blocks = np.flatnonzero(block_sums(chances) >= _NEGLIGIBLE).tolist()
    by_leaf, styles, _ = walker.run_in_full(walker.plan_judging(judged, table, matters), blocks)
    values = tree.sum_by_move(by_leaf[:, :, VALUE] * table.others_bid_so[:, :, None])
    styles[table.unmade_bids.any(axis=1)] = 0
    return (tree.per_seat((judged.bids * values).sum(axis=1)).tolist(), styles / tree.deals)
