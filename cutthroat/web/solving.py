"""The table that Explore or Drill names, and the solution or the estimator behind it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import Depends, Request, Response

from cutthroat.web.forms import Form, RuleForm, built_in, form_rules
from cutthroat.web.jobs import Jobs, check_forecast
from cutthroat.web.memory import Recent
from gametree.errors import InputError, TooLargeError
from gametree.objective import Objective, parse_objective
from gametree.rules import Rules
from gametree.winning import Win
from solver.core.job import Job
from solver.core.solution import Solution
from solver.engine.adviser import Adviser, certified_job
from solver.engine.runner import Runner
from solver.engine.session import Session, working

Json = dict[str, Any]

_TABLES = 4  # a solution of four players with two cards is large
_VIEWS = 100  # for each table


class TableForm(Form):
    rules: RuleForm
    objective: Literal["points", "margin", "win"] = "points"
    scores: str = ""
    to_come: str = ""
    habits: dict[int, str] = {}  # by seat, from 1
    method: Literal["auto", "exact"] = "auto"

    def read_objective(self) -> Objective:
        if self.objective != Win.name:
            return parse_objective(self.objective)
        if not self.scores.strip():
            raise InputError("Playing to win needs each seat's total so far, seat 1 first.")
        return Win(self.scores, self.to_come)


class Seated(NamedTuple):
    rules: Rules
    objective: Objective
    adviser: Adviser
    solution: Solution | None  # None where the adviser estimates
    can_solve: bool  # within the app's limit
    awaited: Job | None  # the solve that would replace the estimates, once it is in the cache
    views: Recent[Json]


def _exact_job(rules: Rules, objective: Objective) -> Job:
    try:
        return certified_job(rules, objective, None)
    except TooLargeError:
        raise TooLargeError(
            f"This game is too large to solve exactly: {rules.describe()}. Choose fewer players "
            "or cards, or a smaller deck."
        ) from None


def _check_in_reach(job: Job, runner: Runner, has_habits: bool) -> None:
    try:
        check_forecast(job)
    except TooLargeError:
        if has_habits or not runner.cached(job):
            raise


def _seat(form: TableForm, runner: Runner) -> Seated:
    rules = form_rules(form.rules)
    habits = {seat: built_in(habit) for seat, habit in form.habits.items()}
    objective = runner.forecaster.objective(rules, form.read_objective())
    job, can_solve = None, True
    try:
        _check_in_reach(job := _exact_job(rules, objective), runner, bool(habits))
    except TooLargeError:
        if form.method == "exact":
            raise
        can_solve = False
    adviser = Adviser(rules, objective, habits, runner, form.method)
    # This solves the game, after which the adviser has no more need of the runner.
    solution = adviser.source if isinstance(adviser.source, Solution) else None
    awaited = None if solution or habits else job
    return Seated(rules, objective, adviser, solution, can_solve, awaited, Recent(_VIEWS))


class SolvedTables:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._tables = jobs, Recent[Seated](_TABLES)

    def _seated(self, form: TableForm, runner: Runner) -> Seated:
        key, seat = form.model_dump_json(), partial(_seat, form, runner)
        if (awaited := self._tables.get(key, seat).awaited) and runner.cached(awaited):
            self._tables.forget(key)
        return self._tables.get(key, seat)

    def run(self, form: TableForm, question: object, work: Callable[[Seated], Json]) -> Response:
        """As a job, which first solves the table unless it is in memory."""

        def job(session: Session) -> Json:
            with working(session) as runner:
                return work(self._seated(form, runner))

        return self._jobs.run((form.model_dump_json(), repr(question)), job)


def _tables(request: Request) -> SolvedTables:
    return request.app.state.tables


TheTables = Annotated[SolvedTables, Depends(_tables)]
