"""Turns a request into a job, and hands a job to the method that solves it."""

from dataclasses import replace
from numbers import Real
from typing import cast

from gametree.cards import ALL_TRUMP
from gametree.errors import InputError, TooLargeError, quoted, unknown
from gametree.objective import POINTS, ObjectiveLike, parse_objective
from gametree.rules import Rules
from solver.cfr.training import Control, train
from solver.core.job import Job
from solver.core.limits import (
    MAX_TWO_CARD_CFR_PLAYERS,
    MAX_TWO_CARD_PLAYERS,
    check_effort,
    check_seed,
    check_table,
)
from solver.core.solution import Solution

METHODS = ("auto", "exact", "cfr", "lp", "sampled")
SMALLEST_TARGET = 1e-9


def positive_number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < cast(float, value) < 1e300:
        raise InputError(f"The {name} must be a positive number, not {quoted(value)}.")
    return float(value)


def make_job(
    rules: Rules,
    objective: ObjectiveLike,
    target: float | None,
    method: str,
    seed: int = 0,
    effort: float = 1.0,
) -> Job:
    check_table(rules)
    objective, name = parse_objective(objective), str(method).strip().lower()
    if name not in METHODS:
        raise unknown("method", method, METHODS)
    is_exact = rules.cards == 1 and objective == POINTS
    is_crowded = rules.cards == 2 and rules.players > MAX_TWO_CARD_PLAYERS
    if name == "auto":
        name = "exact" if is_exact else "sampled" if is_crowded else "cfr"
    most_players = MAX_TWO_CARD_CFR_PLAYERS if name == "cfr" else MAX_TWO_CARD_PLAYERS
    if rules.cards == 2 and rules.players > most_players and name != "sampled":
        raise TooLargeError(
            f"{rules.players} players with 2 cards each is too large for method {name}: method cfr "
            f"takes two cards with up to {MAX_TWO_CARD_CFR_PLAYERS}. Try method sampled."
        )
    if name == "exact" and not is_exact:
        raise InputError("The exact method solves one card under points only. Try method cfr.")
    if target is None:
        target = 0.003 if rules.cards == 2 and rules.players >= 4 else 0.001
    if positive_number("target", target) < SMALLEST_TARGET:
        raise InputError(f"The smallest target is {SMALLEST_TARGET:g}: rounding hides any less.")
    job = Job(rules, objective, name, float(target))
    seed, effort = check_seed(seed), check_effort(effort)
    return replace(job, seed=seed, effort=effort) if job.is_sampled else job


def builds_on_equilibrium(job: Job) -> bool:
    """Two-card habits start from it: that is quicker, and changes only what the habit changes."""
    if job.method == "exact" or job.is_sampled:
        return False
    starts_warm = job.rules.cards == 2 and bool(job.locks) and not job.is_all_locked
    return starts_warm or job.responder is not None


def can_use_cluster(job: Job) -> bool:
    return job.rules.cards == 2 and job.method == "cfr" and job.responder is None


def check_method(job: Job) -> None:
    if job.method == "lp":
        from solver.methods.lp.solve import check_lp

        check_lp(job)
    if job.is_sampled and job.rules.cards != 2:
        raise InputError("The sampled method solves two cards only. Try method auto.")
    if job.is_sampled and job.rules.trump == ALL_TRUMP:
        raise InputError(
            "The sampled method needs a fixed trump or none, not All-Trump. Try two cards with "
            f"up to {MAX_TWO_CARD_CFR_PLAYERS} players and method cfr."
        )


def run(job: Job, control: Control, start: Solution | None = None) -> Solution:
    """`start` is the equilibrium that the job builds on, or the job solved to a looser target."""
    if job.method == "exact":
        from solver.methods.one_card.exact import solve_exact

        return solve_exact(job, control.listener)
    if job.method == "lp":
        from solver.methods.lp.solve import solve_lp

        return solve_lp(job, control.listener, control.max_time)
    if job.is_sampled:
        from solver.methods.sampled.solve import solve_sampled

        return solve_sampled(job, control)
    if job.rules.cards == 2:
        from solver.methods.cluster.solve import solve_on_cluster
        from solver.methods.two_card.solve import solve_two_cards
        from solver.methods.two_card.strategy import two_card_strategy

        solve = solve_on_cluster if control.cluster else solve_two_cards
        return solve(job, control, two_card_strategy(start).profile if start else None)
    from solver.methods.one_card.cfr import OneCardTrainer
    from solver.methods.one_card.responding import best_response

    if job.responder is not None:
        return best_response(job, cast(Solution, start).strategy)
    return train(job, OneCardTrainer(job, start), control)
