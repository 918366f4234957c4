"""One seat's exact best response while the others keep their equilibrium."""

from dataclasses import replace

import numpy as np

from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree, kept_to
from solver.core.job import Job
from solver.core.scale import score_size
from solver.core.solution import Solution, concluded
from solver.methods.two_card.certificate import exact_walk
from solver.methods.two_card.kernel.data import STORED, Learner
from solver.methods.two_card.mending import certify_mended
from solver.methods.two_card.planes import BEST, VALUE, WEIGHT
from solver.methods.two_card.play import published
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.rounding import Rounding
from solver.methods.two_card.tables import PackedTables, table_shape
from solver.methods.two_card.tuning import BEST_BID_VALUE, tuning
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import lane_zeros, to_lanes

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
    if profile.answers_on_demand:
        if job.responder == job.rules.players - 1:
            profile = replace(profile, band=_tie(job))
        else:
            profile = replace(profile, believed=equilibrium)
    profile, totals = _with_best_play(job, profile)
    values = totals[:, :, VALUE if job.locks_part(job.responder, is_bidding=False) else BEST]
    best = tree.best(values)[:, None]
    relative_tie = _tie(job) / score_size(job.rules) / BEST_BID_VALUE
    noise = relative_tie * np.abs(values).max(axis=(1, 2), keepdims=True)
    rounding = Rounding(job.rules, tuning(job).shown_dtype)
    is_clear = rounding.clear_bids(profile.reach(True), totals[:, :, WEIGHT].max(axis=1))
    is_best = tree.legal & ((values >= best - noise) | ~is_clear[:, None])
    responds = (tree.seat_of == job.responder) & ~is_locked
    bids[responds] = kept_to(bids, is_best)[responds]
    return concluded(certify_mended(job, profile, exact_walk(job)))


def _with_best_play(job: Job, profile: Profile) -> tuple[Profile, Array]:
    """One step of regret matching from no regrets picks the better of two cards."""
    rules, tie = job.rules, _tie(job)
    blocks, rows = table_shape(rules, profile.band is None)
    learns = (np.arange(rules.players) == job.responder) & (profile.sources == STORED)
    walker = Walker(rules, job.objective, tuning(job).shown_dtype)
    share = lane_zeros((rules.players, len(hand_classes(rules))), walker.dtype)
    noise = to_lanes(Rounding(rules, walker.dtype).of_cards(profile.reach(True)), walker.dtype)
    by_leaf, packed = np.zeros(()), []
    for block in range(blocks):  # one at a time, to hold a single block's regrets
        table, regrets = profile.tables[block].copy(), lane_zeros((rows, 2), np.float32)
        learner = Learner(
            learns, regrets, table.copy(), share, noise[block], 0.0, 0.0, tie, tie * 1e-9
        )
        learning = replace(profile, tables={block: table})
        plan = walker.plan_learning(learning, {block: learner}.__getitem__)
        by_leaf = by_leaf + walker.run(plan, [block])
        packed.append(published(table, tuning(job)))
    totals = bid_tree(rules).sum_by_move(by_leaf)
    return replace(profile, tables=PackedTables(packed.__getitem__)), totals
