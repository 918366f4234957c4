"""Two-card values that are unique, and were computed independently."""

import pytest

import cutthroat as ct
from tests.support.two_card import deck

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("rules", "values", "gains", "tolerance"),
    [
        (deck(2, 4, 13), [2.0684074, 1.9315926], [1.3067935, 1.3856708], 1e-7),
        (deck(2, 4, 13, "NT"), [2.1706283, 1.8293717], [2.9211365, 1.0665300], 1e-7),
        (deck(3, 4, 3), [1.9389430, 1.8638618, 1.7632701], [1.8579004, 2.4648629, 1.8507831], 1e-7),
        (deck(3, 4, 13), [1.93648, 1.86509, 1.76595], [1.59279, 2.22606, 1.66208], 1e-5),
        (
            deck(4, 3, 3),
            [1.8402778, 1.8310185, 1.8310185, 1.7229203],
            [2.7111111, 2.9478175, 3.0218915, 2.6241255],
            1e-7,
        ),
        pytest.param(
            deck(4, 4, 13),
            [1.86301, 1.82344, 1.82344, 1.70878],
            [2.00534, 2.41095, 2.47379, 2.11966],
            1e-5,
        ),
    ],
    ids=str,
)
def test_random_play_has_the_known_values(rules, values, gains, tolerance):
    habits = dict.fromkeys(range(1, rules.players + 1), "random")
    solution = ct.solve(rules, habits=habits, cache=False)
    assert solution.values == pytest.approx(values, abs=tolerance)
    assert solution.gains == pytest.approx(gains, abs=tolerance)
    assert solution.nash_conv == 0


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (deck(2, 2, 3), 2.52222222),
        (deck(2, 3, 3, "NT"), 3.45300752),
        (deck(2, 4, 13), 0.55765),
        (deck(2, 4, 13, "NT"), 3.77654),
    ],
    ids=str,
)
def test_the_zero_sum_value_lies_within_the_certificate(rules, value):
    solution = ct.solve(rules, "margin", target=1e-4)
    assert solution.nash_conv <= 1e-4
    assert abs(solution.values[0] - value) <= solution.nash_conv + 1e-5  # the value has 5 decimals
