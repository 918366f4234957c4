"""Scores from the instant policy's play against itself."""

import numpy as np

from gametree.rules import Rules
from solver.runtime.arrays import Array


def self_play(rules: Rules, hands: int, seed: int) -> Array:
    """[hand, seat]"""
    from solver.search.instant import (
        InstantPolicy,
    )  # loads numba, which a cached sample does not need

    bids, tricks = InstantPolicy(rules).simulate(hands, seed)
    return np.array(rules.scores, float)[bids, tricks]


def listed_self_play(rules: Rules, hands: int, seed: int) -> list[list[float]]:
    """In a form that the cache can keep."""
    return self_play(rules, hands, seed).tolist()
