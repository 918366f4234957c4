"""Moves one seat's stored choices of a card toward its best reply, in a single pass."""

from dataclasses import replace

import numpy as np

from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.methods.two_card.following import with_followed
from solver.methods.two_card.kernel.data import STORED, Learner
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.rounding import Rounding
from solver.methods.two_card.tables import PackedTables, table_shape
from solver.methods.two_card.tuning import published, tuning
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import lane_zeros, to_lanes


def with_reply(
    job: Job, profile: Profile, seat: int, tie: float, inertia: float
) -> tuple[Profile, Array]:
    """One step of regret matching from no regrets, and the totals [node, bid, plane, hand class].

    Two cards that are within `tie` stay as they are. Any other choice then loses less than half
    of `inertia`.
    """
    rules, settings = job.rules, tuning(job)
    blocks, rows = table_shape(rules, profile.band is None)
    learns = (np.arange(rules.players) == seat) & (profile.sources == STORED)
    walker = Walker(rules, job.objective, settings.shown_dtype)
    share = lane_zeros((rules.players, len(hand_classes(rules))), walker.dtype)
    noise = to_lanes(Rounding(job, walker.dtype).of_cards(profile.reach(True)), walker.dtype)
    by_leaf, packed = np.zeros(()), []
    for block in range(blocks):  # one at a time, to hold a single block's regrets
        table, regrets = profile.tables[block].copy(), lane_zeros((rows, 2), np.float32)
        learner = Learner(
            learns, regrets, table.copy(), share, noise[block], 0.0, 0.0, tie, inertia
        )
        learning = replace(profile, tables={block: table})
        plan = walker.plan_learning(learning, {block: learner}.__getitem__)
        by_leaf = by_leaf + walker.run(plan, [block])
        packed.append(published(table, settings))
    totals = bid_tree(rules).sum_by_move(by_leaf)
    return with_followed(replace(profile, tables=PackedTables(packed.__getitem__))), totals
