"""CFR on the two-card hand, in this process."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gametree.rules import Rules
from solver.cfr.experiments import run_textbook
from solver.core.control import Checkpoint, Control
from solver.core.job import Job
from solver.core.records import Arrays
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.methods.method import (
    MAX_TWO_CARD_PLAYERS,
    USUAL_TWO_CARD_PLAYERS,
    Comparison,
    Method,
    check_two_card_players,
)
from solver.methods.two_card import records
from solver.methods.two_card.size import (
    TEXTBOOK_BYTES,
    announce,
    check_room,
    check_textbook,
    pass_seconds,
    solve_size,
    textbook_choices,
)
from solver.methods.two_card.strategy import two_card_strategy
from solver.methods.two_card.tuning import stores_dealer
from solver.runtime.events import Progress
from solver.runtime.scope import report, thread_count
from solver.runtime.units import byte_size, number_of

# What each costs, in walks of every block in training.
_LEAST_PASSES, _COMPARING_PASSES = 5.5, 3.5  # one iteration with its certificate; `compare`


class TwoCardCfr(Method):
    name, title = "cfr", "CFR"
    most_players, version, can_continue = {2: MAX_TWO_CARD_PLAYERS}, 3, True
    runs_experiments = True

    def is_usual(self, job: Job) -> bool:
        return self.covers(job) and job.rules.players <= USUAL_TWO_CARD_PLAYERS

    def can_follow(self, rules: Rules, seat: int) -> bool:
        return not self.uses_cluster and (seat < rules.players - 1 or stores_dealer(rules))

    def builds_on_equilibrium(self, job: Job) -> bool:
        """Starting from it is quicker, and changes only what the habit changes."""
        return job.responder is not None or (bool(job.locks) and not job.is_all_locked)

    def check(self, job: Job) -> None:
        check_two_card_players(job, MAX_TWO_CARD_PLAYERS)
        if job.algorithm:
            check_textbook(job.rules)

    def core_seconds(self, job: Job) -> float:
        return solve_size(job, starts_warm=False).core_seconds

    def least_seconds(self, job: Job) -> float:
        return _LEAST_PASSES * pass_seconds(job) / thread_count()

    def comparing_seconds(self, job: Job, seats: int) -> float:
        return _COMPARING_PASSES * pass_seconds(job) / thread_count()

    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        if job.algorithm:
            check_room(TEXTBOOK_BYTES * textbook_choices(job.rules))
            from solver.methods.two_card.textbook import TwoCardTextbook  # loads numba

            return run_textbook(job, TwoCardTextbook(job), control)
        size, threads = solve_size(job, start is not None), thread_count()
        if size.is_large:
            check_room(size.memory, " Or solve with --cluster or --method compact.")
        cores = number_of(threads, "core")
        announce(job, size, threads, f"{byte_size(size.memory)} on {cores}")
        from solver.methods.two_card import rehearsal, responding, trainer  # these load numba

        profile = two_card_strategy(start).profile if start else None
        if profile and job.responder is not None:
            return responding.best_response(job, profile)
        return trainer.learn(job, control, profile or rehearsal.rehearsed(job))

    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> Strategy:
        return records.restore(job, meta, arrays)

    def compare(
        self, answer: Solution, usual: Solution, seats: Sequence[int], kept: Checkpoint | None
    ) -> Comparison:
        job, new, old = answer.job, two_card_strategy(answer), two_card_strategy(usual)
        styles = np.zeros_like(new.styles)
        if (record := kept.load({"styles": styles}) if kept else None) is None:
            from solver.methods.two_card.comparing import compare  # loads numba

            report(Progress("comparing", 0.0))
            alone, _ = compare(job, new.profile, table=old.profile)
            report(Progress("comparing", 0.5))
            unadjusted, styles = compare(job, old.profile, new.profile, self.least_change(job))
            record = {"alone": alone, "unadjusted": unadjusted}
            if kept:
                kept.save(record, {"styles": styles})
        alone, unadjusted = ([record[part][s] for s in seats] for part in ("alone", "unadjusted"))
        return Comparison(alone, unadjusted, styles)


METHODS = (TwoCardCfr(),)
