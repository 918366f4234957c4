"""Keeps compiled code on disk, in the folder that numba chooses.

It departs from numba's own cache in three ways. A file that is damaged or cannot be written costs
only a compile. Each kind of call has a file of its own, with no index for processes to race over.
And loading leaves the compiler asleep, as waking it takes longer than all the rest.
"""

import hashlib
import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from llvmlite.binding import address_of_symbol
from numba.core.caching import FunctionCache, UserWideCacheLocator
from numba.core.serialize import dumps
from numba.misc.appdirs import AppDirs

from gametree.files.saving import PARTIAL_SUFFIX, replacing
from solver.runtime.events import Trouble
from solver.runtime.scope import report
from solver.runtime.sources import ROOT

_SUFFIX = ".kernel"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(FunctionCache):
    """Raises RuntimeError if no folder for it is writable."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        if (body := _sound_body(self._path(sig, target_context.codegen()))) is None:
            return None
        saved_for, needed, code = pickle.loads(body)
        if saved_for != sig:  # two types may print alike
            return None
        if not all(map(address_of_symbol, needed)):
            target_context.refresh()  # the compiler supplies them
        return self._impl.rebuild(target_context, code)

    def save_overload(self, sig: Any, data: Any) -> None:
        if not self._impl.check_cachable(data):
            return
        body = dumps((sig, _outside_symbols(data.library), self._impl.reduce(data)))
        try:
            self._impl.locator.ensure_cache_path()
            with replacing(self._path(sig, data.codegen)) as file:
                file.writelines([hashlib.sha256(body).digest(), body])
        except OSError as error:
            reason = f"Cannot keep compiled code in {self.cache_path}: {error.strerror}."
            report(Trouble(f"{reason} It will be compiled again next time."))

    def _path(self, sig: Any, codegen: Any) -> Path:
        call = self._index_key(tuple(map(str, sig)), codegen)  # with the kind of processor
        key = numba.__version__, self._impl.locator.get_source_stamp(), call
        digest = hashlib.sha256(repr(key).encode()).hexdigest()
        return Path(self.cache_path, f"{self._impl.filename_base}.{digest[:16]}{_SUFFIX}")


def _sound_body(path: Path) -> memoryview | None:
    """None if the file is missing or damaged. Damaged machine code would crash Python."""
    try:
        stored = memoryview(path.read_bytes())
    except OSError:
        return None
    checksum, body = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return body if checksum == hashlib.sha256(body).digest() else None


def _outside_symbols(library: Any) -> list[str]:
    """What the machine code must find in the process that loads it."""
    module = library._final_module
    values = *module.functions, *module.global_variables
    return [it.name for it in values if it.is_declaration and not it.name.startswith("llvm.")]


def _folders() -> Iterator[Path]:
    """Wherever numba may have chosen to keep the code of one of our packages."""
    shared = numba.config.CACHE_DIR, AppDirs(appname="numba", appauthor=False).user_cache_dir
    for package in (ROOT / "solver").rglob("__init__.py"):
        yield package.with_name("__pycache__")
        name = UserWideCacheLocator.get_suitable_cache_subpath(package)
        yield from (Path(folder, name) for folder in shared if folder)


def damaged_files() -> list[Path]:
    """Our files of compiled code that cannot be loaded, or that a killed process left behind."""
    found: set[Path] = set()
    for folder in _folders():
        with suppress(OSError):
            found.update(folder.glob(f"*{PARTIAL_SUFFIX}"))
            found.update(path for path in folder.glob(f"*{_SUFFIX}") if not _sound_body(path))
    return sorted(found)
