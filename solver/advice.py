"""The best action in one situation, read from a solution."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from gametree.cards import spell
from gametree.hand import Action, InfoSet
from gametree.symmetry import by_strength
from solver.scale import score_size
from solver.solution import Solution, public_action
from solver.strategy import Number

_TIE = 1e-9  # Cutthroat points: floats closer than this differ only by rounding
_TIE_OFF_PATH = 2e-4  # or there, only by the trembles that the values rest on


@dataclass(frozen=True)
class Advice:
    """Actions are bids as ints, or cards as text. Seats count from 1."""

    seat: int
    best: list[Any]  # every best action, the preferred one first
    values: dict[Any, Number]  # the expected payoff of each legal action, playing on at its best
    make_chances: dict[Any, Number]  # the chance of making the bid after each action
    policy: dict[Any, Number]  # how often the solution itself takes each action
    off_path: bool  # True if the strategies in force could not have led here
    # For each other seat, the chance of every hand that it may still hold, such as "AS 5H".
    beliefs: dict[int, dict[str, float]] = field(repr=False)

    @property
    def forced(self) -> bool:
        return len(self.values) == 1

    @property
    def tie(self) -> bool:
        return len(self.best) > 1


def advise(solution: Solution, info: InfoSet) -> Advice:
    found, policy = solution.strategy.assess(info), solution.strategy.policy(info)
    top = max(found.values.values())
    noise = (_TIE_OFF_PATH if found.off_path else _TIE) * score_size(solution.rules)
    tie = 0 if isinstance(top, Fraction) else noise
    best = [action for action, value in found.values.items() if top - value <= tie]

    def preference(action: Action) -> tuple[Number, ...]:
        return found.trembling_values[action], policy[action], found.made[action]

    # Sorted first so that the order in which a hand was typed cannot break a tie.
    best = sorted(sorted(best), key=preference, reverse=True)
    by_action = [
        {public_action(action): numbers[action] for action in info.legal_actions}
        for numbers in (found.values, found.made, policy)
    ]
    beliefs = {
        seat + 1: {spell(by_strength(solution.rules, hand)): float(p) for hand, p in hands.items()}
        for seat, hands in found.beliefs.items()
    }
    values, made, chances = by_action
    seat, preferred = info.history.seat + 1, list(map(public_action, best))
    return Advice(seat, preferred, values, made, chances, found.off_path, beliefs)
