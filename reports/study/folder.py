"""The study's folder: its layout, and replacing an earlier run without harm to other files.

The opening page ends with a hidden list of its run's files. Only those are ever replaced or
removed, and the list is there in a fresh clone too.
"""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from gametree.errors import InputError, quoted
from reports.study.content import Chapter, Figure, NamedTable

OPENING, PAGE = "README.md", "index.html"
_LIST_START = "<!-- Written by cutthroat report, which replaces these files and no others:"
_STUDY_FILE = re.compile(r"(figures/|tables/)?\w[\w.-]*\.(md|html|svg|csv|tex)")


def chapter_file(chapter: Chapter) -> str:
    return f"{chapter.name}.md"


def figure_file(figure: Figure) -> str:
    return f"figures/{figure.name}.svg"


def table_file(table: NamedTable, suffix: str) -> str:
    return f"tables/{table.name}.{suffix}"


@contextmanager
def _explaining(folder: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write the study to {folder}: {error.strerror}.") from None


def _earlier_files(folder: Path) -> set[str]:
    if not (folder / OPENING).is_file():
        return set()
    text = (folder / OPENING).read_text(encoding="utf-8", errors="replace")
    _, _, names = text.partition(_LIST_START)
    return set(filter(_STUDY_FILE.fullmatch, names.partition("-->")[0].split()))


def _check_free(folder: Path, names: Iterable[str]) -> None:
    earlier = _earlier_files(folder)
    for name in names:
        path = folder / name
        if path.is_dir() or (os.path.lexists(path) and name not in earlier):
            raise InputError(
                f"The study would replace {path}, which it did not write. Move that, or choose "
                "another folder with --out."
            )


def usable_folder(out: str) -> Path:
    """For use before the long solves. It leaves nothing behind."""
    if not out.strip() or "\0" in out:
        raise InputError(f"{quoted(out)} is not the name of a folder.")
    folder = Path(os.path.expanduser(out))
    with _explaining(folder):
        for needed in (folder, folder / "figures", folder / "tables"):
            nearest = next(path for path in (needed, *needed.parents) if os.path.lexists(path))
            if not nearest.is_dir():
                raise InputError(f"Cannot write the study to {folder}: {nearest} is not a folder.")
            tempfile.TemporaryFile(dir=nearest).close()
        _check_free(folder, [OPENING, PAGE])
    return folder


def replace_study(folder: Path, files: Mapping[str, str]) -> None:
    """`files` are texts by relative path. All are on the disk before any old one is touched."""
    assert all(map(_STUDY_FILE.fullmatch, files)), "a part's name is unfit for a file"
    listing = "\n".join(["", _LIST_START, *sorted(files), "-->", ""])
    # The list moves in first, so that an interrupted run leaves no file of ours unlisted.
    texts = {OPENING: files[OPENING] + listing} | {n: t for n, t in files.items() if n != OPENING}
    with _explaining(folder):
        _check_free(folder, texts)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".study-", dir=folder) as staging:
            staged = {name: Path(staging, str(place)) for place, name in enumerate(texts)}
            for name, path in staged.items():
                path.write_text(texts[name], encoding="utf-8", newline="\n")
                (folder / name).parent.mkdir(exist_ok=True)
            for name in _earlier_files(folder) - set(texts):
                with suppress(FileNotFoundError, IsADirectoryError):
                    (folder / name).unlink()
            for name, path in staged.items():
                path.replace(folder / name)
