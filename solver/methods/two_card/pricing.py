"""Exact prices of departures from an equilibrium: float64 walks of every run of bids."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.core.locks import Lock
from solver.core.solution import Solution
from solver.habits.play_tables import PlayTable
from solver.methods.two_card.certificate import certify_profile
from solver.methods.two_card.planes import VALUE
from solver.methods.two_card.strategy import two_card_strategy
from solver.methods.two_card.tables import PackedTables
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES


def bid_worths(equilibrium: Solution, plays: Iterable[tuple[Array, PlayTable]]) -> Array:
    """[node, bid, hand class]: what each bid adds to the value per hand of a seat that alone
    departs from the equilibrium. Its own bidding does not enter, so this prices every way to bid.

    Each of `plays` marks some runs of bids [leaf], and gives the seat's play after those.
    """
    rules, usual = equilibrium.rules, two_card_strategy(equilibrium).profile
    tree, walker = bid_tree(rules), Walker(rules, equilibrium.job.objective, np.float64)
    by_leaf = np.zeros_like(usual.reach(trembling=False))
    for applies, play in plays:
        locks = dict.fromkeys(range(rules.players), Lock("priced", play=play))
        plan = walker.plan_judging(replace(usual, locks=locks), against=usual)
        if blocks := np.unique(np.flatnonzero(applies) // LANES).tolist():
            by_leaf[applies] = walker.run(plan, blocks)[applies, :, VALUE]
    return tree.sum_by_move(by_leaf * usual.others_bid_so[:, :, None]) / tree.deals


def gap_with_pure_bids(equilibrium: Solution) -> float:
    """NashConv once every hand always makes its commonest bid."""
    usual = two_card_strategy(equilibrium).profile
    bids = np.zeros_like(usual.bids)
    np.put_along_axis(bids, usual.bids.argmax(axis=1, keepdims=True), 1, axis=1)
    return float(certify_profile(equilibrium.job, replace(usual, bids=bids))[1].nash_conv)


def gap_with_pure_play(equilibrium: Solution) -> float:
    """NashConv once every stored choice goes to its commoner card. Even splits stay even."""
    usual = two_card_strategy(equilibrium).profile
    tables = PackedTables(lambda block: (1 + np.sign(usual.tables[block] - 0.5)) / 2)
    return float(certify_profile(equilibrium.job, replace(usual, tables=tables))[1].nash_conv)
