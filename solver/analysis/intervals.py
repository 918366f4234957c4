"""Means and shares from independent samples, with standard errors and 95% intervals."""

import math
from collections.abc import Iterable
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from solver.runtime.arrays import Array

CONFIDENCE = 0.95
SURE = 3  # standard errors; more than the usual two, for use where many figures are compared
_FEWEST_SAMPLES = 30  # below this an interval is too rough to settle anything

Mean = tuple[float, float]  # with its standard error
Verdict = bool | None  # None is unsettled


class Interval(NamedTuple):
    """A measured value with its 95% confidence interval, which one sample cannot give."""

    value: float
    low: float | None
    high: float | None


def ratio_and_error(sums: Array, counts: Array) -> tuple[float, float]:
    """The mean outcome and its standard error, by the delta method."""
    mean = sums.sum() / counts.sum()
    spread = np.square(sums - mean * counts).sum() * len(sums) / max(len(sums) - 1, 1)
    return float(mean), math.sqrt(spread) / float(counts.sum())


def _quantile(samples: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(samples - 1, (1 + CONFIDENCE) / 2))


def _wilson(rate: float, trials: float, quantile: float) -> tuple[float, float]:
    pull = quantile**2 / trials
    centre, reach = rate + pull / 2, math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return max(min(low, rate), 0.0), min(max(high, rate), 1.0)


def mean_and_error(values: Array) -> Mean:
    return ratio_and_error(values, np.ones(len(values)))


def mean_interval(sums: Array, counts: Array) -> Interval:
    """Student's interval. Sample `i` has `counts[i]` outcomes, which add up to `sums[i]`."""
    mean, error = ratio_and_error(sums, counts)
    if len(sums) < 2:
        return Interval(mean, None, None)
    reach = _quantile(len(sums)) * error
    return Interval(mean, mean - reach, mean + reach)


def rate_interval(sums: Array, counts: Array) -> Interval:
    """Wilson's interval, for as many independent trials as would give the spread seen.

    Unlike Student's, it stays within 0 and 1 and keeps a width when every game was won. Where the
    samples all agree, each counts as one trial.
    """
    rate, error = ratio_and_error(sums, counts)
    if len(sums) < 2:
        return Interval(rate, None, None)
    trials = rate * (1 - rate) / error**2 if error > 1e-12 else len(sums)
    return Interval(rate, *_wilson(rate, trials, _quantile(len(sums))))


class Measured(NamedTuple):
    """An interval from samples of one outcome each, against which a claim can be tested."""

    value: float
    low: float
    high: float
    samples: int

    def within(self, least: float, most: float) -> "Measured":
        """Student's interval can reach past what is possible."""
        return self._replace(low=max(self.low, least), high=min(self.high, most))

    def exceeds(self, bar: float) -> Verdict:
        if self.samples < _FEWEST_SAMPLES or self.low <= bar <= self.high:
            return None
        return self.low > bar

    def is_below(self, bar: float) -> Verdict:
        verdict = self.exceeds(bar)
        return None if verdict is None else not verdict


def mean(values: Iterable[float]) -> Measured:
    """With Student's interval."""
    sample = np.fromiter(values, float)
    if len(sample) < 2:
        return Measured(sum(sample), -math.inf, math.inf, len(sample))
    middle, reach = fmean(sample), _quantile(len(sample)) * mean_and_error(sample)[1]
    return Measured(middle, middle - reach, middle + reach, len(sample))


def proportion(flags: Iterable[bool]) -> Measured:
    """With Wilson's interval."""
    if not (sample := list(flags)):
        return Measured(0, 0, 1, 0)
    rate, quantile = fmean(sample), NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    return Measured(rate, *_wilson(rate, len(sample), quantile), len(sample))


def paired(ones: Iterable[float], others: Iterable[float]) -> Measured:
    """The mean excess of `ones`, measured on the same deals as `others`."""
    return mean(one - other for one, other in zip(ones, others, strict=True))


def unpaired(one: Measured, other: Measured) -> Measured:
    """The excess of `one`, from a separate sample. The interval is Newcombe's."""
    gap = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    return Measured(gap, gap - below, gap + above, min(one.samples, other.samples))


def every(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return False if False in found else None if None in found else True


def differ(one: Mean, other: Mean = (0.0, 0.0)) -> bool:
    return abs(one[0] - other[0]) > SURE * math.hypot(one[1], other[1])
