"""Every solution that the study uses, solved once and kept for the list of certificates."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from gametree.objective import POINTS, Objective, ObjectiveLike, parse_objective
from gametree.rules import Rules
from solver.core.solution import Solution
from solver.engine import response
from solver.engine.runner import Runner
from solver.methods.registry import make_job
from solver.runtime.events import Event, Progress, Starting
from solver.runtime.scope import relaying
from solver.storage.results import cached_result


class Request(NamedTuple):
    """The key in `Sources.used` of a solution that `cutthroat solve` would also give."""

    rules: Rules
    objective: Objective
    habits: tuple[tuple[int, str], ...]

    @classmethod
    def of(
        cls, rules: Rules, objective: ObjectiveLike, habits: Mapping[int, str] | None
    ) -> "Request":
        return cls(rules, parse_objective(objective), tuple(sorted((habits or {}).items())))

    def __str__(self) -> str:
        return ", ".join([self.rules.describe(), *(f"{seat}={name}" for seat, name in self.habits)])


class Sources:
    """Chapters solve only through this. With `quick`, they leave out the long solves.

    A chapter that derives a solution of its own adds it to `used`, under a description.
    """

    def __init__(self, quick: bool, cache: Path | None) -> None:
        self.quick = quick
        self.used: dict[object, Solution] = {}
        self._runner = Runner(cache, repeatable=True)
        self._notes: set[str] = set()

    def solve(
        self,
        rules: Rules,
        objective: ObjectiveLike = "points",
        habits: Mapping[int, str] | None = None,
    ) -> Solution:
        request = Request.of(rules, objective, habits)
        if request not in self.used:
            with self._working_on(request):
                job = self._runner.with_habits(make_job(rules, objective), habits)
                self.used[request] = self._runner.solve(job)
        return self.used[request]

    def respond(self, rules: Rules, habits: Mapping[int, str]) -> response.Response:
        """Every free seat adapts, and plays for points."""
        request, job = Request.of(rules, POINTS, habits), self.solve(rules).job
        with self._working_on(request):
            found = response.respond(self._runner, job, habits, None, "adapt")
        self.used[request] = found.solution
        return found

    def variant(self, name: str, usual: Solution, solve: Callable[[], Solution]) -> Solution:
        """Caches another solution of `usual`'s game. `name` must tell it from any other."""
        slot = self._runner.slot(usual.job, usual, name)
        if (solution := slot.find() if slot else None) is None:
            with self._working_on(name):
                solution = solve()
            if slot:
                slot.keep(solution)
        return solution

    def sampled(self, name: str, compute: Callable[..., Any], *arguments: object) -> Any:
        """Caches `compute(*arguments)`, which must be seeded and fit for JSON."""
        with self._working_on(name):
            return cached_result(self._runner.cache, name, compute, arguments)

    def _working_on(self, subject: object) -> AbstractContextManager[None]:
        """Progress names the game, which stands in for a note on each of many solves."""

        def reworded(event: Event) -> Event | None:
            if isinstance(event, Progress):
                return event._replace(stage=f"{event.stage} {subject}")
            if isinstance(event, Starting) or event in self._notes:
                return None
            self._notes.add(event)
            return event

        return relaying(reworded)
