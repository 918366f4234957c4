"""The games folder, which is the only place where a request can read or write.

The files are the only state. Each request reads its game afresh, and each change is on the disk
before it is answered, so nothing is lost with the server.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

import locket
from fastapi import Depends, HTTPException, Request

from cutthroat.web.forms import built_in
from gametree.errors import InputError, TooLargeError, blaming, quoted
from gametree.files.rules import preset_named
from gametree.files.saving import replacing
from gametree.game.files import game_text, in_game_file, parse_score_sheet, read_game_text
from gametree.game.records import GameRecord
from reports.formats.text import printable

MAX_GAMES = 2000
LOCK = ".cutthroat-lock"

_PATIENCE = 10  # seconds for the lock, which a suspended server would hold for ever
_SUFFIXES = (".toml", ".csv", ".tsv")


class SavedGame(NamedTuple):
    name: str
    text: str
    record: GameRecord

    @property
    def version(self) -> str:
        return hashlib.blake2b(self.text.encode(), digest_size=8).hexdigest()

    @property
    def screen(self) -> str:
        return "play" if self.record.play and self.record.you is not None else "table"


def changed_elsewhere(what: str) -> HTTPException:
    return HTTPException(
        409, f"Another tab or device changed {what} first. This page now shows that change."
    )


class GamesFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def _files(self) -> dict[str, os.DirEntry[str]]:
        """A link might lead out of the folder, so none is followed."""
        found = os.scandir(self.path) if self.path.is_dir() else ()
        return {it.name: it for it in found if it.is_file(follow_symlinks=False)}

    def names(self) -> list[str]:
        """The latest first."""
        files = self._files()
        names = [it for it in files if it.lower().endswith(_SUFFIXES) and it == printable(it)]
        return sorted(names, key=lambda name: -files[name].stat().st_mtime)

    def own_file(self, name: str) -> Path:
        """For a file that the app keeps beside the games, and that may not exist yet."""
        if os.path.lexists(self.path / name) and name not in self._files():
            raise InputError(f"{name} in the games folder is not a plain file. Move it away.")
        return self.path / name

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One thread of one server at a time. The system frees the lock if its server dies."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with locket.lock_file(self.own_file(LOCK), timeout=_PATIENCE, retry_period=0.005):
                yield
        except locket.LockError:
            raise HTTPException(
                503, "Another server is busy with the games folder, so nothing was saved. "
                "Try again, or stop that server.",
            ) from None  # fmt: skip

    def _check_rules_source(self, source: object) -> None:
        is_preset = isinstance(source, str) and preset_named(source)
        if is_preset and not os.path.lexists(self.path / str(source)):
            return
        if not (isinstance(source, str) and source in self._files()):
            raise InputError(
                f"Its rules, {quoted(source)}, are neither a preset nor a file in the games "
                "folder, and the app reads no others."
            )

    def _parsed(self, name: str, text: str) -> SavedGame:
        record = parse_score_sheet(text, self.path / name, check_source=self._check_rules_source)
        with blaming(in_game_file(self.path / name)):
            for bot in record.bots.values():
                built_in(bot)
        return SavedGame(name, text, record)

    def open(self, name: str) -> SavedGame:
        if not (name.lower().endswith(_SUFFIXES) and name in self._files()):
            raise HTTPException(404, f"There is no game {quoted(name)} in the games folder.")
        return self._parsed(name, read_game_text(self.path / name))

    def _free_names(self, stem: str, suffix: str) -> Iterator[str]:
        names = (f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
        return (name for name in names if not os.path.lexists(self.path / name))

    def _write(self, name: str, content: bytes) -> None:
        with replacing(self.path / name) as file:
            file.write(content)

    def _save(self, name: str, record: GameRecord) -> SavedGame:
        saved = self._parsed(name, game_text(record))  # what cannot be read back is never written
        self._write(name, saved.text.encode())
        return saved

    def create(self, title: str, record: GameRecord) -> SavedGame:
        stem = "-".join(re.findall(r"\w+", title.lower()))[:50]
        with self.writing():
            if len(self._files().keys() - {LOCK}) >= MAX_GAMES:
                raise TooLargeError(
                    f"The games folder is at its limit of {MAX_GAMES:,} files. Move some away."
                )
            return self._save(next(self._free_names(stem, ".toml")), record)

    def _successor(self, sheet: str) -> str:
        """There is only one, or two pages with the sheet open would each keep part of the game."""
        if os.path.lexists(self.path / (name := f"{Path(sheet).stem}.toml")):
            raise InputError(
                f"Changes to {sheet} are kept in {name}, which exists already. Open that from "
                "Saved games. If it is another game, rename one of the two files."
            )
        return name

    def change(self, name: str, edit: Callable[[SavedGame], GameRecord]) -> SavedGame:
        """`edit` is given the game as it is now, and must be quick.

        What a person typed is kept whole: a spreadsheet's game goes on in a new TOML file, and a
        TOML file is first copied.
        """
        with self.writing():
            record = edit(before := self.open(name))
            if not name.lower().endswith(".toml"):
                name = self._successor(name)
            elif before.text != game_text(before.record):
                copy = next(self._free_names(name, ".original"))
                self._write(copy, (self.path / name).read_bytes())
            return self._save(name, record)


def _folder(request: Request) -> GamesFolder:
    return request.app.state.games


TheGames = Annotated[GamesFolder, Depends(_folder)]
