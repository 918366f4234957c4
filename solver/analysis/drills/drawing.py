"""Draws a real choice from hands that the solution plays."""

import random
from collections.abc import Callable
from typing import NamedTuple

from gametree.errors import InputError
from gametree.hand import InfoSet
from solver.analysis.exploring.walk import sampled_turns
from solver.core.advice import Advice, advise
from solver.core.solution import Solution
from solver.runtime.scope import check_cancelled

# In Cutthroat points, and in proportion under other scorings.
MISTAKE = 0.05  # an answer that loses more is wrong
OBVIOUS = 3.0  # if every other action loses more, the choice needs no practice

TURNS = FIRST_BID, MIDDLE_BID, LAST_BID, LEAD, FOLLOW = "first", "middle", "last", "lead", "follow"
_DEALS, _BATCHES = 40, 25


class ChoiceKind(NamedTuple):
    cards: int
    turn: str  # one of TURNS
    trumps: int | None  # those in sight, up to 2. None if no suit is trump.

    @classmethod
    def of(cls, info: InfoSet) -> "ChoiceKind":
        history, rules = info.history, info.history.rules
        if not history.is_bidding:
            turn = FOLLOW if history.trick else LEAD
        elif not history.shown_bids:
            turn = FIRST_BID
        else:
            turn = LAST_BID if history.seat == rules.players - 1 else MIDDLE_BID
        trumps = min(sum(card.suit == rules.trump for card in info.hand), 2)
        return cls(rules.cards, turn, trumps if rules.has_trump_suit else None)


def losses(advice: Advice) -> dict[int | str, float]:
    """What each action gives away, against the others' strategies."""
    top = max(advice.values.values())
    return {it: 0.0 if it in advice.best else float(top - v) for it, v in advice.values.items()}


def is_mistake(solution: Solution, loss: float) -> bool:
    return loss > MISTAKE * solution.job.scale


def is_real_choice(solution: Solution, advice: Advice) -> bool:
    """Whether some action is a mistake, and one such is tempting."""
    costs = [loss for loss in losses(advice).values() if is_mistake(solution, loss)]
    return bool(costs) and min(costs) <= OBVIOUS * solution.job.scale and not advice.off_path


def draw_choice(
    solution: Solution, weight: Callable[[ChoiceKind], float], chance: random.Random
) -> InfoSet:
    """A situation comes up about as often as it arises in play, times the weight of its kind."""
    for _ in range(_BATCHES):
        turns = (info for _ in range(_DEALS) for info in sampled_turns(solution, chance))
        met = [info for info in turns if len(info.legal_actions) > 1]
        # A weighted shuffle: each situation waits a random time, at the rate of its weight.
        for info in sorted(met, key=lambda it: chance.expovariate(weight(ChoiceKind.of(it)))):
            check_cancelled()
            if is_real_choice(solution, advise(solution, info)):
                return info
    raise InputError(
        f"In {_DEALS * _BATCHES:,} deals of this game, every choice was forced, tied or obvious. "
        "Try another table."
    )
