"""Where a walk's results are only rounding, so that nothing is learned from them.

Card removal is done by subtraction. Where a seat's cards rule out all that the others would hold,
what remains is the weight of their trembles, and it may be smaller than the error of the terms
that cancelled. Those terms are as large as the product of the other seats' ranges.
"""

import numpy as np

from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.runtime.arrays import Array

# In units of the type's rounding error.
_LEAD_ERROR = 16  # of the difference between two cards' payoffs, in Cutthroat points
_FEWEST_DEALS = 100  # for the values of bids to be good to a tenth of a point
_GAIN_ERROR = 64  # of a seat's gain, in Cutthroat points, were no card ever removed


class Rounding:
    def __init__(self, job: Job, dtype: type) -> None:
        rules = job.rules
        self._tree, self._sizes = bid_tree(rules), np.array(hand_classes(rules).sizes)
        error = float(np.finfo(dtype).eps)
        self._lead_error = _LEAD_ERROR * error * job.size
        self._fewest_deals = _FEWEST_DEALS * error * self._sizes
        cancelling = float(self._sizes.sum()) ** rules.players / self._tree.deals
        self.of_gains = _GAIN_ERROR * error * job.size * cancelling

    def of_cards(self, reach: Array) -> Array:
        """[leaf, seat] from `reach` [leaf, seat, hand class]: see `Learner.noise`."""
        hands = reach @ self._sizes  # never 0, as the seats tremble or are seen to
        return self._lead_error * np.cumprod(hands[:, ::-1], axis=1)[:, ::-1] / hands

    def clear_bids(self, reach: Array, deals: Array) -> Array:
        """[node, hand class]: whether so many `deals` are enough to value the bids."""
        hands = reach @ self._sizes
        ranges = self._tree.sum_by_move(hands.prod(axis=1, keepdims=True) / hands).max(axis=1)
        return deals > ranges[:, None] * self._fewest_deals
