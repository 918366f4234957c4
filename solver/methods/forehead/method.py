"""The two methods for the forehead hand: exact counting, and CFR for any objective."""

from typing import Any, ClassVar

import numpy as np

from gametree.errors import InputError, TooLargeError
from gametree.forehead import views
from gametree.rules import Rules, deal_count
from gametree.symmetry import suit_symmetries
from solver.cfr.experiments import run_textbook
from solver.cfr.training import train
from solver.core.control import Control
from solver.core.job import Job
from solver.core.records import Arrays, checked_array
from solver.core.solution import Solution
from solver.forehead.bidders import ignores_later_bids
from solver.methods.forehead.cfr import ForeheadTrainer
from solver.methods.forehead.exact import solve_by_counting
from solver.methods.forehead.strategy import CountedStrategy, ForeheadStrategy, turns
from solver.methods.method import Method

MAX_PLAYERS = 4
_PASS_SECONDS = 8e-7  # for each deal, with twins counted once
_USUAL_PASSES, _FEWEST_PASSES = 300, 4


def _pass_seconds(rules: Rules) -> float:
    return _PASS_SECONDS * deal_count(rules) / len(suit_symmetries(rules))


class _Forehead(Method):
    most_players = {1: MAX_PLAYERS}
    honours = frozenset({"forehead", "first_lead", "bidding"})
    strategy: ClassVar[type[ForeheadStrategy]]
    dtype: ClassVar[type]

    def unhonoured(self, rules: Rules) -> list[str]:
        return super().unhonoured(rules) if rules.is_forehead else ["seats see their own cards"]

    def check(self, job: Job) -> None:
        if not self.takes_table(job.rules):
            raise TooLargeError(
                f"The forehead hand is solved for at most {MAX_PLAYERS} players. Use advise."
            )

    def least_seconds(self, job: Job) -> float:
        return _FEWEST_PASSES * _pass_seconds(job.rules)

    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> ForeheadStrategy:
        shape = len(turns(job.rules)), len(views(job.rules))
        return self.strategy(job, checked_array(arrays, "ones", shape, self.dtype, most=1))


class ForeheadExact(_Forehead):
    name = title = "exact"
    is_exact, strategy, dtype = True, CountedStrategy, np.uint8

    def is_usual(self, job: Job) -> bool:
        return ignores_later_bids(job.rules, job.objective)

    def check(self, job: Job) -> None:
        super().check(job)
        if not self.is_usual(job):
            raise InputError(
                "The exact method solves the forehead hand under points only, and not where the "
                "highest bidder leads. Try method cfr."
            )

    def core_seconds(self, job: Job) -> float:
        return self.least_seconds(job)

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        return solve_by_counting(job)


class ForeheadCfr(_Forehead):
    name, title = "cfr", "CFR"
    strategy, dtype = ForeheadStrategy, np.float64
    runs_experiments = True

    def core_seconds(self, job: Job) -> float:
        return _USUAL_PASSES * _pass_seconds(job.rules)

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        if job.algorithm:
            from solver.methods.forehead.textbook import ForeheadTextbook  # loads numba

            return run_textbook(job, ForeheadTextbook(job), control)
        return train(job, ForeheadTrainer(job), control)


METHODS = ForeheadExact(), ForeheadCfr()
