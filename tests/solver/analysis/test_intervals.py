"""Intervals, and the verdicts that follow from them."""

import pytest
from scipy import stats

from solver.analysis.intervals import every, mean, proportion, unpaired


def test_intervals_agree_with_scipy():
    values = [0, 1, 1, 2, 5, 3]
    assert mean(values)[1:3] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    wilson = stats.binomtest(3, 40).proportion_ci(method="wilson")
    assert proportion([True] * 3 + [False] * 37)[1:3] == pytest.approx(wilson)
    # Newcombe's first example: 56 of 70 against 48 of 80.
    gap = unpaired(proportion(n < 56 for n in range(70)), proportion(n < 48 for n in range(80)))
    assert gap[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_verdict_needs_an_interval_that_clears_the_test():
    sample = mean([0, 1] * 50)
    assert [sample.exceeds(bar) for bar in (0.3, 0.45, 0.7)] == [True, None, False]
    assert [sample.is_below(bar) for bar in (0.3, 0.45, 0.7)] == [False, None, True]
    assert mean([1] * 5).exceeds(0) is None
    assert [every(v) for v in ([True, True], [True, None], [None, False])] == [True, None, False]
