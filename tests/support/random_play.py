"""Last hands in which every seat is random, as valued apart from this project."""

import pytest

import cutthroat as ct

slow = pytest.mark.slow
# The rules, the totals before, the chances of winning and the gains.
LAST_HANDS = [
    (
        ct.Rules(3),
        [40] * 3,
        [0.3820016, 0.2931046, 0.3248938],
        [0.1729493, 0.1303268, 0.0211928],
    ),
    (
        ct.Rules(3, 1, "NT"),
        [40, 45, 44],
        [0.0977451, 0.7227451, 0.1795098],
        [0.0977451, 0.2132278, 0.0841176],
    ),
    (
        ct.Rules(4, ranks=4),
        [50, 55, 49, 44],
        [0.1651786, 0.8125, 0.0223214, 0],
        [0.0673363, 0.1671532, 0.0223214, 0],
    ),
    pytest.param(
        ct.Rules(2, 2, ranks=3), [30, 31], [1 / 3, 2 / 3], [0.2202020, 0.0626263], marks=slow
    ),
    pytest.param(
        ct.Rules(3, 2, suits=3, ranks=3),
        [40, 45, 44],
        [0.1009149, 0.6614363, 0.2376488],
        [0.1232694, 0.2028329, 0.2768427],
        marks=slow,
    ),
]
