"""What Table and Play both ask of a saved game."""

from typing import Any

from fastapi import APIRouter, HTTPException, Response

from cutthroat import games as whole_games
from cutthroat.web.folder import MAX_GAMES, GamesFolder, TheGames
from cutthroat.web.jobs import TheJobs
from cutthroat.web.refusals import explained
from gametree.errors import InputError
from gametree.game.records import GameRecord
from reports.explanation.explaining import explanation_document, explanation_of
from reports.formats.html import blocks_html
from reports.formats.text import printable
from reports.game import commentary
from reports.game.review import review_document
from reports.game.scorecard import progress_line
from solver.engine.adviser import Consultation
from solver.engine.session import Session

_DESCRIBED = 20  # games, as each must be read
_REVIEWED = 8  # decisions

router = APIRouter(prefix="/api/games")


def _summary(games: GamesFolder, name: str) -> dict[str, Any]:
    try:
        saved = games.open(name)
    except (InputError, HTTPException) as error:
        return {"game": name, "error": printable(explained(error)[1])}
    players, state = saved.record.names, progress_line(saved.record)
    return {"game": name, "screen": saved.screen, "players": players, "state": state}


@router.get("")
def listing(games: TheGames) -> dict[str, Any]:
    names = games.names()[:MAX_GAMES]
    return {
        "folder": printable(str(games.path)),
        "latest": [_summary(games, name) for name in names[:_DESCRIBED]],
        "older": names[_DESCRIBED:],
    }


@router.get("/version")
def version(game: str, games: TheGames) -> dict[str, Any]:
    return {"version": games.open(game).version}


@router.get("/review")
def review(game: str, games: TheGames, jobs: TheJobs) -> Response:
    saved = games.open(game)

    def work(session: Session) -> dict[str, Any]:
        found = whole_games.review(saved.record, top=_REVIEWED, session=session)
        return {"html": blocks_html(review_document(found, {}).blocks())}

    return jobs.run(("review", saved.version), work)


def advice_view(asked: Consultation, game: GameRecord, number: int, why: bool) -> dict[str, Any]:
    """The best move with a table of the others, or with `why` the reasons."""
    if why:
        blocks = explanation_document(explanation_of(asked)).blocks()
        return {"html": blocks_html([commentary.seat_key(game, number), *blocks])}
    _, table = commentary.hint(asked.advice, asked.objective)
    return {"best": asked.advice.best[0], "html": blocks_html([table])}
