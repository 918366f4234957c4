"""A two-card solution's styles of play, summed over seats and runs of bids."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from gametree.rules import Bids
from solver.cfr.bidding import bid_tree
from solver.core.solution import Solution
from solver.methods.two_card.strategy import two_card_strategy
from solver.runtime.arrays import Array


def styles_by_own_bid(solution: Solution, seats: Sequence[int], bids: Bids | None) -> Array:
    """[own bid, *STYLES_SHAPE]: the styles of these seats, after the given bids or after any."""
    styles, leaves = two_card_strategy(solution).styles, bid_tree(solution.rules).leaves
    totals = np.zeros((solution.rules.cards + 1, *styles.shape[2:]))
    for (leaf, run), seat in product(enumerate(leaves), seats):
        if bids in (None, run):
            totals[run[seat]] += styles[leaf, seat]
    return totals
