"""Chooses between the certified answer to habits and the estimated one."""

from collections.abc import Mapping
from dataclasses import dataclass

from gametree.errors import InputError, TooLargeError, one_of
from gametree.objective import ObjectiveLike
from gametree.rules import Rules
from solver.analysis.responding.results import EstimatedResponse
from solver.core.limits import check_effort, check_rules, check_seed, positive_number
from solver.engine import response
from solver.engine.adviser import METHODS
from solver.engine.runner import Runner
from solver.habits.given import HabitLike
from solver.methods.registry import bare_job, make_job, method_for
from solver.runtime.events import Adjusted
from solver.runtime.scope import report


@dataclass(frozen=True)
class HabitQuestion:
    """As `cutthroat.respond` takes it."""

    rules: Rules
    habits: Mapping[int, HabitLike]
    seat: int | None
    others: str
    objective: ObjectiveLike
    target: float | None
    method: str
    seed: int
    effort: float


def _has_certificate(asked: HabitQuestion) -> bool:
    try:
        return not method_for(bare_job(asked.rules, asked.objective, asked.target)).is_sampled
    except TooLargeError:
        return False


def _certified(runner: Runner, asked: HabitQuestion) -> response.Response:
    objective = runner.forecaster.objective(asked.rules, asked.objective)
    job = make_job(asked.rules, objective, asked.target)
    return response.respond(runner, job, asked.habits, asked.seat, asked.others)


def _estimated(runner: Runner, asked: HabitQuestion, others: str) -> EstimatedResponse:
    from solver.analysis.responding.estimating import estimate_response, free_seats  # load numba
    from solver.search.model import Model

    objective = runner.forecaster.objective(asked.rules, asked.objective)
    aware = Model(asked.rules, objective, asked.habits)
    seats = response.responding_seats([seat + 1 for seat in free_seats(aware)], asked.seat)
    if asked.target is not None:
        report(Adjusted("An estimate has no target. More effort makes it more accurate."))
    seed, effort = int(asked.seed), float(asked.effort)
    return estimate_response(aware, [s - 1 for s in seats], others, seed, effort, runner.clock)


def answer(runner: Runner, asked: HabitQuestion) -> response.Response | EstimatedResponse:
    check_rules(rules := asked.rules)
    method = one_of("method", asked.method, METHODS)
    others = response.checked_request(rules, asked.habits, asked.seat, asked.others)
    check_seed(asked.seed)
    check_effort(asked.effort)
    if asked.target is not None:
        positive_number("target", asked.target)
    if rules.is_forehead:
        raise InputError(
            "The respond command does not take a forehead hand. At a small table, solve takes the "
            "habit and shows how to answer it. At any table, advise takes the habit for one bid."
        )
    if method != "estimate" and _has_certificate(asked):
        try:
            return _certified(runner, asked)
        except TooLargeError:  # a habit's table, or this machine's memory
            if method == "exact":
                raise
            note = "This is too large to solve here, so it is estimated. Method exact says why."
            report(Adjusted(note))
    elif method == "exact":
        raise TooLargeError(
            f"A game of {rules.players} players with {rules.cards} card{'s' * (rules.cards > 1)} "
            "each is too large for an exact response. Try method estimate."
        )
    return _estimated(runner, asked, others)
