"""How much a two-card equilibrium rests on mixing, and how far others lie from it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.core.control import Control
from solver.core.solution import Solution
from solver.methods.two_card.certificate import certify_profile
from solver.methods.two_card.strategy import two_card_strategy
from solver.methods.two_card.tables import PackedTables
from solver.methods.two_card.trainer import learn
from solver.runtime.arrays import Array


def gap_with_pure_bids(equilibrium: Solution) -> float:
    """NashConv once every hand always makes its commonest bid."""
    usual = two_card_strategy(equilibrium).profile
    bids = np.zeros_like(usual.bids)
    np.put_along_axis(bids, usual.bids.argmax(axis=1, keepdims=True), 1, axis=1)
    return float(certify_profile(equilibrium.job, replace(usual, bids=bids)).nash_conv)


def gap_with_pure_play(equilibrium: Solution) -> float:
    """NashConv once every stored choice goes to its commoner card. Even splits stay even."""
    usual = two_card_strategy(equilibrium).profile
    tables = PackedTables(lambda block: (1 + np.sign(usual.tables[block] - 0.5)) / 2)
    return float(certify_profile(equilibrium.job, replace(usual, tables=tables)).nash_conv)


def solve_leaning(equilibrium: Solution, lean: float) -> Solution:
    """Learns afresh from the equilibrium's bids, with chance `lean` on the first card of each pair.

    A choice moves only for a gain, so a seat that has nothing to gain keeps the lean.
    """
    job, usual = equilibrium.job, two_card_strategy(equilibrium).profile
    table = np.full_like(usual.tables[0], lean)
    start = replace(usual, tables=PackedTables(lambda _: table))
    return learn(job, Control(), start)


def value_spreads(equilibria: Sequence[Solution]) -> Array:
    """[seat]: the highest value less the lowest."""
    return np.ptp(np.array([solution.values for solution in equilibria], float), axis=0)


def mixed_rates(solution: Solution, clear: float) -> Array:
    """[node, hand class]: the chance per hand of a turn whose likeliest bid is below `clear`."""
    strategy, nodes = two_card_strategy(solution), bid_tree(solution.rules).nodes
    return np.array(
        [strategy.hand_reach(b) * (strategy.bid_chances(b).max(axis=0) < clear) for b in nodes]
    )
