"""Advice for any hand: from a solution where that is quick or cached, and otherwise estimated."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from gametree.errors import InputError, TooLargeError, unknown
from gametree.hand import InfoSet
from gametree.objective import Objective, ObjectiveLike, parse_objective
from gametree.rules import Rules
from solver.core.advice import Advice, advise, estimated_advice
from solver.core.job import Job
from solver.core.limits import check_effort, check_rules, check_seed
from solver.core.solution import Solution
from solver.engine.runner import Solving
from solver.habits.turns import HabitLike
from solver.methods.registry import make_job, positive_number
from solver.runtime.machine import thread_count

if TYPE_CHECKING:
    from solver.search.model import Model

METHODS = ("auto", "exact", "estimate")

_QUICK_SECONDS = 45  # on one core, so that the choice is the same on every machine
_QUICK_MARGIN_PLAYERS = 9  # with one card


def _is_quick(job: Job) -> bool:
    if job.rules.cards == 1:
        return job.method == "exact" or job.rules.players <= _QUICK_MARGIN_PLAYERS
    from solver.methods.two_card.size import estimate

    return estimate(job, starts_warm=False).seconds * thread_count() <= _QUICK_SECONDS


def _solving_job(rules: Rules, objective: Objective, target: float | None) -> Job:
    with suppress(TooLargeError):  # its message is about what `solve` can do
        if not (job := make_job(rules, objective, target, "auto")).is_sampled:
            return job
    raise TooLargeError(
        f"{rules.players} players with {rules.cards} card{'s' * (rules.cards > 1)} each is too "
        "large for exact advice. Try method estimate."
    )


class Adviser:
    """For one table. A `target`, or `is_timed` for a limit on `solving`, asks for a solve."""

    def __init__(
        self,
        rules: Rules,
        objective: ObjectiveLike,
        habits: Mapping[int, HabitLike] | None,
        solving: Solving,
        method: str = "auto",
        target: float | None = None,
        is_timed: bool = False,
    ) -> None:
        check_rules(rules)
        self._method = str(method).strip().lower()
        if self._method not in METHODS:
            raise unknown("method", method, METHODS)
        self._target = None if target is None else positive_number("target", target)
        self._rules, self._objective, self._habits = rules, parse_objective(objective), habits
        self._solving, self._wants_solve = solving, is_timed or target is not None

    def _solution(self) -> Solution | None:
        solving = self._solving
        try:
            job = _solving_job(self._rules, self._objective, self._target)
        except TooLargeError:
            if self._method == "exact":
                raise
            if self._wants_solve:
                solving.listener("An estimate has no target or time limit. Its effort sets both.")
            return None
        if self._method == "exact" or self._wants_solve or _is_quick(job):
            return solving.solve(solving.with_habits(job, self._habits))
        found = solving.cached(job)
        if found and self._habits:
            found = solving.cached(solving.with_habits(job, self._habits), found)
        if found:
            return found
        solving.listener(
            "Estimating, as solving this hand can take minutes. --method exact solves it, and "
            "later advice then comes from the cache."
        )
        return None

    @cached_property
    def source(self) -> "Solution | Model":
        if self._method != "estimate" and (solution := self._solution()):
            return solution
        from solver.search.model import Model

        return Model(self._rules, self._objective, self._habits)

    def advise(self, info: InfoSet, seed: int = 0, effort: float = 1.0) -> Advice:
        seed, effort, listener = check_seed(seed), check_effort(effort), self._solving.listener
        if isinstance(self.source, Solution):
            return advise(self.source, info)
        from solver.runtime.compiling import announcing_compiles

        with announcing_compiles(listener, "the estimator"):
            return estimated_advice(self.source.estimate(info, seed, effort, listener), info)


def adviser_in_game(
    rules: Rules, objective: ObjectiveLike, habits: Mapping[int, HabitLike], solving: Solving
) -> Adviser:
    """Estimates where a solution cannot hold a habit, such as one learned from other hands."""
    with suppress(InputError):
        if (adviser := Adviser(rules, objective, habits, solving)).source:
            return adviser
    return Adviser(rules, objective, habits, solving, "estimate")
