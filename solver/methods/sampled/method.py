"""Sampled CFR, for the two-card tables that are too large to certify."""

import math
from dataclasses import replace
from typing import Any

from gametree.cards import ALL_TRUMP
from gametree.errors import InputError, TooLargeError
from solver.core.control import Control
from solver.core.job import Job
from solver.core.records import Arrays
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.methods.method import MAX_TWO_CARD_PLAYERS, USUAL_TWO_CARD_PLAYERS, Method
from solver.methods.sampled import strategy, tables
from solver.runtime.events import Progress, Starting
from solver.runtime.scope import report, thread_count
from solver.runtime.units import duration, number_of

_CORE_SECONDS, _SEAT_SECONDS = 35, 0.5  # for the deals of an effort of 1, and for each seat besides
# For each seat, whatever the time limit: in all, and after the clock has ended the search for bids.
_LEAST_SECONDS, _CLOSING_SECONDS = 0.75, 0.25


def _threads(job: Job) -> int:
    return min(thread_count(), job.rules.players)  # a thread works for one seat


def _seats_in_turn(job: Job) -> int:
    return math.ceil(job.rules.players / _threads(job))


class Sampled(Method):
    name, title = "sampled", "sampled CFR"
    version = 2
    most_players, is_sampled = {2: tables.MAX_PLAYERS}, True

    def check(self, job: Job) -> None:
        if not self.covers(job):
            raise InputError("The sampled method solves two cards only. Try method auto.")
        if job.rules.trump == ALL_TRUMP:
            raise InputError(
                "The sampled method needs a fixed trump or none, not All-Trump. At this table, "
                "respond and advise can still give estimates. To solve All-Trump, try two cards "
                f"with up to {MAX_TWO_CARD_PLAYERS} players and method cfr."
            )
        if job.objective.rivalry(job.rules.players) is None:
            raise TooLargeError(
                "The sampled method plays only for points or margin. For this objective, solve two "
                f"cards with up to {USUAL_TWO_CARD_PLAYERS} players, or ask advise about one hand."
            )

    def core_seconds(self, job: Job) -> float:
        return job.effort * _CORE_SECONDS + job.rules.players * _SEAT_SECONDS

    def least_seconds(self, job: Job) -> float:
        return _seats_in_turn(job) * _LEAST_SECONDS

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        players, habits = job.rules.players, ", with habits," * bool(job.locks)
        threads, seconds = _threads(job), _seats_in_turn(job) * self.core_seconds(job) / players
        seconds = min(seconds, max(control.seconds_left, self.least_seconds(job)))
        cost = f"about {duration(seconds)} on {number_of(threads, 'core')}"
        report(Starting(f"Estimating {job.rules.describe()}{habits} by sampling, for {cost}."))
        report(Progress("learning", 0.0, None, seconds))
        from solver.methods.sampled.solve import solve_sampled  # loads numba

        closing = _seats_in_turn(job) * _CLOSING_SECONDS
        return solve_sampled(job, replace(control, deadline=control.deadline - closing))

    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> Strategy:
        return strategy.restore(job, meta, arrays)


METHODS = (Sampled(),)
