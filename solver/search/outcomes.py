"""Means and standard errors from the chains' sums.

A chain's deals follow from one another, but the chains are independent. So errors come from the
spread between chains, which allows for any correlation within one.
"""

import numpy as np

from solver.runtime.arrays import Array
from solver.search.kernel.data import CHAIN

PAID = np.dtype([(name, CHAIN[name]) for name in ("payoffs", "squares")])
_FEWEST_TRIALS = 16  # before an action may be dropped
_CLEARLY_WORSE = 4.0  # standard errors, reckoned as if the trials were unpaired and independent


class Outcomes:
    """Arrays run over `actions`, the kernel's numbers for them."""

    def __init__(self, chains: Array, paid: Array, actions: list[int]) -> None:
        """`paid` has the fields of PAID. If it is not `chains`, those hold the seat's points."""
        self._trials, self._payoffs = chains["trials"][:, actions], paid["payoffs"][:, actions]
        self.trials = self._trials.sum(axis=0)
        self.values, self._squares, self.made, self.points = (
            sums[:, actions].sum(axis=0) / self.trials
            for sums in (paid["payoffs"], paid["squares"], chains["made"], chains["payoffs"])
        )

    @property
    def variances(self) -> Array:
        """Of each value, reckoned as if the trials were independent."""
        return np.maximum(self._squares - self.values**2, 0) / self.trials

    def contenders(self) -> Array:
        """Whether each action could still turn out the best."""
        variances, best = self.variances, self.values.argmax()
        gaps, noise = self.values[best] - self.values, np.sqrt(variances + variances[best])
        return (gaps <= _CLEARLY_WORSE * noise) | (self.trials < _FEWEST_TRIALS)

    def errors(self, against: int | None = None) -> Array:
        """Of each value, or of its difference from the action at the place `against`."""
        pulls = (self._payoffs - self.values * self._trials) / self.trials  # [chain, action]
        if against is not None:
            pulls = pulls - pulls[:, [against]]
        spread = np.sqrt((pulls**2).sum(axis=0) * len(pulls) / (len(pulls) - 1))
        # A few trials that all failed show no spread, though one success would move the mean.
        return np.maximum(spread, (self.values.max() - self.values) / (self.trials + 1))
