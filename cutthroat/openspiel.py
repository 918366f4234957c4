"""OpenSpiel's algorithms on our games, and our grades of what they learn. See docs/research.md.

It needs the extra `openspiel`.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from gametree.errors import InputError
from gametree.objective import ObjectiveLike
from gametree.rules import Rules
from solver.core.limits import check_rules
from solver.engine.session import Session, working
from solver.grading.entrants import Entrants
from solver.play.lineup import BotLike
from solver.play.user_bots import BotFunction

if TYPE_CHECKING:
    from solver.spiel.game import SpielGame
    from solver.spiel.policies import SpielPolicy

__all__ = ["from_openspiel", "game", "to_openspiel"]


def _check_installed() -> None:
    if find_spec("pyspiel") is None:
        raise InputError(
            "This needs OpenSpiel. Install it with: pip install 'cutthroat-solver[openspiel]'"
        )


def game(
    rules: Rules, objective: ObjectiveLike = "points", *, session: Session | None = None
) -> "SpielGame":
    """One hand of any size, as a `pyspiel.Game`. Its player 0 is seat 1."""
    _check_installed()
    from solver.spiel.game import SpielGame

    check_rules(rules)
    with working(session) as runner:
        (objective := runner.forecaster.objective(rules, objective)).check(rules.players)
        return SpielGame(rules, objective)


def to_openspiel(
    game: "SpielGame", policy: BotLike | Sequence[BotLike], *, session: Session | None = None
) -> "SpielPolicy":
    """An OpenSpiel policy, from whatever `exploitability` takes: one for all, or one a seat."""
    _check_installed()
    from solver.spiel.policies import SpielPolicy, check_game

    check_game(game)
    with working(session) as runner:
        return SpielPolicy(game, Entrants(runner, game.rules, game.objective, policy).playing())


def from_openspiel(game: "SpielGame", policy: Any) -> BotFunction:
    """A bot for `exploitability` or `match`, from an OpenSpiel policy in Python or in C++."""
    _check_installed()
    from solver.spiel.policies import SpielBot, check_game

    check_game(game)
    return SpielBot(game, policy)
