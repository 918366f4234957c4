"""Numba decorators with this project's options and a cache that cannot go stale."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they need no reference counts, whose atomics would slow every call.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def entry_point(*also_reads: ModuleType) -> Callable[[Function], Function]:
    """Compiled code that Python calls, from any number of threads.

    Numba watches only a function's own file, so an edit to a callee or a constant would leave old
    code running. To close that gap, cache files are named after all the sources in the function's
    folder, and those of the modules that it `also_reads`.
    """

    def decorate(function: Function) -> Function:
        folder = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
        sources = [Path(__file__), *folder, *map(Path, map(inspect.getfile, also_reads))]
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
        function.__qualname__ += f"_{digest.hexdigest()[:12]}"
        with suppress(RuntimeError):  # raised when no cache folder is writable
            return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))

    return decorate


@contextmanager
def announcing_compiles(
    say: Callable[[str], None], what: str = "for this table size"
) -> Iterator[None]:
    """Speaks up once if any kernel is missing from numba's cache."""
    notes = [f"Compiling {what}: 10 to 30 s, needed only the first time."]

    class Announcer(event.Listener):
        def on_start(self, _: object) -> None:
            if notes:
                say(notes.pop())

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield


def compiled(function: Function) -> Function:
    """Compiled code that only other compiled code calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A small helper, merged into its callers so that its packs stay in registers."""
    decorate = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, decorate(function))


def spliced(function: Function) -> Function:
    """A stage with one caller. Compiled on its own, all that it calls would be optimised twice."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))
