"""Why one action is better than another, in a sentence."""

from collections.abc import Sequence
from typing import Any

from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from reports.explanation.holdings import describe_fact
from reports.explanation.steps import sentences
from reports.words import share
from solver.analysis.explaining.contrast import Contrast, Fate

_NOTICEABLE = 0.005  # a difference between two chances of making the bid


def doing(action: Any) -> str:
    return f"bidding {action}" if isinstance(action, int) else f"playing {action}"


def _often(chance: float) -> str:
    return f"{min(max(chance, 0), 1):.0%}"


def _how_it_misses(worse: Fate, better: Fate) -> str:
    too_many = worse.over - better.over > worse.under - better.under
    return f"takes too {'many' if too_many else 'few'} tricks"


def reason(rules: Rules, objective: Objective, found: Contrast, names: Sequence[str] = ()) -> str:
    """For the first of the contrast's actions against the second. `names` are by seat."""
    (first, better), (second, worse), *_ = found.fates.items()
    often = _often if _often(better.made) != _often(worse.made) else share
    rates = f"{often(better.made)} of the time against {often(worse.made)}"
    # Where nothing else is at stake, even the smallest difference in making is the reason.
    misses = {s for bid, row in enumerate(rules.scores) for won, s in enumerate(row) if won != bid}
    least = 0 if objective == POINTS and len(misses) == 1 else _NOTICEABLE
    if better.made - worse.made > least:
        why = (
            f"{doing(first)} makes the bid {rates} for {doing(second)}, which more often "
            f"{_how_it_misses(worse, better)}"
        )
    else:
        how = "less often than" if worse.made - better.made > _NOTICEABLE else "about as often as"
        why = (
            f"{doing(first)} makes the bid {how} {doing(second)} ({rates}), but "
            f"{_other_merit(rules, objective, found)}"
        )
    if found.swings:
        fact, _, if_so, if_not = found.swings[0]
        why += f"; it gains most when {describe_fact(rules, fact, if_so > if_not, names)}"
    return sentences(f"{why}.")


def _other_merit(rules: Rules, objective: Objective, found: Contrast) -> str:
    (first, better), (second, worse), *_ = found.fates.items()
    spoiled = worse.others_made.mean - better.others_made.mean
    if objective != POINTS and spoiled > 2 * (worse.others_made.error + better.others_made.error):
        return (
            f"it spoils more of the other seats' bids (about {better.others_made.mean:.2f} of them "
            f"are made, against {worse.others_made.mean:.2f})"
        )
    if isinstance(first, int) and rules.scores[first][first] > rules.scores[second][second]:
        return "it scores more when it does"
    if objective == POINTS:
        return "it scores more when it misses"
    if objective.is_chance:
        return "the scores that it leads to win the game more often"
    return "the scores that it leads to are worth more"
