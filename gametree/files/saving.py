"""Writes a file whole or not at all."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from gametree.errors import InputError, quoted

FilePath = str | os.PathLike[str]

PARTIAL_SUFFIX = ".partial"
_LONGEST_NAME = 255  # bytes, on common file systems


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise InputError(f"{quoted(path)} is not the name of a file.")
    return Path(os.path.expanduser(path))


def check_writable(path: FilePath) -> None:
    """For use before a long solve, so that its result has somewhere to go."""
    file = as_path(path)
    if os.path.exists(file) and not os.path.isfile(file):
        raise InputError(f"Cannot save to {file}: it is not a regular file.")
    if not os.path.isdir(file.parent):
        raise InputError(f"Cannot save to {file}: there is no folder {file.parent}.")
    if len(os.fsencode(file.name)) > _LONGEST_NAME:
        raise InputError(f"Cannot save to {quoted(file.name)}: the name is too long.")
    if not os.access(file.parent, os.W_OK):
        raise InputError(f"Cannot save to {file}: its folder is not writable.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Readers see the old file or the new one, never a part."""
    partial = path.with_name(f"{path.name[:50]}.{secrets.token_hex(4)}{PARTIAL_SUFFIX}")
    try:
        with partial.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def saving_to(path: FilePath) -> Iterator[Path]:
    """The real place of a path that a user gave. Trouble in writing there is bad input."""
    try:
        check_writable(path)
        yield as_path(path).resolve()
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror}.") from None


def write_lines(path: FilePath, lines: Iterable[str]) -> None:
    with saving_to(path) as target, replacing(target) as file:
        file.writelines(line.encode() for line in lines)
