"""Caches the study's seeded samples, each under the code that it depends on."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gametree.errors import InputError
from solver.runtime.archive import WORK_KIND, WORK_VERSION, UnreadableFile, read_meta, write_archive

_ROOT = Path(__file__).parents[2]


def _source_digest(reads: Sequence[str]) -> str:
    digest = hashlib.sha256()
    for path in (_ROOT / name for name in sorted(reads)):
        for source in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            digest.update(source.read_bytes())
    return digest.hexdigest()


def cached_result(
    folder: Path | None,
    name: str,
    compute: Callable[..., Any],
    parameters: Mapping[str, Any],
    reads: Sequence[str],
) -> Any:
    """`compute(**parameters)` as JSON gives it back, whether or not it was in the cache."""
    if folder is None:
        return json.loads(json.dumps(compute(**parameters)))
    key = json.dumps([name, parameters, _source_digest(reads)], sort_keys=True)
    path = folder / f"study-{hashlib.sha256(key.encode()).hexdigest()[:20]}.sample"
    with suppress(UnreadableFile, KeyError):
        meta = read_meta(path, WORK_KIND, WORK_VERSION)
        if meta["key"] == key:
            return json.loads(meta["result"])
    result = json.dumps(compute(**parameters))
    meta = {"format": WORK_KIND, "version": WORK_VERSION, "name": name, "key": key}
    with suppress(OSError, InputError):  # trouble with the cache costs time, never an answer
        folder.mkdir(parents=True, exist_ok=True)
        write_archive(path, meta | {"result": result}, {}, compress=True)
    return json.loads(result)
