"""What reports say when the seats play to win the game."""

from gametree.objective import Objective
from gametree.winning import Win
from reports.words import action_name, counted, decimals, listed, plural, score
from solver.core.advice import Advice
from solver.core.payoffs import payoff_range
from solver.core.solution import Solution
from solver.engine.forecaster import SAMPLES
from solver.methods.registry import method_for

ESTIMATED_CHANCES = "The chances are estimates, from the bot's own play of the hands to come."
_WORTH_A_WORD = 0.005  # points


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
    return [
        f"{totals} With {counted(hands, 'more hand')} to come, the chances rest on a model of the "
        f"rest of the game: {SAMPLES:,} samples of the bot playing for points under these rules."
    ]


def solution_lines(solution: Solution) -> list[str]:
    """The standings, and how seats act when their chance is not at stake."""
    job = solution.job
    if not job.objective.is_chance:
        return []
    least, most = payoff_range(job.rules, job.objective)
    sentences = standings_lines(job.objective)
    for fate, is_sealed in ("win", most == 0), ("lose", least == 1):
        if seats := [str(seat + 1) for seat in is_sealed.nonzero()[0]]:
            sentences.append(f"{plural('Seat', len(seats))} {listed(seats)} cannot {fate}.")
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
    if (cost := advice.points[richest] - advice.points[best]) >= _WORTH_A_WORD:
        return [
            f"That differs from the best for points, which is to {action_name(richest)}: playing "
            f"to win gives up {decimals(cost, 2)} points in this hand."
        ]
    if not advice.tie or len({round(advice.points[action], 2) for action in advice.best}) == 1:
        return []
    reasons = {0.0: "You cannot win from here", 1.0: "You cannot lose from here"}
    is_sure = len(advice.best) == len(advice.values) and not advice.is_estimate
    reason = reasons.get(float(advice.values[best])) if is_sure else None
    return [f"{reason or 'The chance of winning is the same'}, so the tie is broken by points."]
