"""Advice for any hand: from a solution where that is quick or cached, and otherwise estimated."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from gametree.errors import InputError, TooLargeError, one_of
from gametree.hand import InfoSet
from gametree.objective import Objective, ObjectiveLike
from gametree.rules import Rules
from solver.core.advice import Advice, advise
from solver.core.job import Job
from solver.core.limits import check_effort, check_rules, check_seed, positive_number
from solver.core.solution import Solution
from solver.engine.runner import Runner
from solver.forehead.habits import playable_habits
from solver.habits.given import HabitLike
from solver.methods.registry import make_job, method_for
from solver.runtime.events import Adjusted
from solver.runtime.scope import report
from solver.search.models import AnyModel, model_for
from solver.storage.solutions import opened_habits

# The kinds of answer that advice may be asked for. "exact" is any certified solution.
METHODS = ("auto", "exact", "estimate")

_QUICK_SECONDS = 45  # on one core, so that the choice is the same on every machine


def certified_job(rules: Rules, objective: Objective, target: float | None) -> Job:
    with suppress(TooLargeError):  # its message is about what `solve` can do
        if not (job := make_job(rules, objective, target)).is_sampled:
            method_for(job).check(job)
            return job
    raise TooLargeError(
        f"A game of {rules.players} players with {rules.cards} card{'s' * (rules.cards > 1)} each "
        "is too large for exact advice. Try method estimate."
    )


class Consultation(NamedTuple):
    """Advice with all that it came from, for those who word it or explain it."""

    source: "Solution | AnyModel"
    objective: Objective
    info: InfoSet
    advice: Advice
    seed: int
    effort: float


class Adviser:
    """For one table. A `target`, or a limit on the runner's time, asks for a solve."""

    _offers_solve = True

    def __init__(
        self,
        rules: Rules,
        objective: ObjectiveLike,
        habits: Mapping[int, HabitLike] | None,
        runner: Runner,
        method: str = "auto",
        target: float | None = None,
    ) -> None:
        check_rules(rules)
        self._method = one_of("method", method, METHODS)
        self._target = None if target is None else positive_number("target", target)
        self._rules, self._habits = rules, opened_habits(habits)
        self._objective = runner.forecaster.objective(rules, objective)
        self._runner, self._wants_solve = runner, runner.is_timed or target is not None

    def _solution(self) -> Solution | None:
        runner = self._runner
        try:
            job = certified_job(self._rules, self._objective, self._target)
        except TooLargeError:
            if self._method == "exact":
                raise
            return None
        method = method_for(job)
        is_quick = method.advises_unasked and method.core_seconds(job) <= _QUICK_SECONDS
        if self._method == "exact" or self._wants_solve or is_quick:
            with runner.keeping_back(method.advising_seconds(job)):
                return runner.solve(runner.with_habits(job, self._habits))
        found = runner.cached(job)
        if found and self._habits:
            found = runner.cached(runner.with_habits(job, self._habits), found)
        if found:
            return found
        why = ", as solving the hand can take minutes" * method.advises_unasked
        note = (
            f"This advice is an estimate{why}. Add --method exact to solve "
            f"{'it' if why else 'the hand'}, and later advice will come from the cache."
        )
        if self._offers_solve:
            report(Adjusted(note))
        return None

    @cached_property
    def source(self) -> "Solution | AnyModel":
        if self._method != "estimate" and (solution := self._solution()):
            return solution
        if self._wants_solve:
            report(Adjusted("An estimate has no target or time limit. Its effort sets both."))
        return model_for(self._rules, self._objective, self._habits)

    def advise(self, info: InfoSet, seed: int = 0, effort: float = 1.0) -> Advice:
        seed, effort = check_seed(seed), check_effort(effort)
        if isinstance(self.source, Solution):
            return advise(self.source, info)
        return self.source.advise(info, seed, effort)

    def consult(self, info: InfoSet, seed: int = 0, effort: float = 1.0) -> Consultation:
        seed, effort = check_seed(seed), check_effort(effort)
        advice = self.advise(info, seed, effort)
        return Consultation(self.source, self._objective, info, advice, seed, effort)


class _GameAdviser(Adviser):
    _offers_solve = False  # `play` and `review` have no --method


def adviser_in_game(
    rules: Rules, objective: ObjectiveLike, habits: Mapping[int, HabitLike], runner: Runner
) -> Adviser:
    """Estimates where a solution cannot hold a habit, such as one learned from other hands."""
    habits = playable_habits(rules, habits)
    with suppress(InputError):
        if (adviser := _GameAdviser(rules, objective, habits, runner)).source:
            return adviser
    return Adviser(rules, objective, habits, runner, "estimate")
