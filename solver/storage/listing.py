"""Lists and clears the cache."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gametree.errors import InputError
from gametree.files.saving import PARTIAL_SUFFIX
from gametree.rules import Rules
from solver.core.records import KIND, VERSION, read_objective
from solver.runtime.archive import REGRETS_SUFFIX, WORK_KIND, WORK_VERSION, read_meta

# CUTTHROAT_CACHE may name a folder with other things in it, so only these names are ever touched.
_OUR_FILES = re.compile(
    r"(\d+p\d+c|study)-[0-9a-f]{20}\.(solution|checkpoint|comparison|sample|regrets)"
    rf"(\.[0-9a-f]+{re.escape(PARTIAL_SUFFIX)})?"
)


class Entry(NamedTuple):
    path: Path
    size: int  # bytes
    # "solution", "estimate", "checkpoint", "regrets", "comparison", "sample" or "unreadable"
    kind: str
    game: str = ""
    nash_conv: float | None = None  # or a lone responder's own gain
    iterations: int | None = None


def _our_files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if _OUR_FILES.fullmatch(path.name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"Cannot read the cache in {folder}: {error.strerror}.") from None


def _describe(job: dict[str, Any]) -> str:
    objective = read_objective(job["objective"])
    parts = [Rules.from_json(job["rules"]).describe(), str(objective), job["method"]]
    parts += [f"seat {habit['seat'] + 1}: {habit['name']}" for habit in job["habits"]]
    if "seed" in job:
        parts.append(f"seed {job['seed']}, effort {job['effort']:g}")
    if job["responder"] is not None:
        parts.append(f"only seat {job['responder'] + 1} responds")
    return ", ".join(parts)


def _entry(path: Path) -> Entry:
    size = 0
    with suppress(OSError, ValueError, LookupError, TypeError):
        size = path.stat().st_size
        if path.suffix in (".checkpoint", ".comparison"):
            meta = read_meta(path, WORK_KIND, WORK_VERSION)
            iterations = meta["record"].get("iteration")
            return Entry(path, size, path.suffix[1:], _describe(meta["job"]), None, iterations)
        if path.suffix == REGRETS_SUFFIX:
            size = sum(piece.stat().st_size for piece in path.glob("*/*"))
            return Entry(path, size, "regrets", _entry(path.with_suffix(".checkpoint")).game)
        if path.suffix == ".sample":
            return Entry(path, size, "sample", read_meta(path, WORK_KIND, WORK_VERSION)["name"])
        if path.suffix == ".solution":
            meta = read_meta(path, KIND, VERSION)
            if "estimate" in meta:
                game = _describe(meta["job"])
                return Entry(path, size, "estimate", game, None, meta["iterations"])
            gains, responder = meta["certificate"]["free_gains"], meta["job"]["responder"]
            gap = sum(gains) if responder is None else gains[responder]
            return Entry(path, size, "solution", _describe(meta["job"]), gap, meta["iterations"])
    return Entry(path, size, "unreadable")


def entries(folder: Path) -> list[Entry]:
    return sorted(map(_entry, _our_files(folder)), key=lambda entry: (entry.game, entry.kind))


def clear(folder: Path) -> list[Entry]:
    """Returns what it removed. Sound compiled code stays, as it would be compiled just the same."""
    from solver.runtime.kernel_cache import damaged_files  # loads numba

    removed = [*entries(folder), *map(_entry, damaged_files())]
    for entry in removed:
        try:
            if entry.kind == "regrets" and entry.path.is_dir() and not entry.path.is_symlink():
                shutil.rmtree(entry.path)
            entry.path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Cannot remove {entry.path}: {error.strerror}.") from None
    return removed
