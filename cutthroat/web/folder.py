"""The games folder, which is the only place where a request can read or write."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request


class GamesFolder:
    def __init__(self, path: Path) -> None:
        self.path = path


def _folder(request: Request) -> GamesFolder:
    return request.app.state.games


TheGames = Annotated[GamesFolder, Depends(_folder)]
