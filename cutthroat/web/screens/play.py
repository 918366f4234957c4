"""The screen Play: a person's game against the bots. Each request replays the game's file."""

import secrets
from collections.abc import Callable
from datetime import date
from typing import Any, Literal

from fastapi import APIRouter, Response

from cutthroat.web.folder import GamesFolder, SavedGame, TheGames, changed_elsewhere
from cutthroat.web.forms import Form, RuleForm, built_in, form_settings
from cutthroat.web.jobs import Jobs, TheJobs
from cutthroat.web.saved_games import advice_view
from cutthroat.web.screens.play_view import play_view
from gametree.errors import InputError, TooLargeError
from gametree.game.files import sound_game
from gametree.game.records import GameRecord, PlaySettings
from gametree.game.rules import GameRules
from gametree.objective import parse_objective
from gametree.parsing import parse_card
from solver.core.limits import check_effort
from solver.engine.session import Session, working
from solver.play.sitting import Sitting, new_game

MAX_EFFORT = 20  # a bot then thinks for about four seconds

router = APIRouter(prefix="/api/play")


class NewSitting(Form):
    rules: RuleForm
    bots: list[str]
    name: str = ""
    seat: int = 1
    objective: Literal["points", "margin", "win"] = "points"
    seed: int | None = None


class GamePlace(Form):
    """The version is that of the file as the page last saw it."""

    game: str
    version: str


class OwnMove(GamePlace):
    action: int | str


class HintQuestion(GamePlace):
    why: bool = False


def _sitting(saved: SavedGame, session: Session) -> Sitting:
    if saved.screen != "play" or saved.record.play is None:
        raise InputError("This is a score sheet. Open it in Table.")
    if check_effort(saved.record.play.effort) > MAX_EFFORT:
        raise TooLargeError(
            f"This game's effort is over the app's limit of {MAX_EFFORT}. Use cutthroat play."
        )
    return Sitting(sound_game(saved.record, saved.name), session.cache)


def _unchanged(saved: SavedGame, place: GamePlace) -> SavedGame:
    if saved.version != place.version:
        raise changed_elsewhere("this game")
    return saved


def _check_turn(sitting: Sitting, is_yours: bool) -> None:
    if sitting.is_over:
        raise InputError("The game is over.")
    if (sitting.player == sitting.you) != is_yours:
        raise InputError(f"It is {'not ' * is_yours}your turn.")


def _change(
    place: GamePlace, games: GamesFolder, jobs: Jobs, act: Callable[[Sitting], int]
) -> Response:
    """`act` returns the number of the hand to show, which may have just ended."""
    saved = _unchanged(games.open(place.game), place)

    def work(session: Session) -> dict[str, Any]:
        with working(session):
            number = act(sitting := _sitting(saved, session))

        def edit(now: SavedGame) -> GameRecord:
            _unchanged(now, place)
            return sitting.record

        return play_view(games.change(place.game, edit), sitting, number)

    return jobs.run((act.__name__, place.model_dump_json()), work)


@router.get("")
def state(game: str, games: TheGames, jobs: TheJobs) -> Any:
    if (saved := games.open(game)).screen != "play":
        return {"screen": saved.screen}

    def work(session: Session) -> dict[str, Any]:
        with working(session):
            sitting = _sitting(saved, session)
        return play_view(saved, sitting, sitting.number)

    return jobs.run(("state", game, saved.version), work)


@router.post("/new")
def new(form: NewSitting, games: TheGames, jobs: TheJobs) -> Response:
    rules = GameRules(**form_settings(form.rules))
    play = PlaySettings(secrets.randbits(32) if form.seed is None else form.seed, 1.0, False)
    bots, names = [*map(built_in, form.bots)], [form.name] if form.name.strip() else []
    record = new_game(rules, form.seat, bots, parse_objective(form.objective), play, names)

    def work(session: Session) -> dict[str, Any]:
        with working(session):
            dealt = Sitting(record, session.cache).record
        return {"game": games.create(f"play {date.today()}", dealt).name}

    return jobs.run(("new", form.model_dump_json()), work)


@router.post("/move")
def move(form: OwnMove, games: TheGames, jobs: TheJobs) -> Response:
    def own_move(sitting: Sitting) -> int:
        _check_turn(sitting, is_yours=True)
        number = sitting.number
        sitting.move(form.action if isinstance(form.action, int) else parse_card(form.action))
        return number

    return _change(form, games, jobs, own_move)


@router.post("/step")
def step(place: GamePlace, games: TheGames, jobs: TheJobs) -> Response:
    def bot_move(sitting: Sitting) -> int:
        _check_turn(sitting, is_yours=False)
        number = sitting.number
        sitting.move(sitting.bot_action())
        return number

    return _change(place, games, jobs, bot_move)


@router.post("/undo")
def undo(place: GamePlace, games: TheGames, jobs: TheJobs) -> Response:
    def take_back(sitting: Sitting) -> int:
        sitting.undo()
        return sitting.number

    return _change(place, games, jobs, take_back)


@router.post("/hint")
def hint(form: HintQuestion, games: TheGames, jobs: TheJobs) -> Response:
    saved = _unchanged(games.open(form.game), form)

    def work(session: Session) -> dict[str, Any]:
        with working(session) as runner:
            _check_turn(sitting := _sitting(saved, session), is_yours=True)
            return advice_view(sitting.hint(runner), sitting.record, sitting.number, form.why)

    return jobs.run(("hint", form.model_dump_json()), work)
