"""Lists the methods, turns a request into a job, and finds the method for a job."""

from dataclasses import replace
from decimal import Decimal
from importlib import import_module

from gametree.errors import InputError, TooLargeError, one_of, unknown
from gametree.explicit.size import is_solvable, smaller_game
from gametree.objective import ObjectiveLike, parse_objective
from gametree.rules import Rules, deal_count
from solver.core.job import Job
from solver.core.limits import check_effort, check_rules, check_seed, positive_number
from solver.core.losses import default_target
from solver.core.payoffs import tabulated
from solver.methods.method import Method

# Each has a module `method` with a tuple METHODS. The first method that suits a job takes it.
_FOLDERS = (
    "one_card",
    "cluster",
    "two_card",
    "lp",
    "sampled",
    "compact",
    "explicit",
)
METHODS: list[Method] = [
    method for name in _FOLDERS for method in import_module(f"{__package__}.{name}.method").METHODS
]
AUTO = "auto"
SMALLEST_TARGET = 1e-9


def method_names() -> list[str]:
    return [AUTO, *dict.fromkeys(method.name for method in METHODS)]


def method_for(job: Job) -> Method:
    """Where none of that name covers the job, one whose `check` will say why."""
    if not (named := [method for method in METHODS if method.name == job.method]):
        raise unknown("method", job.method, method_names())
    return next((method for method in named if method.covers(job)), named[-1])


def most_players(cards: int) -> int:
    return max(method.most_players.get(cards, 0) for method in METHODS)


def check_table(rules: Rules) -> None:
    """Refuses the tables that no method solves."""
    check_rules(rules)
    if any(method.takes_table(rules) for method in METHODS):
        return
    deals, runs = (
        f"{count:,}" if count < 10**7 else f"{Decimal(count):.1e}".replace("+", "")
        for count in (deal_count(rules), (rules.cards + 1) ** rules.players)
    )
    smaller = [f"one card with up to {most_players(1)} players"]
    smaller += [f"two cards with up to {most_players(2)}"]
    if not most_players(rules.cards):
        smaller += [f"a small deck such as {smaller_game(rules, is_solvable)}"]
    raise TooLargeError(
        f"A game of {rules.players} players with {rules.cards} card{'s' * (rules.cards > 1)} each "
        f"is too large to solve: it has {deals} deals, each with up to {runs} runs of bids. Try "
        f"{', '.join(smaller[:-1])}, or {smaller[-1]}. Or use advise, which estimates the best "
        "move in any one hand."
    )


def bare_job(
    rules: Rules, objective: ObjectiveLike, target: float | None = None, method: str = AUTO
) -> Job:
    """Enough to tell which method takes the request, with no work done."""
    check_table(rules)
    (objective := parse_objective(objective)).check(rules.players)
    if target is not None and positive_number("target", target) < SMALLEST_TARGET:
        raise InputError(f"The smallest target is {SMALLEST_TARGET:g}: rounding hides any less.")
    name = one_of("method", method, method_names())
    job = Job(rules, objective, name, float(target or default_target(rules, objective)))
    if name == AUTO:
        job = replace(job, method=next(each.name for each in METHODS if each.is_usual(job)))
    if seat_target := method_for(job).seat_target:
        job = replace(job, target=float(target or seat_target), is_by_seat=True)
    if not most_players(rules.cards) and not method_for(job).covers(job):
        raise InputError(
            f"Method {name} does not solve hands of {rules.cards} cards. Try method auto."
        )
    if objective.rivalry(rules.players) is None:
        method_for(job).check(job)  # before its endings are listed, as there may be too many
    return job


def make_job(
    rules: Rules,
    objective: ObjectiveLike,
    target: float | None = None,
    method: str = AUTO,
    seed: int = 0,
    effort: float = 1.0,
) -> Job:
    job = bare_job(rules, objective, target, method)
    seed, effort = check_seed(seed), check_effort(effort)
    if method_for(job).is_sampled:
        return replace(job, is_sampled=True, seed=seed, effort=effort)
    return replace(job, objective=tabulated(rules, job.objective))
