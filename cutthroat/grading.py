"""Grades of any policy."""

from collections.abc import Sequence

from gametree.objective import ObjectiveLike
from gametree.rules import Rules
from solver.engine.session import Session, working
from solver.grading.grade import Grade
from solver.grading.grading import grade
from solver.play.lineup import BotLike
from solver.runtime.events import Listener


def exploitability(
    rules: Rules,
    policy: BotLike | Sequence[BotLike],
    objective: ObjectiveLike = "points",
    *,
    method: str = "auto",
    top: int = 10,
    seed: int = 0,
    effort: float = 1.0,
    cache: bool = True,
    progress: Listener | None = None,
    session: Session | None = None,
) -> Grade:
    """What each seat earns under `policy`, and what its best response would add.

    A policy is a bot, a habit, a `Solution`, or a function from a `BotTurn` to an action or a dict
    of chances. Give one for every seat, or a list with one for each.

    The grade is exact where the game allows it and no policy answers with a random draw. It then
    lists the `top` costliest bids, and as many cards. Otherwise it is a sampled lower bound:
    `effort` scales its deals, and `seed` chooses them. `method` may be "exact" or "estimate".
    """
    with working(session, cache, progress) as runner:
        objective = runner.forecaster.objective(rules, objective)
        return grade(runner, rules, objective, policy, method, top, seed, effort)
