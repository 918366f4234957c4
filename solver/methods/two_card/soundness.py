"""Remembers which bids have lately been near the best, so that poor ones can be dropped."""

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.losses import allowed_bid_loss
from solver.runtime.arrays import Array

_COMMON = 1e-3  # of the deals of the likeliest hand


class Soundness:
    def __init__(self, job: Job, learns: Array) -> None:
        """`learns` [node] is False where a habit bids."""
        self._tree, self._allowed, self._learns = bid_tree(job.rules), allowed_bid_loss(job), learns
        self._last_sound = np.zeros(self._tree.shape)  # by bid: its last iteration near the best
        self.is_common = np.ones_like(self._last_sound[:, 0], bool)  # [node, hand class]

    def state(self) -> dict[str, Array]:
        return {"last_sound": self._last_sound, "is_common": self.is_common}

    def note(self, values: Array, deals: Array, is_clear: Array, iteration: int) -> None:
        """`values` [node, bid, class] are summed over `deals`. The rest are [node, class]."""
        self.is_common[:] = is_clear & (deals > _COMMON * deals.max(axis=1, keepdims=True))
        is_sound = self._tree.behind(values) <= self._allowed * deals[:, None]
        self._last_sound[is_sound & is_clear[:, None] & self._tree.legal] = iteration

    def bids(self) -> Array:
        """A situation that has all but vanished stops learning, perhaps with a poor bid left.

        Such a bid is dropped. One that is poor only now and then is part of a mix, and stays.
        """
        is_sound = 2 * self._last_sound >= self._last_sound.max(axis=1, keepdims=True)
        is_sound |= self.is_common[:, None] | ~self._learns[:, None, None]
        return is_sound & self._tree.legal
