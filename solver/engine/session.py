"""A session owns the cache, the threads, the listener and the power to cancel."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gametree.errors import InputError, quoted, switch, whole_number
from gametree.files.saving import FilePath
from solver.engine.runner import Runner
from solver.runtime.events import Compiling, Event, Listener, Overrun
from solver.runtime.machine import MAX_THREADS
from solver.runtime.scope import Scope, within
from solver.storage.cache import usual_folder


class Session:
    """Settings for any number of calls, each of which takes it as `session=`.

    `cache` is a folder, True for the usual one, or False for none. `threads` is the most that one
    call may use. `progress` is called with each `Progress` and `Note`. Sessions share nothing but
    what their cache folders hold, so several can work at once.
    """

    def __init__(
        self,
        *,
        cache: FilePath | bool = True,
        threads: int | None = None,
        progress: Listener | None = None,
    ) -> None:
        if not isinstance(cache, bool | str | os.PathLike):
            raise InputError(f"cache must be a folder, True or False, not {quoted(cache)}.")
        self.cache = (
            usual_folder() if cache is True else Path(cache).expanduser() if cache else None
        )
        self.threads = None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
        self._listeners, self._cancelled = _listeners(progress), threading.Event()

    def cancel(self) -> None:
        """From any thread. Calls in this session raise `Cancelled`, now and from now on."""
        self._cancelled.set()


def _listeners(progress: Listener | None) -> list[Listener]:
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {quoted(progress)}.")
    return [] if progress is None else [progress]


@contextmanager
def working(
    session: Session | None,
    cache: bool = True,
    progress: Listener | None = None,
    max_time: float | None = None,
) -> Iterator[Runner]:
    """One call, in a session of its own if it is given none. The rest amend it for this call."""
    if not isinstance(session := Session() if session is None else session, Session):
        raise InputError(f"session must be a Session, not {quoted(session)}.")
    listeners, heard = [*session._listeners, *_listeners(progress)], set[object]()

    def hear(event: Event) -> None:
        if isinstance(event, Compiling | Overrun):  # one wait may cover several kernels
            if (subject := Overrun if isinstance(event, Overrun) else event) in heard:
                return
            heard.add(subject)
        for listener in listeners:
            listener(event)

    runner = Runner(session.cache if switch("cache", cache) else None, max_time)
    with within(Scope(hear, session.threads, session._cancelled, runner.late_at)):
        yield runner
