"""Lists the methods, turns a request into a job, and finds the method for a job."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from importlib import import_module

from gametree.errors import InputError, TooLargeError, one_of, unknown
from gametree.explicit.size import is_solvable, smaller_game
from gametree.objective import ObjectiveLike, parse_objective
from gametree.rules import Rules, deal_count
from solver.core.algorithms import check_algorithm, check_iterations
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
    "forehead",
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
    covering = [method for method in named if method.covers(job)]
    named = covering or named
    able = [method for method in named if not method.unhonoured(job.rules)]
    if not able:
        raise InputError(
            f"Method {job.method} does not solve hands in which "
            f"{' and '.join(named[0].unhonoured(job.rules))}. Try method auto."
        )
    return able[0] if covering else able[-1]


def _able(rules: Rules) -> list[Method]:
    return [method for method in METHODS if not method.unhonoured(rules)]


def most_players(cards: int, methods: Iterable[Method] = METHODS) -> int:
    return max((method.most_players.get(cards, 0) for method in methods), default=0)


def _smaller_tables(rules: Rules) -> list[str]:
    """What can be solved under the same house rules."""
    able = _able(rules)
    tables = [
        f"{words} with up to {most}{' players' * (cards == 1)}"
        for cards, words in enumerate(("one card", "two cards"), 1)
        if (most := most_players(cards, able))
    ]
    if not most_players(rules.cards, able) and any(each.takes_small_decks for each in able):
        tables += [f"a small deck such as {smaller_game(rules, is_solvable)}"]
    return tables


def check_table(rules: Rules) -> None:
    """Refuses the tables that no method solves."""
    check_rules(rules)
    if any(method.takes_table(rules) for method in _able(rules)):
        return
    deals, runs = (
        f"{count:,}" if count < 10**7 else f"{Decimal(count):.1e}".replace("+", "")
        for count in (deal_count(rules), (rules.cards + 1) ** rules.players)
    )
    where = f", in which {' and '.join(rules.reshapings.values())}," * bool(rules.reshapings)
    smaller = _smaller_tables(rules)
    others = f"{', '.join(smaller[:-1])}, or " * (len(smaller) > 1)
    advice = f"Try {others}{smaller[-1]}. Or use" if smaller else "Use"
    raise TooLargeError(
        f"A game of {rules.players} players with {rules.cards} card{'s' * (rules.cards > 1)} each"
        f"{where} is too large to solve: it has {deals} deals, each with up to {runs} runs of "
        f"bids. {advice} advise, which estimates the best move in any one hand."
    )


def _automatic(job: Job) -> Method:
    able = _able(job.rules)
    if not job.is_experiment:
        return next((it for it in able if it.is_usual(job)), able[-1])
    for method in able:
        if method.runs_experiments and method.covers(job) and method.takes_table(job.rules):
            return method
    raise TooLargeError(
        f"Only methods {_experimenters()} take an algorithm or a number of iterations, and this "
        "game is too large for both. Try fewer players, or leave those out."
    )


def _experimenters() -> str:
    return " and ".join(dict.fromkeys(it.name for it in METHODS if it.runs_experiments))


def check_experiment(job: Job) -> None:
    if not job.is_experiment:
        return
    asked = "an algorithm" if job.algorithm else "a number of iterations"
    if (method := method_for(job)).uses_cluster:
        raise InputError(f"Method {job.method} does not take {asked} on a cluster.")
    if not method.runs_experiments:
        raise InputError(f"Method {job.method} does not take {asked}. Only {_experimenters()} do.")
    if job.is_all_locked:
        raise InputError(f"The habits make every choice, so there is no use for {asked}.")


def bare_job(
    rules: Rules,
    objective: ObjectiveLike,
    target: float | None = None,
    method: str = AUTO,
    algorithm: str | None = None,
    iterations: int | None = None,
) -> Job:
    """Enough to tell which method takes the request, with no work done."""
    check_table(rules)
    (objective := parse_objective(objective)).check(rules.players)
    if target is not None and positive_number("target", target) < SMALLEST_TARGET:
        raise InputError(f"The smallest target is {SMALLEST_TARGET:g}: rounding hides any less.")
    name = one_of("method", method, method_names())
    job = Job(rules, objective, name, float(target or default_target(rules, objective)))
    job = replace(
        job, algorithm=check_algorithm(algorithm), iterations=check_iterations(iterations)
    )
    if name == AUTO:
        job = replace(job, method=_automatic(job).name)
    check_experiment(job)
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
    algorithm: str | None = None,
    iterations: int | None = None,
) -> Job:
    job = bare_job(rules, objective, target, method, algorithm, iterations)
    seed, effort = check_seed(seed), check_effort(effort)
    if method_for(job).is_sampled:
        return replace(job, is_sampled=True, seed=seed, effort=effort)
    return replace(job, objective=tabulated(rules, job.objective))
