"""One game's cheat sheet and its exact cost, from float64 walks of every run of bids."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gametree.rules import Rules
from solver.analysis.sheets.bid_rules import BidRules, bid_chances, find_bid_rules
from solver.analysis.sheets.play_rules import PlayRules, find_play_rules, play_tables
from solver.cfr.bidding import bid_tree
from solver.core.locks import Lock
from solver.core.solution import Solution
from solver.habits.play_tables import PlayTable
from solver.methods.two_card.planes import BEST, VALUE
from solver.methods.two_card.strategy import two_card_strategy
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES

_OFF_PATH_WEIGHT = 1e-4


class Sheet(NamedTuple):
    rules: Rules
    bidding: BidRules
    play: PlayRules
    costs: list[float]  # by seat: points per hand lost by following the sheet alone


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


def find_sheet(equilibrium: Solution) -> Sheet:
    """Play comes first, so that the bids suit the way in which the sheet will play the cards."""
    rules, play = equilibrium.rules, find_play_rules(equilibrium)
    worths = bid_worths(equilibrium, play_tables(rules, play))
    # After bids that the equilibrium never makes, every rule costs 0. A real table makes them.
    off_path = two_card_strategy(equilibrium).outcomes[:, :, BEST] / bid_tree(rules).deals
    bidding = find_bid_rules(rules, worths + _OFF_PATH_WEIGHT * off_path)
    by_node = (bid_chances(rules, bidding) * worths).sum(axis=(1, 2))
    values = np.bincount(bid_tree(rules).seat_of, by_node)
    costs = [float(usual - own) for usual, own in zip(equilibrium.values, values, strict=True)]
    return Sheet(rules, bidding, play, costs)
