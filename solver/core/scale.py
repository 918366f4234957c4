"""How large a game's scores are beside Cutthroat's, so that tolerances suit any payoffs."""

from functools import cache, lru_cache

from gametree.objective import Objective
from gametree.rules import Rules
from solver.core.payoffs import payoff_range

# However little a hand can move the chances, they are judged as if it could move them so much.
_LEAST_SWING = 0.05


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


def payoff_scale(rules: Rules, objective: Objective) -> float:
    """As `score_scale`, in the objective's units."""
    if objective.rivalry(rules.players) is not None:
        return score_scale(rules)
    least, most = payoff_range(rules, objective)
    swing = max(float((most - least).max()), _LEAST_SWING * objective.is_chance)
    return swing / _cutthroat_top(rules.cards) or payoff_size(rules, objective)


def payoff_size(rules: Rules, objective: Objective) -> float:
    """As `score_size`, in the objective's units."""
    if objective.rivalry(rules.players) is not None:
        return score_size(rules)
    largest = max(float(abs(ends).max()) for ends in payoff_range(rules, objective))
    return largest / _cutthroat_top(rules.cards) or 1.0
