"""The exact certificate of a sampled strategy, at tables that the exact solver can walk."""

from dataclasses import replace
from functools import partial

import numpy as np

from gametree.public_tree import Layout, public_tree
from solver.cfr.bidding import bid_tree
from solver.core.solution import Solution
from solver.core.strategy import Certificate
from solver.methods.sampled.game import NONE, FirstTrick, Game, Habits
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.sampled.tables import Chances
from solver.methods.sampled.views import first_card_chance
from solver.methods.two_card.certificate import certify_profile
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables, table_shape
from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point
from solver.runtime.lanes import LANES


@entry_point()
def _fill(
    game: Game,
    habits: Habits,
    chances: Chances,
    layout: Layout,
    runs: Array,
    path: Array,
    table: Array,
) -> None:
    """`table[row, lane]`, for the run of bids `runs[lane]`. `path` is working space, by seat."""
    for node in layout.nodes:
        path[node.seat], seen = node.card, 0  # parents come before their children
        for seat in range(node.seat):
            seen |= 1 << path[seat + 1]
        lead = path[1] if node.seat else NONE
        for lane in range(len(runs)):
            bids, before, after = runs[lane], 0, 0
            for seat in range(game.players):
                before += bids[seat] * (seat < node.seat)
                after += bids[seat] * (seat >= node.seat)
            trick = FirstTrick(
                1 * node.seat,
                lead,
                1 * node.led,
                1 * node.winning,
                1 * node.winner,
                before,
                after,
                seen,
            )
            for slot in range(layout.slot_counts[node.context]):
                played, kept = layout.slot_cards[node.context, slot]
                hand = game.hands[played, kept]
                chance = first_card_chance(game, habits, chances, bids, trick, hand)
                table[node.row + slot, lane] = chance if played == hand.first else 1.0 - chance


def _block_table(solution: Solution, block: int) -> Array:
    rules, strategy = solution.rules, sampled_strategy(solution)
    runs = np.array(bid_tree(rules).leaves[block * LANES : (block + 1) * LANES])
    table = np.zeros((table_shape(rules, stores_dealer=True)[1], LANES), np.float32)
    layout, path = public_tree(rules).layout, np.zeros(rules.players, np.int64)
    _fill(strategy.game, strategy.habits, strategy.chances, layout, runs, path, table)
    return table


def exact_certificate(solution: Solution) -> Certificate:
    """Blocks of play are written out as the walk needs them: all would not fit for four players."""
    job, strategy = solution.job, sampled_strategy(solution)
    bids = np.array([strategy.bid_chances(run) for run in bid_tree(job.rules).nodes])
    profile = Profile(
        job.rules, job.locks, bids, PackedTables(partial(_block_table, solution)), 0.0
    )
    return certify_profile(replace(job, method="cfr"), profile).certificate
