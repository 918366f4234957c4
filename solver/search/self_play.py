"""Scores from the instant policy's play against itself."""

from gametree.rules import Rules
from solver.runtime.arrays import Array
from solver.runtime.scope import warn_if_late
from solver.search.models import model_for

_LOADING_SECONDS, _CARD_SECONDS = 0.4, 1e-6  # for numba, and for each card played


def self_play(rules: Rules, hands: int, seed: int) -> Array:
    """[hand, seat]"""
    cards = hands * rules.players * rules.cards
    warn_if_late("sampling hands", _LOADING_SECONDS + cards * _CARD_SECONDS)
    return model_for(rules).scores(hands, seed)


def listed_self_play(rules: Rules, hands: int, seed: int) -> list[list[float]]:
    """In a form that the cache can keep."""
    return self_play(rules, hands, seed).tolist()
