"""One seat's exact best response while the others keep their equilibrium."""

from dataclasses import replace

import numpy as np

from solver.cfr.bidding import bid_tree, kept_to
from solver.core.job import Job
from solver.core.solution import Solution, concluded
from solver.methods.two_card.certificate import exact_walk
from solver.methods.two_card.following import with_followed
from solver.methods.two_card.mending import certify_mended
from solver.methods.two_card.planes import AS_PLAYED, AT_BEST, WEIGHT
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.replying import with_reply
from solver.methods.two_card.rounding import Rounding
from solver.methods.two_card.strategy import steered_values
from solver.methods.two_card.tuning import BEST_BID_VALUE, tuning

_FAINT_TREMBLE = 1e-7


def _tie(job: Job) -> float:
    """Points: just above rounding, and in float64 above what the trembles can move."""
    settings = tuning(job)
    return settings.tie / (10 if settings.shown_dtype == np.float64 else 1)


def best_response(job: Job, equilibrium: Profile) -> Solution:
    """Where the responder is indifferent it keeps to the equilibrium."""
    assert job.responder is not None
    tree = bid_tree(job.rules)
    is_locked, bids = tree.locked(job.locks, equilibrium.bids)
    # Trembles decide the choices off the path. They are far too small to sway any others.
    profile = replace(
        equilibrium, locks=job.locks, bids=bids, tremble=_FAINT_TREMBLE, bid_tremble=None
    )
    profile = with_followed(profile)
    if profile.answers_on_demand:
        if job.responder == job.rules.players - 1:
            profile = replace(profile, band=_tie(job))
        else:
            profile = replace(profile, believed=equilibrium)
    rounding = Rounding(job, tuning(job).shown_dtype)
    profile, totals = with_reply(job, profile, job.responder, _tie(job), _tie(job) * 1e-9)
    planes = AS_PLAYED if job.locks_part(job.responder, is_bidding=False) else AT_BEST
    values = steered_values(job, profile.ties, totals, planes)
    best = tree.best(values)[:, None]
    relative_tie = _tie(job) / job.size / BEST_BID_VALUE
    noise = relative_tie * np.abs(values).max(axis=(1, 2), keepdims=True)
    is_clear = rounding.clear_bids(profile.reach(True), totals[:, :, WEIGHT].max(axis=1))
    is_best = tree.legal & ((values >= best - noise) | ~is_clear[:, None])
    responds = (tree.seat_of == job.responder) & ~is_locked
    bids[responds] = kept_to(bids, is_best)[responds]
    return concluded(certify_mended(job, profile, exact_walk(job)))
