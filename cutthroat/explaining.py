"""Advice with its reasons."""

from collections.abc import Mapping

from gametree.objective import ObjectiveLike
from gametree.parsing import BidsLike, CardsLike
from gametree.rules import Rules
from gametree.situation import read_info_set
from reports.explanation.explaining import Explanation, explanation_of
from solver.engine.adviser import Adviser
from solver.engine.session import Session, working
from solver.habits.given import HabitLike
from solver.runtime.events import Listener


def explain(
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
) -> Explanation:
    """What `advise` says, and why, in steps. Print the result to read it.

    With one card the steps are a derivation in fractions. With more they use sampled deals, even
    beside a solution: `effort` scales those samples, and `seed` chooses them.
    """
    with working(session, cache, progress) as runner:
        adviser = Adviser(rules, objective, habits, runner, method, target)
        info = read_info_set(rules, hand, bids, played, seat)
        return explanation_of(adviser.consult(info, seed, effort))
