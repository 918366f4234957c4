"""Puts the app together."""

import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cutthroat.web import forms, jobs, saved_games
from cutthroat.web.access import Access, Gate
from cutthroat.web.folder import GamesFolder
from cutthroat.web.refusals import FORESEEN, refuse
from cutthroat.web.screens import drill, explore, play, table
from cutthroat.web.solving import SolvedTables
from reports import grid

STATIC = Path(__file__).with_name("static")
_SCREENS = {"explore": explore, "table": table, "play": play, "drill": drill}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.jobs.close()


def _file(path: Path) -> Callable[[], FileResponse]:
    return lambda: FileResponse(path)


def create_app(games: Path, access: Access, cache: Path | bool = True) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    # No setting in the environment may make it report its requests to anyone.
    app = FastAPI(openapi_url=None, lifespan=_lifespan, telemetry={"auto_configure": False})
    app.state.jobs, app.state.games = jobs.Jobs(cache), GamesFolder(games)
    app.state.tables = SolvedTables(app.state.jobs)
    for module in (jobs, forms, saved_games, *_SCREENS.values()):
        app.include_router(module.router)
    for name in ("", *_SCREENS):
        app.add_api_route(f"/{name}", _file(STATIC / "index.html"))
    # Scripts import the grid by its path in the source, so that they can be checked there.
    for name in ("grid.js", "grid.css"):
        app.add_api_route(f"/reports/grid/{name}", _file(grid.FOLDER / name))
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (*FORESEEN, Exception):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(Gate, access=access)
    return app
