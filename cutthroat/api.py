"""The questions that users ask.

All take the same settings. `objective` is "points", "margin", a `Win`, or a function from a hand's
scores to payoffs. `target` is the NashConv to reach, in the objective's units. `cache=False`
neither reads nor writes the cache. `max_time`, in seconds, ends a solve early with what it has
reached. `progress` is called with each `Progress` and `Note`. A `session` chooses the cache's
folder and the threads, and can cancel the call.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from gametree.errors import TooLargeError
from gametree.explicit import graph
from gametree.objective import ObjectiveLike
from gametree.parsing import BidsLike, CardsLike
from gametree.rules import Rules
from gametree.situation import read_info_set
from solver.analysis.responding.choosing import HabitQuestion, answer
from solver.analysis.responding.results import EstimatedResponse
from solver.core.advice import Advice
from solver.core.solution import Solution
from solver.engine.adviser import Adviser
from solver.engine.response import Response
from solver.engine.session import Session, working
from solver.habits.given import HabitLike
from solver.methods.cluster.address import parse_cluster
from solver.methods.registry import bare_job, check_experiment, make_job, method_for
from solver.runtime.events import (
    Adjusted,
    Listener,
)
from solver.runtime.scope import report

if TYPE_CHECKING:
    import networkx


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
    algorithm: str | None = None,
    iterations: int | None = None,
    session: Session | None = None,
) -> Solution:
    """Every seat's strategy, with its certificate. `habits` are by seat, and known to all.

    Two cards with five or more players get a sampled estimate instead. It has no target: `effort`
    scales its samples, and `seed` chooses them. `method="compact"` certifies five players.
    Three or more cards need a small deck, such as `Rules(2, 3, suits=4, ranks=3)`.

    `cluster` runs a certified two-card solve on dask workers: "local" starts them here, and an
    address such as "tcp://HOST:8786" joins a scheduler.

    `algorithm` is the textbook "cfr", "cfr+", "discounted" or "predictive", in place of our own.
    `iterations` runs just so many, whatever the gap. Such runs are never cached.
    """
    with working(session, cache, progress, max_time) as runner:
        address = None if cluster is None else parse_cluster(cluster)
        # This refuses before any hands are sampled.
        bare_job(rules, objective, target, method, algorithm, iterations)
        objective = runner.forecaster.objective(rules, objective)
        job = make_job(rules, objective, target, method, seed, effort, algorithm, iterations)
        check_experiment(job := replace(job, cluster=address))
        if address and not method_for(job).uses_cluster:
            report(
                Adjusted(
                    "Only two cards by method cfr or compact use a cluster, so this is solved here."
                )
            )
        if job.is_sampled and target is not None:
            note = "A sampled estimate has no target. More effort makes it more accurate."
            report(Adjusted(note))
        method_for(job).check(job)
        try:
            job = runner.with_habits(job, habits)
        except TooLargeError as error:
            raise TooLargeError(
                f"{error} The estimates of respond and advise take a habit at any table."
            ) from None
        check_experiment(job)
        return runner.solve(job)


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
    method: str = "auto",
    seed: int = 0,
    effort: float = 1.0,
    session: Session | None = None,
) -> Response | EstimatedResponse:
    """The answer to `habits`: by every free seat, or with `others="fixed"` by `seat` alone.

    It is an estimate where the table is too large for a certificate, or with `method="estimate"`.
    Then `effort` scales its samples, and `seed` chooses them.
    """
    asked = HabitQuestion(rules, habits, seat, others, objective, target, method, seed, effort)
    with working(session, cache, progress, max_time) as runner:
        return answer(runner, asked)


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
    session: Session | None = None,
    seat: int | None = None,
) -> Advice:
    """The best action for the seat to act, which still holds `hand`.

    The bids and cards so far show which seat that is. Where all bid at once, give its `seat`.

    The answer comes from a solution if that is quick, is cached, or is asked for by a `target` or
    by `method="exact"`. Otherwise it is an estimate: `effort` scales its samples, and `seed`
    chooses them.
    """
    with working(session, cache, progress) as runner:
        adviser = Adviser(rules, objective, habits, runner, method, target)
        return adviser.advise(read_info_set(rules, hand, bids, played, seat), seed, effort)


def game_tree(rules: Rules, objective: ObjectiveLike = "points") -> "networkx.DiGraph":
    """Every deal, bid and choice of card in a small game. Node 0 is the root.

    A node's `kind` is "deal", "choice" or "end", and `graph["info_sets"]` lists the nodes of each
    information set. Seats count from 1. docs/export.md lists every attribute.
    """
    with working(None) as runner:
        return graph.game_tree(rules, runner.forecaster.objective(rules, objective))
