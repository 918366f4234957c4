"""Puts the app together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cutthroat.web import forms, jobs
from cutthroat.web.access import Access, Gate
from cutthroat.web.folder import GamesFolder
from cutthroat.web.refusals import FORESEEN, refuse
from cutthroat.web.screens import drill, explore, play, table

STATIC = Path(__file__).with_name("static")
_SCREENS = {"explore": explore, "table": table, "play": play, "drill": drill}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.jobs.close()


def _shell() -> FileResponse:
    return FileResponse(STATIC / "index.html")


def create_app(games: Path, access: Access, cache: Path | bool = True) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app = FastAPI(openapi_url=None, lifespan=_lifespan)
    app.state.jobs, app.state.games = jobs.Jobs(cache), GamesFolder(games)
    for module in (jobs, forms, *_SCREENS.values()):
        app.include_router(module.router)
    for name in ("", *_SCREENS):
        app.add_api_route(f"/{name}", _shell)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (*FORESEEN, Exception):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(Gate, access=access)
    return app
