"""How each action makes or misses the bid, and which holdings decide between two of them.

The largest of many noisy effects is too large. So half of the sampled deals choose the holdings,
and the other half measure them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gametree.hand import InfoSet
from gametree.objective import Objective
from gametree.payers import by_distinct_rows
from solver.analysis.explaining.by_solution import play_by_solution
from solver.analysis.explaining.forehead import bidders_of
from solver.analysis.explaining.holdings import HandFact, hand_facts
from solver.analysis.explaining.playouts import Playouts
from solver.core.advice import Advice
from solver.core.solution import Solution, public_action
from solver.engine.adviser import Consultation
from solver.forehead.estimate import ForeheadModel
from solver.runtime.arrays import Array

_MOST_ACTIONS, _MOST_FACTS = 5, 3
_CLEAR = 3.0  # standard errors by which a holding must change the lead
_FEWEST_DEALS = 20  # with a holding, and without it
_LEAST_EXPLAINED = 0.1  # by a later holding, as a share of what the first explains


class Measure(NamedTuple):
    mean: float
    error: float  # standard


class Fate(NamedTuple):
    """Chances after one action. Making is the advice's own, and the sample divides the rest."""

    made: float
    over: float
    under: float
    error: float  # of that division
    others_made: Measure  # how many other seats make their bids


class Swing(NamedTuple):
    """The first action's lead over the second, with a holding and without it."""

    fact: HandFact
    chance: Measure
    if_so: Measure
    if_not: Measure


class Contrast(NamedTuple):
    fates: dict[Any, Fate]  # by action, as advice spells them
    lead: Measure | None  # of the first action over the second, if there is a second
    swings: list[Swing]  # the weightiest first
    deals: int


def contrast(asked: Consultation, actions: Sequence[Any]) -> Contrast:
    """Of some of the advice's actions. The holdings are those that separate the first two."""
    source, objective, info, advice, seed, effort = asked
    if info.sees_others:
        return _counted_contrast(asked, actions)
    spelled = {public_action(action): action for action in info.legal_actions}
    tried = [spelled[action] for action in actions]
    if isinstance(source, Solution):
        played = play_by_solution(source, info, tried, advice.off_path, seed, effort)
    else:
        from solver.analysis.explaining.by_search import play_by_search  # loads numba

        assert not isinstance(source, ForeheadModel)
        # The advice chose its best action on the deals of its own seed.
        played = play_by_search(source, info, tried, seed + 1, effort)
    fates = {
        action: _fate(played, column, info.history.seat, float(advice.make_chances[action]))
        for column, action in enumerate(actions)
    }
    if len(actions) < 2:
        return Contrast(fates, None, [], len(played.weights))
    leads = _leads(info, objective, played)
    return Contrast(fates, _mean(played, leads), _swings(info, played, leads), len(leads))


def _counted_contrast(asked: Consultation, bids: Sequence[int]) -> Contrast:
    """In a forehead hand, the only doubt is the seat's own card, and nothing is sampled."""
    found, fates = bidders_of(asked).prospects(asked.info, asked.objective), {}
    for bid in bids:
        missed, others = 1 - found[bid].made, Measure(found[bid].others_made, 0.0)
        fates[bid] = Fate(found[bid].made, missed * (1 - bid), missed * bid, 0.0, others)
    lead = Measure(found[bids[0]].value - found[bids[1]].value, 0.0) if bids[1:] else None
    return Contrast(fates, lead, [], 0)


def _mean(played: Playouts, numbers: Array, among: Array | bool = True) -> Measure:
    """The error comes from the spread between batches."""
    weights = played.weights * among
    if not (total := weights.sum()):
        return Measure(0.0, 0.0)
    mean = (weights * numbers).sum() / total
    pulls = np.bincount(played.batches, weights * (numbers - mean)) / total
    batches = np.count_nonzero(np.bincount(played.batches, weights))
    return Measure(float(mean), float(np.sqrt((pulls**2).sum() * batches / max(batches - 1, 1))))


def _fate(played: Playouts, column: int, seat: int, made: float) -> Fate:
    misses = played.tricks[:, column] - played.bids[:, column]
    own, missed = misses[:, seat], 1 - made
    over = _mean(played, own > 0, own != 0)
    if not own.any():  # too rare to have been sampled, so only the extreme bids are sure
        bid, most = played.bids[0, column, seat], played.tricks[0, column].sum()
        over = Measure(float(bid == 0), 0.0) if bid in (0, most) else Measure(0.5, 0.5)
    others = _mean(played, (misses == 0).sum(axis=1) - (own == 0))
    return Fate(made, missed * over.mean, missed * (1 - over.mean), missed * over.error, others)


def _leads(info: InfoSet, objective: Objective, played: Playouts) -> Array:
    """[deal]: the first action's payoff less the second's."""
    rules, seat = info.history.rules, info.history.seat
    scores = np.array(rules.scores, float)[played.bids[:, :2], played.tricks[:, :2]]
    payoffs = by_distinct_rows(objective.pay, scores.reshape(-1, rules.players))
    first, second = payoffs[:, seat].reshape(-1, 2).T
    return first - second


def _swings(info: InfoSet, played: Playouts, leads: Array) -> list[Swing]:
    choosing = played.batches % 2 == 0
    facts = {
        fact: holds
        for fact, holds in hand_facts(info, played.held)
        if min(holds[choosing].sum(), (~holds)[choosing].sum()) >= _FEWEST_DEALS
    }
    columns = [holds[choosing] for holds in facts.values()]
    swings = []
    for place in _most_telling(columns, leads[choosing], played.weights[choosing]):
        fact, holds = list(facts.items())[place]
        if_so, if_not = (_mean(played, leads, side & ~choosing) for side in (holds, ~holds))
        if abs(if_so.mean - if_not.mean) > _CLEAR * np.hypot(if_so.error, if_not.error) + 1e-9:
            swings.append(Swing(fact, _mean(played, holds, ~choosing), if_so, if_not))
    return swings


def _most_telling(columns: list[Array], leads: Array, weights: Array) -> list[int]:
    """Forward selection by least squares, so that no holding merely repeats an earlier one."""
    if not columns:
        return []
    root = np.sqrt(weights / weights.sum())
    rest, left = np.column_stack([*columns, leads]) * root[:, None], root
    chosen: list[int] = []
    floor = 1e-12
    while len(chosen) < _MOST_FACTS:
        rest = rest - np.outer(left, left @ rest) / (left @ left)
        sizes = (rest[:, :-1] ** 2).sum(axis=0)
        explained = (rest[:, -1] @ rest[:, :-1]) ** 2 / np.where(sizes > 1e-9, sizes, np.inf)
        best = int(np.argmax(explained >= explained.max() * (1 - 1e-9)))  # the plainest of equals
        if explained[best] <= floor:
            break
        floor = floor if chosen else _LEAST_EXPLAINED * explained[best]
        chosen.append(best)
        left = rest[:, best]
    return chosen


def leading_actions(advice: Advice) -> list[Any]:
    """The best, then the best of those that do not tie with it, then a few more by value."""
    rest = sorted(advice.values, key=lambda action: -advice.values[action])
    rival = [action for action in rest if action not in advice.best][:1]
    return list(dict.fromkeys([advice.best[0], *rival, *rest]))[:_MOST_ACTIONS]
