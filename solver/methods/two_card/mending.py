"""Finishes a strategy by moving the bids that still lose toward the best bid.

Training leaves a few. A bid that a hand has only just taken up opens situations that later seats
have yet to learn, and they are too rare to show in the gap. A change to one barely moves anything
else, and only the runs that follow it need another walk for the certificate to be exact again.

Where many choices mix, the dealer's average also lags behind the rare cards that it must answer.
Its costly choices are then moved in the same way, first.
"""

from dataclasses import replace

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.losses import allowed_bid_loss
from solver.core.solution import Shortfall, Solution, rank
from solver.methods.two_card.certificate import ExactWalk, read_certificate
from solver.methods.two_card.kernel.data import STORED
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.replying import with_reply
from solver.methods.two_card.strategy import two_card_strategy
from solver.methods.two_card.tuning import tuning
from solver.runtime.arrays import Array

_ROUNDS = 6
# As shares of the allowed loss: bids are moved if they lose over the first, until they lose the
# second. That leaves room for what the changes do to each other.
_MOVED_FROM, _MOVED_TO = 0.9, 0.5
_BLUNDER = 10  # times the allowed loss: a bid that is so much worse than the best is dropped
# Cutthroat points. A card is costly from 0.1, and one that is moved loses under half the second.
_CARDS_MOVED_FROM, _CARD_INERTIA = 0.09, 0.15


def _mended_bids(solution: Solution) -> Array:
    """Off the path too, wherever the walk gives values."""
    job, strategy = solution.job, two_card_strategy(solution)
    tree, allowed = bid_tree(job.rules), allowed_bid_loss(job)
    bids, values = strategy.profile.bids, np.nan_to_num(strategy.all_bid_values)
    behind = np.where(tree.legal, tree.behind(values), np.inf)
    is_free = np.isin(tree.seat_of, job.free_seats(is_bidding=True))[:, None]
    is_moved = is_free & (tree.losses(bids, values) > _MOVED_FROM * allowed)
    kept = bids * (behind < _BLUNDER * allowed)
    kept *= _MOVED_TO / np.maximum(tree.losses(kept, values) / allowed, _MOVED_TO)[:, None]
    is_best = np.arange(bids.shape[1])[:, None] == behind.argmin(axis=1)[:, None]
    return np.where(is_moved[:, None], kept + is_best * (1 - kept.sum(axis=1, keepdims=True)), bids)


def certify_mended(job: Job, profile: Profile, walk: ExactWalk) -> Solution:
    """Mends only once the gap has met its target, and never returns anything worse."""
    sums = walk(profile, None)
    best = latest = read_certificate(job, profile, sums)
    short, dealer = Shortfall.of(latest), job.rules.players - 1
    is_stored = profile.sources[dealer] == STORED and dealer in job.free_seats(is_bidding=False)
    if short.gap <= 1 < short.cards and is_stored and tuning(job).mixes_much:
        limits = _CARDS_MOVED_FROM * job.scale, _CARD_INERTIA * job.scale
        profile, _ = with_reply(job, profile, dealer, *limits)
        sums = walk(profile, None)
        best = min(best, latest := read_certificate(job, profile, sums), key=rank)
    for _ in range(_ROUNDS):
        short = Shortfall.of(latest)
        if short.bids <= 1 or max(short.gap, short.cards) > 1:
            break
        before, profile = profile, replace(profile, bids=_mended_bids(latest))
        changed = np.flatnonzero((profile.reach(False) != before.reach(False)).any(axis=(1, 2)))
        for total, fresh in zip(sums, walk(profile, changed), strict=True):
            total[changed] = fresh
        latest = read_certificate(job, profile, sums)
        best = min(best, latest, key=rank)
    return best
