"""The linear program, which is used only when it is asked for."""

from typing import Any

from gametree.errors import InputError, TooLargeError
from gametree.rules import FULL_DECK
from solver.core.control import Control
from solver.core.job import Job
from solver.core.records import Arrays
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.methods.method import (
    Method,
    check_two_card_players,
)
from solver.methods.one_card import records as one_card_records
from solver.methods.two_card import records as two_card_records

_FULL_DECK_SECONDS = {1: 0.05, 2: 7.0}  # by hand size
_LOADING_SECONDS = {1: 0.5, 2: 1.0}  # for scipy, and with two cards for numba too


class LinearProgram(Method):
    name, title = "lp", "linear programming"
    most_players, version = {1: 2, 2: 2}, 2
    breaks_ties = False

    def is_usual(self, job: Job) -> bool:
        return False

    def check(self, job: Job) -> None:
        check_two_card_players(job)
        if job.rules.players != 2:
            raise InputError(
                "The lp method needs a two-player zero-sum game, and this one has "
                f"{job.rules.players} players: no linear program gives its equilibria. Use the "
                "auto or cfr method."
            )
        if not job.objective.is_zero_sum:
            raise InputError(
                f"The lp method needs a zero-sum game, which the objective {job.objective.name} "
                "does not promise. Use the margin or win objective, or the auto method."
            )
        if job.locks or job.responder is not None:
            raise InputError(
                "The lp method leaves every choice free, so it takes no habits. Use the cfr method."
            )
        if not self.covers(job):
            raise TooLargeError(
                f"The lp method solves hands of at most {max(self.most_players)} cards, not "
                f"{job.rules.cards}. Use fewer cards, or `advise` for an estimate of one decision."
            )

    def core_seconds(self, job: Job) -> float:
        return _FULL_DECK_SECONDS[job.rules.cards] * (len(job.rules.deck) / FULL_DECK) ** 4

    def least_seconds(self, job: Job) -> float:
        """A program that is cut short gives nothing, so all of it counts."""
        return _LOADING_SECONDS[job.rules.cards] + self.core_seconds(job)

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        from solver.methods.lp.solve import solve_lp  # loads scipy

        return solve_lp(job, control.deadline)

    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> Strategy:
        records = one_card_records if job.rules.cards == 1 else two_card_records
        return records.restore(job, meta, arrays)


METHODS = (LinearProgram(),)
