"""95% confidence intervals from independent samples, each of which may pool many outcomes."""

import math
from typing import NamedTuple

import numpy as np

from solver.runtime.arrays import Array

CONFIDENCE = 0.95


class Interval(NamedTuple):
    """A measured value with its 95% confidence interval, which one sample cannot give."""

    value: float
    low: float | None
    high: float | None


def _ratio(sums: Array, counts: Array) -> tuple[float, float]:
    """The mean outcome and its standard error, by the delta method."""
    mean = sums.sum() / counts.sum()
    spread = np.square(sums - mean * counts).sum() * len(sums) / max(len(sums) - 1, 1)
    return float(mean), math.sqrt(spread) / float(counts.sum())


def _quantile(samples: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(samples - 1, (1 + CONFIDENCE) / 2))


def mean_interval(sums: Array, counts: Array) -> Interval:
    """Student's interval. Sample `i` has `counts[i]` outcomes, which add up to `sums[i]`."""
    mean, error = _ratio(sums, counts)
    if len(sums) < 2:
        return Interval(mean, None, None)
    reach = _quantile(len(sums)) * error
    return Interval(mean, mean - reach, mean + reach)


def rate_interval(sums: Array, counts: Array) -> Interval:
    """Wilson's interval, for as many independent trials as would give the spread seen.

    Unlike Student's, it stays within 0 and 1 and keeps a width when every game was won. Where the
    samples all agree, each counts as one trial.
    """
    rate, error = _ratio(sums, counts)
    if len(sums) < 2:
        return Interval(rate, None, None)
    trials = rate * (1 - rate) / error**2 if error > 1e-12 else len(sums)
    pull = _quantile(len(sums)) ** 2 / trials
    centre, reach = rate + pull / 2, math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return Interval(rate, max(min(low, rate), 0.0), min(max(high, rate), 1.0))
