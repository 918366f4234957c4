"""What reports say when the seats play to win the game."""

from math import hypot

from gametree.objective import Objective
from gametree.winning import Win
from reports.words import action_name, decimals, listed, plural, score
from solver.core.advice import Advice
from solver.core.losses import negligible_chance
from solver.core.payoffs import payoff_range
from solver.core.solution import Solution
from solver.engine.forecaster import SAMPLES
from solver.methods.registry import method_for

ESTIMATED_CHANCES = "The chances are estimates, from the bot's own play of the hands to come."
_WORTH_A_WORD = 0.005  # points
_CLEAR = 2  # standard errors


def rough_chance(chance: float) -> str:
    """To the nearest percent, but never rounding a possibility to 0% or a doubt to 100%."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def standings_lines(objective: Objective) -> list[str]:
    """Nothing for another objective."""
    if not isinstance(objective, Win):
        return []
    totals = f"The totals so far are {listed(list(map(score, objective.scores)))}, seat 1 first."
    if not (hands := len(objective.to_come)):
        return [f"{totals} This is the last hand, and seats that tie for first share the win."]
    if objective.play_to:
        return [
            f"{totals} The game ends after the hand in which a total reaches "
            f"{objective.play_to:,}. The chances therefore rest on a model in which the bot plays "
            f"the rest of the game {SAMPLES:,} times for points under these rules."
        ]
    first, last = objective.to_come[0], objective.to_come[-1]
    sizes = listed(list(map(str, objective.to_come))) if hands < 3 else f"{first}, ..., {last}"
    return [
        f"{totals} After this hand there {'is' if hands == 1 else 'are'} {hands} more, of {sizes} "
        f"{plural('card', max(objective.to_come))}. The chances therefore rest on a model in which "
        f"the bot plays the rest of the game {SAMPLES:,} times for points under these rules."
    ]


def solution_lines(solution: Solution) -> list[str]:
    """The standings, and how seats act when their chance is not at stake."""
    job = solution.job
    if not job.objective.is_chance:
        return []
    least, most = payoff_range(job.rules, job.objective)
    sentences = standings_lines(job.objective)
    is_modelled = bool(job.objective.settings()["to_come"])
    slack = negligible_chance() * is_modelled
    for fate, is_sealed in ("win", most <= slack), ("lose", least >= 1 - slack):
        if seats := [str(seat + 1) for seat in is_sealed.nonzero()[0]]:
            cannot = "can hardly" if is_modelled else "cannot"
            sentences.append(f"{plural('Seat', len(seats))} {listed(seats)} {cannot} {fate}.")
    if method_for(job).breaks_ties and not job.is_all_locked:
        sentences.append(
            "Where a seat's chance is the same whatever it does, the tie is broken by its points."
        )
    return [" ".join(sentences)]


def against_points(advice: Advice) -> list[str]:
    """Whether points decided the advice, or would have decided it otherwise."""
    if advice.points is None or advice.forced:
        return []
    best, richest = advice.best[0], advice.best_for_points
    errors = advice.point_errors or {}
    noise = _CLEAR * hypot(errors.get(richest, 0), errors.get(best, 0))
    if (cost := advice.points[richest] - advice.points[best]) >= max(_WORTH_A_WORD, noise):
        given_up = "about " * advice.is_estimate + decimals(cost, 2)
        return [
            f"That differs from the best for points, which is to {action_name(richest)}: playing "
            f"to win gives up {given_up} points in this hand."
        ]
    if not advice.tie or len({round(advice.points[action], 2) for action in advice.best}) == 1:
        return []
    reason = "The chance of winning is all but the same"
    if max(advice.values.values()) <= negligible_chance():
        reason = "You have next to no chance of winning from here"
    elif min(advice.values.values()) >= 1 - negligible_chance():
        reason = "You are all but sure to win from here"
    return [f"{reason}, so the tie is broken by points."]
