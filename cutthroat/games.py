"""Whole games: matches between bots, and reviews of games played."""

from collections.abc import Sequence

from gametree.errors import switch
from gametree.files.rules import Source
from gametree.game.rules import GameRules
from gametree.game.standings import objective_of_game
from gametree.objective import ObjectiveLike
from gametree.rules import Rules
from reports.explanation.reasons import reason
from solver.core.limits import check_effort, check_seed
from solver.engine.session import Session, working
from solver.play.lineup import BotLike, read_bots
from solver.play.match import THINKING, Match, play_match
from solver.play.review import Review, review_game
from solver.play.saving import open_game
from solver.play.seating import Seating
from solver.runtime.events import Listener


def match(
    rules: GameRules | Rules,
    bots: str | Sequence[BotLike],
    games: int = 100,
    seed: int = 0,
    *,
    effort: float = 1.0,
    objective: ObjectiveLike = "points",
    hide_habits: bool = False,
    progress: Listener | None = None,
    session: Session | None = None,
) -> Match:
    """Plays `games` among `bots`, each deal once with every rotation of the seats.

    A bot is "solver", "winner", a habit, a `Solution`, "file.py", or a function from a `BotTurn`
    to a bid or a card. `Rules` make a game of one hand. `effort` scales the bots' thinking time.
    The solver plays for the `objective`, and "win" takes the standings from the game.
    """
    game = GameRules.of(rules)
    seed, thinking = check_seed(seed), THINKING.times(check_effort(effort))
    hide_habits = switch("hide_habits", hide_habits)
    with working(
        session, progress=progress
    ) as runner:  # reading a learned habit compiles and searches
        seated = dict(enumerate(read_bots(bots, game.players, game.hand_rules)))
        table = Seating(seated, objective_of_game(objective), thinking, hide_habits, runner.cache)
        return play_match(game, table, games, seed)


def review(
    path: Source,
    player: str | int | None = None,
    top: int = 10,
    *,
    objective: ObjectiveLike | None = None,
    seed: int = 0,
    effort: float = 1.0,
    cache: bool = True,
    progress: Listener | None = None,
    session: Session | None = None,
) -> Review:
    """The `top` costliest decisions in a game file.

    `player` is a name, a place from 1, or "all". The default is the file's `you`, or else all.
    `objective` overrides the file's. With "win", losses are chances of winning the game.
    """
    seed, effort = check_seed(seed), check_effort(effort)
    with working(session, cache, progress) as runner:
        return review_game(open_game(path), player, top, seed, effort, runner, reason, objective)
