"""One seat's exact best response while the others keep their equilibrium."""

import numpy as np

from gametree.explicit.play_tree import PlayTree
from gametree.rules import Bids
from solver.cfr.bidding import bid_tree, kept_to
from solver.core.job import Job
from solver.core.solution import Solution, concluded
from solver.methods.explicit.certificate import certify_profile
from solver.methods.explicit.kernel import PassSums
from solver.methods.explicit.passes import Passes
from solver.methods.explicit.profile import ExplicitProfile
from solver.methods.explicit.stakes import BEST, DEALS, bid_worths

_FAINT_TREMBLE = 1e-12  # it decides the choices off the path, and is too small to sway any others
_TIE = 1e-9  # Cutthroat points


def best_response(job: Job, equilibrium: ExplicitProfile) -> Solution:
    """Where the responder is indifferent it keeps to the equilibrium."""
    seat, profile, tie = job.responder, ExplicitProfile.locked(job, equilibrium), _TIE * job.size
    assert seat is not None

    def reply(bids: Bids, tree: PlayTree, sums: PassSums) -> None:
        worths = tree.layout.shares * sums.totals[:, BEST]
        is_own = tree.layout.seats == seat
        least = sums.tops - tie * sums.deals
        is_best = worths >= tree.by_sequence(least)
        kept = profile.tables[bids] * is_best
        keeps_some = tree.by_sequence(tree.sum_by_choice(kept) > 0)
        np.copyto(
            profile.tables[bids],
            np.where(keeps_some, kept, is_best),
            where=tree.by_sequence(is_own),
        )

    visit = None if job.locks_part(seat, is_bidding=False) else reply
    totals = Passes(job, is_steered=True).run(profile, _FAINT_TREMBLE, visit)
    if not job.locks_part(seat, is_bidding=True):
        tree = bid_tree(job.rules)
        is_best = tree.legal & (tree.behind(bid_worths(job, totals)) <= tie * totals[:, :, DEALS])
        is_own = tree.seat_of == seat
        profile.bids[is_own] = kept_to(profile.bids, is_best)[is_own]
    return concluded(certify_profile(job, profile))
