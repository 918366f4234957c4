"""Where the running work reports, how many threads it may use, and whether it must stop.

A session sets these for the length of one call. They live in a context variable, as the precision
of `decimal` does, so calls in other threads never meet them and no kernel's caller can forget to
pass them on.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from solver.runtime.events import Event, Listener, Overrun, Progress
from solver.runtime.machine import usual_threads
from solver.runtime.units import duration

Item = TypeVar("Item")
Result = TypeVar("Result")

_FORECAST_ERROR = 2  # the factor by which a forecast may be out


class Cancelled(Exception):
    """The session was cancelled. A solve by CFR has kept its checkpoint in any cache."""


class Scope(NamedTuple):
    listener: Listener = lambda event: None
    threads: int | None = None
    cancelled: threading.Event | None = None
    late_at: float = math.inf  # by `time.monotonic`: when the call has overrun its time limit


_OUTSIDE_ANY_SESSION = Scope()
_CURRENT = ContextVar("scope", default=_OUTSIDE_ANY_SESSION)


@contextmanager
def within(scope: Scope) -> Iterator[None]:
    token = _CURRENT.set(scope)
    try:
        check_cancelled()
        yield
    finally:
        _CURRENT.reset(token)


def relaying(change: Callable[[Event], Event | None]) -> AbstractContextManager[None]:
    """Passes each event on as `change` returns it, or not at all for None."""
    outer = _CURRENT.get()

    def relay(event: Event) -> None:
        if (changed := change(event)) is not None:
            outer.listener(changed)

    return within(outer._replace(listener=relay))


def check_cancelled() -> None:
    if (cancelled := _CURRENT.get().cancelled) and cancelled.is_set():
        raise Cancelled("The session was cancelled.")


def report(event: Event) -> None:
    """Cancelled work stops at a `Progress`. It goes past a note, as it may be saving its state."""
    _CURRENT.get().listener(event)
    if isinstance(event, Progress):
        check_cancelled()


def warn_if_late(work: str, seconds: float) -> None:
    """Call it before `work` that no time limit can cut short, with a forecast of its time.

    `work` is a singular noun phrase, such as "the certificate". A call hears only one such note.
    A forecast of 0 stands for none, and gets no note.
    """
    left = _CURRENT.get().late_at - time.monotonic()
    if seconds and _FORECAST_ERROR * seconds > left:
        verdict = "cannot" if seconds > left else "may not"
        takes = f"about {duration(seconds)}" if seconds >= 1 else "up to a second"
        report(Overrun(f"The time limit {verdict} be met, as {work} takes {takes}."))


def counting(stage: str, items: Sequence[Item]) -> Iterator[Item]:
    """Reports progress before each item."""
    for place, item in enumerate(items):
        report(Progress(stage, place / len(items)))
        yield item


def thread_count() -> int:
    return _CURRENT.get().threads or usual_threads()


def in_parallel(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    """`map` on the scope's threads, for functions that release the interpreter's lock."""
    pool = ThreadPoolExecutor(
        threads or thread_count(), initializer=_CURRENT.set, initargs=(_CURRENT.get(),)
    )
    try:
        for result in pool.map(function, items):
            check_cancelled()
            yield result
    finally:
        pool.shutdown(cancel_futures=True)  # so that stopping waits for one item at most
