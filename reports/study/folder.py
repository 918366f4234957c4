"""The study's folder: its layout, and replacing an earlier run without harm to other files.

A manifest lists each run's files. Only those are ever replaced or removed, and the list is there in
a fresh clone too. Version 0.1.0 kept the list in a comment at the end of the opening page.
"""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from gametree.errors import InputError, quoted
from reports.study.content import Chapter, Figure, NamedTable

OPENING, PAGE, PAPER, MANIFEST = "README.md", "index.html", "paper.tex", "manifest.txt"
_LIST_START = "Written by cutthroat report, which replaces these files and no others:"
_STUDY_FILE = re.compile(r"(figures/|tables/)?\w[\w.-]*\.(md|html|svg|pdf|csv|tex)")

Content = str | bytes


def chapter_file(chapter: Chapter) -> str:
    return f"{chapter.name}.md"


def figure_file(figure: Figure, suffix: str) -> str:
    return f"figures/{figure.name}.{suffix}"


def table_file(table: NamedTable, suffix: str) -> str:
    return f"tables/{table.name}.{suffix}"


@contextmanager
def _explaining(folder: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write the study to {folder}: {error.strerror}.") from None


def _listed_in(file: Path) -> set[str]:
    text = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
    _, _, names = text.partition(_LIST_START)
    return set(filter(_STUDY_FILE.fullmatch, names.partition("-->")[0].split()))


def _earlier_files(folder: Path) -> set[str]:
    listed = _listed_in(folder / MANIFEST)
    return listed | ({MANIFEST} if listed else set()) | _listed_in(folder / OPENING)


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
        _check_free(folder, [OPENING, PAGE, PAPER, MANIFEST])
    return folder


def replace_study(folder: Path, files: Mapping[str, Content]) -> None:
    """`files` are by relative path. All are on the disk before any old one is touched."""
    assert all(map(_STUDY_FILE.fullmatch, files)), "a part's name is unfit for a file"
    # The list moves in first, so that an interrupted run leaves no file of ours unlisted.
    contents = {MANIFEST: "\n".join([_LIST_START, *sorted(files), ""]), **files}
    with _explaining(folder):
        _check_free(folder, contents)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".study-", dir=folder) as staging:
            staged = {name: Path(staging, str(place)) for place, name in enumerate(contents)}
            for name, path in staged.items():
                content = contents[name]
                path.write_bytes(content.encode() if isinstance(content, str) else content)
                (folder / name).parent.mkdir(exist_ok=True)
            for name in _earlier_files(folder) - set(contents):
                with suppress(FileNotFoundError, IsADirectoryError):
                    (folder / name).unlink()
            for name, path in staged.items():
                path.replace(folder / name)
