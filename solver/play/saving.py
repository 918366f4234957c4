"""Opens a game's file, keeps it up to date, and never writes over another game."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from gametree.errors import InputError
from gametree.files.saving import FilePath, as_path, saving_to, write_lines
from gametree.game.files import read_game
from gametree.game.records import GameRecord
from solver.play.lineup import anchored


def open_game(path: FilePath) -> GameRecord:
    return with_habits_beside(read_game(path), path)


def with_habits_beside(record: GameRecord, path: FilePath) -> GameRecord:
    """A habit's file is looked for beside the game's, as a rules file is."""
    folder = os.path.dirname(os.path.expanduser(path))
    return replace(record, bots={p: anchored(bot, folder) for p, bot in record.bots.items()})


def _claim(path: FilePath) -> bool:
    """Creates the file, unless it exists: two games started at once cannot both succeed."""
    with saving_to(path) as target, suppress(FileExistsError):
        target.touch(exist_ok=False)
        return True
    return False


def _claim_numbered(folder: Path) -> Path:
    paths = (folder / f"cutthroat-game-{number}.toml" for number in count(1))
    return next(path for path in paths if not path.exists() and _claim(path))


class GameFile:
    def __init__(self, path: FilePath) -> None:
        self.path = as_path(path)
        self._content = self._found()

    @classmethod
    def new(cls, path: FilePath | None) -> "GameFile":
        """Without a path, the first free name in the current folder."""
        if path is None:
            return cls(_claim_numbered(Path()))
        if not _claim(path):
            raise InputError(
                f"{path} exists already. To go on with that game, run: cutthroat play {path}"
            )
        return cls(path)

    def _found(self) -> bytes | None:
        with suppress(OSError):
            return self.path.read_bytes()
        return None

    def write(self, text: str) -> None:
        """Moves to a new name if something else, such as a second sitting, has changed the file."""
        if self._found() not in (self._content, None):
            self.path, self._content = _claim_numbered(self.path.parent), b""
        write_lines(self.path, [text])
        self._content = text.encode()
