"""The three questions that users ask.

All take the same settings. `target` is the NashConv to reach, in points per hand. `cache=False`
neither reads nor writes the cache. `max_time`, in seconds, ends a solve early with what it has
reached. `progress` is called with a `Progress`, or with a string that is a note for the user.
"""

from collections.abc import Mapping

from gametree.errors import TooLargeError
from gametree.objective import ObjectiveLike
from gametree.parsing import BidsLike, CardsLike
from gametree.rules import Rules
from gametree.situation import read_info_set
from solver.core.advice import Advice
from solver.core.job import Listener
from solver.core.solution import Solution
from solver.engine import response
from solver.engine.adviser import Adviser
from solver.engine.runner import Solving
from solver.habits.turns import HabitLike
from solver.methods.registry import can_use_cluster, make_job


def solve(
    rules: Rules,
    objective: ObjectiveLike = "points",
    habits: Mapping[int, HabitLike] | None = None,
    target: float | None = None,
    method: str = "auto",
    *,
    cache: bool = True,
    max_time: float | None = None,
    progress: Listener | None = None,
    seed: int = 0,
    effort: float = 1.0,
    cluster: str | None = None,
) -> Solution:
    """Every seat's strategy, with its certificate. `habits` are by seat, and known to all.

    Two cards with five or more players get a sampled estimate instead. It has no target: `effort`
    scales its samples, and `seed` chooses them. `method="cfr"` certifies five players instead.

    `cluster` runs two cards by CFR on dask workers: "local" starts them here, and an address such
    as "tcp://HOST:8786" joins a scheduler.
    """
    solving = Solving(cache, progress, max_time, cluster=cluster)
    job = make_job(rules, objective, target, method, seed, effort)
    if cluster is not None and not can_use_cluster(job):
        solving.listener("Only two cards by method cfr use a cluster, so this is solved here.")
    if job.is_sampled and target is not None:
        solving.listener("A sampled estimate has no target. More effort makes it more accurate.")
    return solving.solve(solving.with_habits(job, habits))


def respond(
    rules: Rules,
    habits: Mapping[int, HabitLike],
    seat: int | None = None,
    others: str = "adapt",
    *,
    objective: ObjectiveLike = "points",
    target: float | None = None,
    cache: bool = True,
    max_time: float | None = None,
    progress: Listener | None = None,
) -> response.Response:
    """The answer to `habits`: by every free seat, or with `others="fixed"` by `seat` alone."""
    job = make_job(rules, objective, target, "auto")
    if job.is_sampled:
        raise TooLargeError(
            f"respond compares certified solutions, and {rules.players} players with 2 cards "
            "each have only estimates. Give the habit to solve for the tables that answer it, or "
            "to advise for one hand."
        )
    return response.respond(Solving(cache, progress, max_time), job, habits, seat, others)


def advise(
    rules: Rules,
    hand: CardsLike,
    bids: BidsLike | None = None,
    played: CardsLike | None = None,
    habits: Mapping[int, HabitLike] | None = None,
    *,
    objective: ObjectiveLike = "points",
    target: float | None = None,
    cache: bool = True,
    progress: Listener | None = None,
    method: str = "auto",
    seed: int = 0,
    effort: float = 1.0,
) -> Advice:
    """The best action for the seat to act, which still holds `hand`.

    The answer comes from a solution if that is quick, is cached, or is asked for by a `target` or
    by `method="exact"`. Otherwise it is an estimate: `effort` scales its samples, and `seed`
    chooses them.
    """
    adviser = Adviser(rules, objective, habits, Solving(cache, progress), method, target)
    return adviser.advise(read_info_set(rules, hand, bids, played), seed, effort)
