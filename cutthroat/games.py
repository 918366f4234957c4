"""Whole games: matches between bots, score sheets, and advice and reviews from a game's file."""

from collections.abc import Mapping, Sequence
from typing import Any

from gametree.errors import InputError, switch
from gametree.files.rules import Source, sheet_settings
from gametree.game.files import in_game_file, read_score_sheet, sound_game
from gametree.game.problems import problems
from gametree.game.records import GameRecord
from gametree.game.rules import GameRules
from gametree.game.standings import objective_of_game
from gametree.game.turns import GameTurn, game_turn
from gametree.objective import ObjectiveLike
from gametree.parsing import BidsLike, CardsLike
from gametree.rules import Rules
from reports.explanation.reasons import reason
from solver.core.advice import Advice
from solver.core.limits import check_effort, check_seed
from solver.engine.session import Session, working
from solver.habits.game_files import distinct_games
from solver.habits.given import HabitLike
from solver.play.counsel import adviser_for
from solver.play.learners import LearnedHabit, learn_from
from solver.play.lineup import BotLike, read_bots
from solver.play.match import THINKING, Match, play_match
from solver.play.review import Review, review_game
from solver.play.saving import with_habits_beside
from solver.play.scorecard import Scorecard, scorecard
from solver.play.seating import Seating
from solver.runtime.events import Adjusted, Listener
from solver.runtime.scope import report

_HAND_KEYS = ("cards", "trump", "turned")


def _opened(game: Source | GameRecord, settings: Mapping[str, Any]) -> GameRecord:
    """`settings` may have a `source` of rules and a first `dealer`, besides keys of rules."""
    given = {key: value for key, value in settings.items() if value is not None}
    if isinstance(game, GameRecord):
        if given:
            raise InputError(f"A record has its own rules, so {min(given)} cannot be given.")
        return game
    source, dealer = given.pop("source", None), given.pop("dealer", None)
    record = read_score_sheet(game, sheet_settings(source, given), dealer)
    for note in record.notes:
        report(Adjusted(note))
    return with_habits_beside(record, game)


def score(
    game: Source | GameRecord,
    source: Source | None = None,
    *,
    dealer: str | int | None = None,
    chances: bool = True,
    cache: bool = True,
    progress: Listener | None = None,
    session: Session | None = None,
    **settings: Any,
) -> Scorecard:
    """The totals, problems, next hand and chances of winning of a score sheet in CSV or TOML.

    `source` is a rules file or a preset, and `settings` are its keys. They override the sheet's.
    `dealer` dealt the first hand. `chances=False` skips the sampling that the chances need.
    """
    with working(session, cache, progress) as runner:
        record = _opened(game, settings | {"source": source, "dealer": dealer})
        return scorecard(record, runner.forecaster if switch("chances", chances) else None)


def learn(
    games: Source | GameRecord | Sequence[Source | GameRecord],
    player: str | int | None = None,
    *,
    progress: Listener | None = None,
    session: Session | None = None,
    **settings: Any,
) -> list[LearnedHabit]:
    """How each player bids, or one `player`, from saved games or score sheets with no cards.

    A `*` in a path picks several files. `settings` are those of `score`. Each result can be given
    wherever a habit or a bot can.
    """
    records = []
    with working(session, progress=progress):
        for game in distinct_games(games):
            records.append(record := _opened(game, settings))
            where = "" if isinstance(game, GameRecord) else f"{in_game_file(game)}: "
            for problem in problems(record):
                report(Adjusted(f"{where}{problem}"))
        return learn_from(records, player)


def turn_in_game(
    game: Source | GameRecord,
    hand: CardsLike,
    bids: BidsLike | None,
    played: CardsLike | None,
    player: str | int | None,
    settings: Mapping[str, Any],
) -> GameTurn:
    """Of the `settings`, the size, trump and turned card are those of the hand in progress."""
    own = {key: settings[key] for key in _HAND_KEYS if settings.get(key) is not None}
    record = _opened(game, {key: it for key, it in settings.items() if key not in own})
    return game_turn(record, hand, bids, played, player, own)


def advise_in_game(
    game: Source | GameRecord,
    hand: CardsLike,
    bids: BidsLike | None = None,
    played: CardsLike | None = None,
    habits: Mapping[int, HabitLike] | None = None,
    *,
    player: str | int | None = None,
    objective: ObjectiveLike | None = None,
    method: str = "auto",
    seed: int = 0,
    effort: float = 1.0,
    cache: bool = True,
    progress: Listener | None = None,
    session: Session | None = None,
    **settings: Any,
) -> Advice:
    """As `advise`, with the rules, seat, standings, bids and cards so far from a game's file.

    `player` holds the `hand`, and is by default the file's `you`, or else whoever is to act.
    `settings` are those of `score`, but `cards`, `trump` and `turned` apply to this hand alone.
    """
    with working(session, cache, progress) as runner:
        turn = turn_in_game(game, hand, bids, played, player, settings)
        return adviser_for(turn, objective, habits, runner, method).advise(turn.info, seed, effort)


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
    path: Source | GameRecord,
    player: str | int | None = None,
    top: int = 10,
    *,
    objective: ObjectiveLike | None = None,
    seed: int = 0,
    effort: float = 1.0,
    cache: bool = True,
    progress: Listener | None = None,
    session: Session | None = None,
    **settings: Any,
) -> Review:
    """The `top` costliest decisions in a game file.

    `player` is a name, a place from 1, or "all". The default is the file's `you`, or else all.
    `objective` overrides the file's. With "win", losses are chances of winning the game.
    `settings` are those of `score`. A sheet that shows no cards gets only its totals.
    """
    seed, effort = check_seed(seed), check_effort(effort)
    with working(session, cache, progress) as runner:
        game = _opened(path, settings)
        # A typed hand that could not be read may be the one with cards in it.
        may_have_cards = game.has_cards or any(it.unread and not it.row for it in game.hands)
        game = sound_game(game, path) if may_have_cards or not game.hands else game
        return review_game(game, player, top, seed, effort, runner, reason, objective)
