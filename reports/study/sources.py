"""Every solution that the study uses, solved once and kept for the list of certificates."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from gametree.objective import Objective, ObjectiveLike, parse_objective
from gametree.rules import Rules
from solver.core.job import Listener, Progress, ignore
from solver.core.solution import Solution
from solver.engine import response
from solver.engine.runner import Solving
from solver.methods.registry import make_job
from solver.storage.cache import Slot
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


class Sources:
    """Chapters solve only through this. With `quick`, they leave out the long solves.

    A chapter that derives a solution of its own adds it to `used`, under a description.
    """

    def __init__(self, quick: bool, listener: Listener | None = None) -> None:
        self.quick = quick
        self.used: dict[object, Solution] = {}
        self._listener = listener or ignore
        self._solving = Solving(listener=self._hear, repeatable=True)
        self._responses: dict[Request, response.Response] = {}
        self._notes: set[str] = set()
        self._game = ""

    def solve(
        self,
        rules: Rules,
        objective: ObjectiveLike = "points",
        habits: Mapping[int, str] | None = None,
    ) -> Solution:
        request = Request.of(rules, objective, habits)
        if request not in self.used:
            self._begin(request)
            job = self._solving.with_habits(make_job(rules, objective, None, "auto"), habits)
            self.used[request] = self._solving.solve(job)
        return self.used[request]

    def respond(
        self, rules: Rules, habits: Mapping[int, str], objective: ObjectiveLike = "points"
    ) -> response.Response:
        """Every free seat adapts."""
        request = Request.of(rules, objective, habits)
        if request not in self._responses:
            self.solve(rules, objective)
            self._begin(request)
            job = make_job(rules, objective, None, "auto")
            self._responses[request] = response.respond(self._solving, job, habits, None, "adapt")
            self.used[request] = self._responses[request].solution
        return self._responses[request]

    def variant(self, name: str, usual: Solution, solve: Callable[[], Solution]) -> Solution:
        """Caches another solution of `usual`'s game. `name` must tell it from any other."""
        slot = Slot(usual.job, usual, self._hear, repeatable=True, variant=name)
        if (solution := slot.find()) is None:
            slot.keep(solution := solve())
        return solution

    def sampled(
        self, name: str, compute: Callable[..., Any], reads: Sequence[str], **parameters: Any
    ) -> Any:
        """Caches `compute(listener, **parameters)`, which must be seeded and fit for JSON.

        `reads` lists the source folders and files that decide the result, as in "solver/bridge".
        An edit anywhere else leaves the entry in use.
        """
        self._game = name
        return cached_result(name, partial(compute, self._hear), parameters, reads)

    def _begin(self, request: Request) -> None:
        habits = (f"{seat}={habit}" for seat, habit in request.habits)
        self._game = ", ".join([request.rules.describe(), *habits])

    def _hear(self, event: Progress | str) -> None:
        """Progress names the game, which stands in for a note on each of many solves."""
        if isinstance(event, Progress):
            self._listener(event._replace(stage=f"{event.stage} {self._game}"))
        elif not event.startswith("Solving ") and event not in self._notes:
            self._notes.add(event)
            self._listener(event)
