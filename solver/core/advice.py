"""The best action in one situation, read from a solution or from an estimate."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from gametree.cards import spell
from gametree.hand import Action, InfoSet
from gametree.symmetry import Hand, by_strength
from solver.core.solution import Solution, public_action
from solver.runtime.arrays import Number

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
    # For an estimate: the deals sampled, and standard errors by action, of its value and of the
    # best value less its own. Its policy is the instant one, and its beliefs count sampled hands.
    deals: int = 0
    errors: dict[Any, float] | None = None
    loss_errors: dict[Any, float] | None = None
    # When playing to win: the expected score in this hand after each action, at the same table.
    points: dict[Any, Number] | None = None

    @property
    def best_for_points(self) -> Any:
        """When playing to win, the action that scores most in this hand. Otherwise None."""
        if self.points is None:
            return None
        return max([*self.best, *self.points], key=self.points.__getitem__)

    @property
    def is_estimate(self) -> bool:
        return self.errors is not None

    @property
    def forced(self) -> bool:
        return len(self.values) == 1

    @property
    def tie(self) -> bool:
        return len(self.best) > 1


def advise(solution: Solution, info: InfoSet) -> Advice:
    found, policy = solution.strategy.assess(info), solution.strategy.policy(info)
    top = max(found.values.values())
    noise = (_TIE_OFF_PATH if found.off_path else _TIE) * solution.job.size
    tie = 0 if isinstance(top, Fraction) else noise
    best = [action for action, value in found.values.items() if top - value <= tie]

    def preference(action: Action) -> tuple[Number, ...]:
        first = found.points[action] if found.points else found.trembling_values[action]
        return first, policy[action], found.made[action]

    # Sorted first so that the order in which a hand was typed cannot break a tie.
    best = sorted(sorted(best), key=preference, reverse=True)
    numbers = {"values": found.values, "make_chances": found.made, "policy": policy}
    numbers |= {"points": found.points} if found.points else {}
    return advice_for(info, best, found.off_path, found.beliefs, 0, **numbers)


def advice_for(
    info: InfoSet,
    best: list[Action],
    off_path: bool,
    beliefs: Mapping[int, Mapping[Hand, float]],
    deals: int,
    **by_action: Mapping[Action, Number],
) -> Advice:
    """Counts seats from 1, and spells the cards."""
    rules = info.history.rules
    spelled = {
        seat + 1: {spell(by_strength(rules, hand)): float(p) for hand, p in hands.items()}
        for seat, hands in beliefs.items()
    }
    fields: dict[str, Any] = {
        name: {public_action(action): numbers[action] for action in info.legal_actions}
        for name, numbers in by_action.items()
    }
    seat, preferred = info.history.seat + 1, list(map(public_action, best))
    return Advice(seat, preferred, off_path=off_path, beliefs=spelled, deals=deals, **fields)
