"""One game's cheat sheet as data: its rules, and what they cost."""

from typing import NamedTuple

import numpy as np

from gametree.rules import Rules
from reports.study.two_card.bid_rules import BidRules, bid_chances, find_bid_rules
from reports.study.two_card.play_rules import PlayRules, find_play_rules, play_tables
from solver.cfr.bidding import bid_tree
from solver.core.solution import Solution
from solver.methods.two_card.planes import BEST
from solver.methods.two_card.pricing import bid_worths
from solver.methods.two_card.strategy import two_card_strategy

_OFF_PATH_WEIGHT = 1e-4


class Sheet(NamedTuple):
    rules: Rules
    bidding: BidRules
    play: PlayRules
    costs: list[float]  # by seat: points per hand lost by following the sheet alone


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
