"""Numba decorators with this project's options and a cache that cannot go stale."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from solver.runtime.events import Compiling
from solver.runtime.kernel_cache import KernelCache
from solver.runtime.lanes import LANES
from solver.runtime.linking import EntryCompiler, HelperCompiler
from solver.runtime.scope import report, warn_if_late
from solver.runtime.sources import digest_of, with_imports

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they need no reference counts, whose atomics would slow every call.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HELPER_OPTIONS = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": HelperCompiler}
_LONG_SECONDS, _SHORT_SECONDS = 20, 3  # to compile an entry point that has a note, and one without


def entry_point(
    what: str | None = None, compiler: type[EntryCompiler] = EntryCompiler
) -> Callable[[Function], Function]:
    """Compiled code that Python calls, from any number of threads.

    `what` completes "Compiling ...", for code that takes long enough to deserve a note.

    Numba watches only a function's own file, so an edit to a callee or a constant would leave old
    code running. To close that gap, cache files are named after every file that it imports.
    """

    def decorate(function: Function) -> Function:
        digest = digest_of(with_imports(Path(inspect.getfile(function))))
        function.__qualname__ += f"_{digest[:12]}_{LANES}"
        vars(function)["announced_as"] = what
        kernel = numba.njit(nogil=True, pipeline_class=compiler, **_OPTIONS)(function)
        with suppress(RuntimeError):  # raised when no cache folder is writable
            kernel._cache = KernelCache(function)
        return cast(Function, kernel)

    return decorate


class _Announcer(event.Listener):
    """Holds nothing: it tells the session, if any, of the thread that has to compile."""

    def on_start(self, compiling: Any) -> None:
        marks = vars(compiling.data["dispatcher"].py_func)
        if what := marks.get("announced_as"):
            report(Compiling(f"Compiling {what} takes 10 to 30 s, but only the first time."))
        if "announced_as" in marks:
            warn_if_late("compiling", _LONG_SECONDS if what else _SHORT_SECONDS)

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())


def compiled(function: Function) -> Function:
    """Compiled code that only other compiled code calls."""
    return cast(Function, numba.njit(**_HELPER_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A small helper, merged into its callers so that its packs stay in registers."""
    decorate = numba.njit(forceinline=True, **_HELPER_OPTIONS)
    return cast(Function, decorate(function))


def spliced(function: Function) -> Function:
    """A stage with one caller. Compiled on its own, all that it calls would be optimised twice."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))
