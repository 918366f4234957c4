"""Writes a text file whole or not at all."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from gametree.errors import InputError
from solver.storage.archive import PARTIAL_SUFFIX
from solver.storage.solutions import check_writable


def write_lines(path: str, lines: Iterable[str]) -> None:
    try:
        check_writable(path)
        target = Path(os.path.expanduser(path)).resolve()
        partial = target.with_name(f"{target.name[:100]}.{secrets.token_hex(4)}{PARTIAL_SUFFIX}")
        try:
            with partial.open("x", encoding="utf-8", newline="\n") as file:
                file.writelines(lines)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror}.") from None
