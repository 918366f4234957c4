"""From the chance of the one trick to the bid."""

from fractions import Fraction

from gametree.hand import InfoSet
from gametree.objective import POINTS, Objective
from reports.document import Table
from reports.explanation.steps import Step, sentences, what_counts
from reports.habits import ruling_habit
from reports.words import payoff, percent, points, share
from solver.analysis.explaining.one_card import Wager, expected_score
from solver.core.advice import Advice
from solver.core.solution import Solution

_MIXING = 0.01  # a trained strategy's rarer choices are noise
_LONGEST = 10**18  # a fraction with a larger denominator tells a reader nothing


def exact(chance: Fraction) -> str:
    """A fraction, with its percentage."""
    if chance.denominator == 1:
        return str(chance)
    if chance.denominator > _LONGEST:
        return percent(chance)
    return f"{chance.numerator:,}/{chance.denominator:,}, or {percent(chance)}"


def choice_steps(solution: Solution, info: InfoSet, advice: Advice, chance: Fraction) -> list[Step]:
    if not info.history.is_bidding:
        return [Step(_last_card(solution, info, advice, chance))]
    wager = Wager.of(solution.rules)
    steps = [Step(_threshold(solution, wager))]
    if solution.job.objective != POINTS and not advice.forced:
        steps.append(_other_objective(solution, info, advice, chance))
        verdict = _by_value(advice, solution.job.objective)
    else:
        verdict = _by_threshold(solution, advice, wager, chance)
    return [*steps, Step(sentences(verdict, _own_choice(solution, info, advice)))]


def _last_card(solution: Solution, info: InfoSet, advice: Advice, chance: Fraction) -> str:
    bid, (value,) = info.history.bids[info.history.seat], advice.values.values()
    objective = solution.job.objective
    return (
        f"You have only {info.hand[0]} to play. You bid {bid}, so your chance of making the bid "
        f"is {exact(chance if bid else 1 - chance)}. That puts your {what_counts(objective)} at "
        f"{payoff(objective, value)}."
    )


def _threshold(solution: Solution, wager: Wager) -> str:
    (zero_if_lost, zero_if_won), (one_if_lost, one_if_won) = solution.rules.scores
    scores = (
        f"A bid of 1 scores {one_if_won} if you take the trick and {one_if_lost} if you do not. A "
        f"bid of 0 scores {zero_if_won} if you take it and {zero_if_lost} if you do not."
    )
    gained, risked = wager.gained, wager.risked
    if wager.threshold is None:
        if not (gained or risked):
            return f"{scores} So the two bids always score the same, and there is no threshold."
        better = int(gained > risked)
        return f"{scores} So a bid of {better} scores more either way, and there is no threshold."
    if wager.is_reversed:
        gained, risked = -gained, -risked
    bid = int(not wager.is_reversed)
    return (
        f"{scores} So a bid of {bid} gains {gained} when you take the trick and loses {risked} "
        f"when you do not. It scores more on average if your chance is above the threshold of "
        f"{_operand(risked)}/({risked} + {gained}) = {exact(wager.threshold)}."
    )


def _operand(number: Fraction) -> str:
    return str(number) if number.denominator == 1 else f"({number})"


def _by_threshold(solution: Solution, advice: Advice, wager: Wager, chance: Fraction) -> str:
    zero, one = (expected_score(solution.rules, bid, chance) for bid in (0, 1))
    worth = f"expects {points(one)} points, and a bid of 0 expects {points(zero)}."
    worth = f"A bid of 1 {worth}"
    if wager.threshold is not None:
        side = "above" if chance > wager.threshold else "below"
        worth = f"Your chance is {'exactly at' if zero == one else side} the threshold. {worth}"
    best = advice.best[0]
    if advice.forced:
        hook = f"The hook bars the dealer from bidding {1 - best}, so you must bid {best}."
        return f"{worth} {hook}"
    if advice.tie:
        return f"{worth} The bids tie, so bid either."
    return f"{worth} So bid {best}."


def _other_objective(solution: Solution, info: InfoSet, advice: Advice, chance: Fraction) -> Step:
    rules, objective = solution.rules, solution.job.objective
    effect = (
        "Your bid changes what the later seats bid and what the hook allows, and so what they "
        "score. The solver averages over every deal and every later bid."
    )
    if rules.bids_together:
        effect = "The solver averages over every deal and the bids that the others make with it."
    elif info.history.seat == rules.players - 1:
        effect = "Nobody bids after you, so the solver averages over the deals alone."
    text = (
        f"That threshold looks only at your own score. What counts here is your "
        f"{what_counts(objective)}, so it does not settle the bid. {effect} Its strategy is "
        "found by training, so it is close to an equilibrium but not exact, and it may mix bids."
    )
    rows = [
        [
            str(bid),
            share(advice.make_chances[bid]),
            points(expected_score(rules, bid, chance)),
            payoff(objective, value),
        ]
        for bid, value in advice.values.items()
    ]
    columns = ["Bid", "You make it", "Your own expected score", sentences(what_counts(objective))]
    return Step(text, Table("", columns, rows, "rrrr"))


def _by_value(advice: Advice, objective: Objective) -> str:
    best, aim = advice.best[0], what_counts(objective)
    if not advice.tie:
        return f"A bid of {best} gives the higher {aim}. So bid {best}."
    if advice.points and len(set(advice.points.values())) > 1:
        return f"Both bids give the same {aim}. So bid {best}, which scores more points."
    return f"Both bids give the same {aim}, so bid either."


def _own_choice(solution: Solution, info: InfoSet, advice: Advice) -> str:
    """What the seat's habit does, or else how the solution mixes, if it does."""
    if advice.forced:
        return ""
    one, habit = advice.policy[1], ruling_habit(solution, info.history.seat, is_bidding=True)
    does = f"bids {int(one)} here" if one in (0, 1) else f"bids 1 here with chance {share(one)}"
    if habit:
        return f"Your habit ({habit}) {does}."
    return f"The solution itself {does}." * (_MIXING <= one <= 1 - _MIXING)
