"""Caches the study's seeded samples, each under the code that it depends on."""

import hashlib
import inspect
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gametree.errors import InputError
from solver.runtime.archive import WORK_KIND, WORK_VERSION, UnreadableFile, read_meta, write_archive
from solver.runtime.sources import digest_of, with_imports


def _source_digest(compute: Callable[..., Any]) -> str:
    """Of the function's module, all that it imports, and the trained weights beside those."""
    sources = with_imports(Path(inspect.getfile(compute)))
    weights = {file for source in sources for file in source.parent.glob("*.npz")}
    return digest_of([*sources, *sorted(weights)])


def cached_result(
    folder: Path | None, name: str, compute: Callable[..., Any], arguments: Sequence[object]
) -> Any:
    """`compute(*arguments)` as JSON gives it back, whether or not it was in the cache."""
    if folder is None:
        return json.loads(json.dumps(compute(*arguments)))
    key = f"{name} {arguments!r} {_source_digest(compute)}"
    path = folder / f"study-{hashlib.sha256(key.encode()).hexdigest()[:20]}.sample"
    with suppress(UnreadableFile, KeyError):
        meta = read_meta(path, WORK_KIND, WORK_VERSION)
        if meta["key"] == key:
            return json.loads(meta["result"])
    result = json.dumps(compute(*arguments))
    meta = {"format": WORK_KIND, "version": WORK_VERSION, "name": name, "key": key}
    with suppress(OSError, InputError):  # trouble with the cache costs time, never an answer
        folder.mkdir(parents=True, exist_ok=True)
        write_archive(path, meta | {"result": result}, {}, compress=True)
    return json.loads(result)
