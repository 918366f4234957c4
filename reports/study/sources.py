"""Every solution that the study uses, solved once and kept for the list of certificates."""

from collections.abc import Mapping

from gametree.rules import Rules
from solver import response
from solver.job import Listener
from solver.methods import make_job
from solver.solution import Solution
from solver.solving import Solving


class Sources:
    """Chapters solve only through this. With `quick`, they leave out the long solves."""

    def __init__(self, quick: bool, listener: Listener | None = None) -> None:
        self.quick = quick
        self._solving = Solving(cache=False, listener=listener)
        self.used: dict[object, Solution] = {}

    def solve(
        self, rules: Rules, objective: str = "points", habits: Mapping[int, str] | None = None
    ) -> Solution:
        key = rules, objective, tuple(sorted((habits or {}).items()))
        if key not in self.used:
            job = self._solving.with_habits(make_job(rules, objective, None, "auto"), habits)
            self.used[key] = self._solving.solve(job)
        return self.used[key]

    def respond(
        self, rules: Rules, habits: Mapping[int, str], objective: str = "points"
    ) -> response.Response:
        """Every free seat adapts."""
        self.solve(rules, objective)
        job = make_job(rules, objective, None, "auto")
        answer = response.respond(self._solving, job, habits, None, "adapt")
        self.used[rules, objective, tuple(sorted(habits.items()))] = answer.solution
        return answer
