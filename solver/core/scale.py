"""How large a game's scores are beside Cutthroat's, so that tolerances suit any scoring."""

from functools import cache, lru_cache

from gametree.rules import Rules


def _scores(rules: Rules) -> list[float]:
    return [float(score) for row in rules.scores for score in row]


@cache
def _cutthroat_top(cards: int) -> float:
    return max(_scores(Rules(2, cards)))


@lru_cache(maxsize=32)
def score_scale(rules: Rules) -> float:
    """By the spread from the worst score to the best, which is what choices can move."""
    return (max(_scores(rules)) - min(_scores(rules))) / _cutthroat_top(rules.cards) or 1.0


@lru_cache(maxsize=32)
def score_size(rules: Rules) -> float:
    """By the largest score, which is what rounding errors grow with."""
    return max(map(abs, _scores(rules))) / _cutthroat_top(rules.cards) or 1.0
