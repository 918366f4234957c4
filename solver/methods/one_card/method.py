"""The two methods for one card: exact induction, and CFR for any objective."""

from collections.abc import Sequence
from typing import Any

from gametree.errors import InputError, TooLargeError
from gametree.objective import POINTS
from gametree.rules import FULL_DECK, Rules
from solver.cfr.experiments import run_textbook
from solver.cfr.training import train
from solver.core.control import Checkpoint, Control
from solver.core.job import Job
from solver.core.records import Arrays
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.methods.method import (
    Comparison,
    Method,
    check_two_card_players,
)
from solver.methods.one_card import cfr, exact, records
from solver.methods.one_card.certificate import certify_mix
from solver.methods.one_card.leaves import count_seconds
from solver.methods.one_card.responding import best_response
from solver.runtime.arrays import Number

# What CFR's work comes to, in counts of the deals: a usual solve, and one that has no time.
_USUAL_COUNTS, _FEWEST_COUNTS = 30, 3.5
_EXPLAINING_SECONDS = 0.003  # for each run of bids
_ONE_TURN_SECONDS = 0.005


class _OneCard(Method):
    honours = frozenset({"first_lead", "bidding"})

    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> Strategy:
        return records.restore(job, meta, arrays)

    def compare(
        self, answer: Solution, usual: Solution, seats: Sequence[int], kept: Checkpoint | None
    ) -> Comparison:
        def value_alone(seat: int, judged: Solution, table: Solution) -> Number:
            strategies = [table.strategy] * table.rules.players
            strategies[seat] = judged.strategy
            return certify_mix(table.job, strategies).values[seat]

        alone = [value_alone(seat, answer, usual) for seat in seats]
        return Comparison(alone, [value_alone(seat, usual, answer) for seat in seats])


class Exact(_OneCard):
    name = title = "exact"
    most_players, is_exact = {1: exact.MAX_PLAYERS}, True

    def unhonoured(self, rules: Rules) -> list[str]:
        """Induction fails where a later bid can change who leads."""
        leading = [rules.reshapings["first_lead"]] if rules.leader_needs_bids else []
        return leading + super().unhonoured(rules)

    def is_usual(self, job: Job) -> bool:
        return self.covers(job) and job.objective == POINTS

    def check(self, job: Job) -> None:
        check_two_card_players(job)
        if not self.is_usual(job):
            raise InputError("The exact method solves one card under points only. Try method cfr.")
        exact.check_size(job)

    def core_seconds(self, job: Job) -> float:
        """Habits may make it several times quicker or slower."""
        rules = job.rules
        if rules.bids_together:
            return _ONE_TURN_SECONDS * rules.players
        with_trump = 1.2 * 1.95 ** (rules.players - 10) * (len(rules.deck) / FULL_DECK) ** 2
        return with_trump if rules.has_trump_suit else with_trump / 12

    def least_seconds(self, job: Job) -> float:
        return self.core_seconds(job)

    def comparing_seconds(self, job: Job, seats: int) -> float:
        return 0.75 * seats * self.core_seconds(job)

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        return exact.solve_exact(job)


class OneCardCfr(_OneCard):
    name, title = "cfr", "CFR"
    most_players, version, can_continue = {1: cfr.MAX_PLAYERS}, 2, True
    runs_experiments = True

    def builds_on_equilibrium(self, job: Job) -> bool:
        return job.responder is not None

    def check(self, job: Job) -> None:
        if job.rules.players > cfr.MAX_PLAYERS:
            other = ", or the exact method under points" * (not job.rules.leader_needs_bids)
            raise TooLargeError(
                f"CFR solves the one-card hand for at most {cfr.MAX_PLAYERS} players, not "
                f"{job.rules.players}. Use fewer players{other}."
            )

    def core_seconds(self, job: Job) -> float:
        return _USUAL_COUNTS * count_seconds(job.rules, job.objective)

    def least_seconds(self, job: Job) -> float:
        return _FEWEST_COUNTS * count_seconds(job.rules, job.objective)

    def comparing_seconds(self, job: Job, seats: int) -> float:
        return 2 * seats * count_seconds(job.rules, job.objective)

    def advising_seconds(self, job: Job) -> float:
        return count_seconds(job.rules, job.objective) + _EXPLAINING_SECONDS * 2**job.rules.players

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        if job.algorithm:
            from solver.methods.one_card.textbook import OneCardTextbook  # loads numba

            return run_textbook(job, OneCardTextbook(job), control)
        if start and job.responder is not None:
            return best_response(job, start.strategy)
        return train(job, cfr.OneCardTrainer(job, start, control), control)


METHODS = Exact(), OneCardCfr()
