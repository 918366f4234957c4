"""Ridge regression from sums of products, so that no sample has to be kept.

A row is some inputs and then the outcome. The last input is a prior guess, and is hardly penalised.
"""

import numpy as np

from solver.analysis.responding.algebra import gram, solved
from solver.runtime.arrays import Array

_PENALTIES = np.logspace(0, 6, 13)


def evidence_of(rows: Array, middle: int) -> Array:
    """[half, column, column]. The evidence of several samples adds up."""
    return np.array([gram(half) for half in np.split(rows, [middle])], float)


def _solve(products: Array, penalty: float) -> Array:
    penalties = np.full(len(products) - 1, penalty)
    penalties[-1] = 1e-9 + 1e-4 * products[-2, -2]
    return solved(products[:-1, :-1] + np.diag(penalties), products[:-1, -1])


def fitted_weights(evidence: Array) -> Array:
    """With the penalty under which each half best predicts the other. All 0 if neither can."""

    def explained(penalty: float) -> float:
        """The fall in the squared error."""
        pairs = zip((_solve(half, penalty) for half in evidence), evidence[::-1], strict=True)
        return sum(w @ (2 * it[:-1, -1] - (it[:-1, :-1] * w).sum(axis=1)) for w, it in pairs)

    best, penalty = max((explained(each), each) for each in _PENALTIES)
    return _solve(evidence.sum(axis=0), penalty) * (best > 0)
