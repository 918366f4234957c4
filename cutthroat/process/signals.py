"""Every request to stop acts as Ctrl-C does, and none gives a traceback."""

import os
import signal
import sys
import threading
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Ctrl-C, a scheduler's or `kill`'s request, and a closed terminal. Windows lacks the last.
_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_RETRY_SECONDS = 0.01


def _status(number: int) -> int:
    """What a shell reports for a command that this signal ended."""
    return 128 + number


def _handle_stops(handler: Callable[[int, object], None]) -> dict[int, "signal._HANDLER"]:
    """Returns the handlers that it replaced. A signal that `nohup` or `&` ignores stays ignored."""
    if threading.current_thread() is not threading.main_thread():
        return {}
    heard = (number for number in _STOPS if signal.getsignal(number) not in (signal.SIG_IGN, None))
    return {number: signal.signal(number, handler) for number in heard}


def exit_on_stops() -> None:
    """For the time before and after a command's work, when there is nothing to save."""
    _handle_stops(lambda number, _: os._exit(_status(number)))


class Stops:
    """Turns the signals into `KeyboardInterrupt`, on which work saves its state."""

    def __init__(self) -> None:
        self._heard: int | None = None
        self._is_stopping = False
        self._retry: threading.Timer | None = None

    @property
    def were_heard(self) -> bool:
        return self._heard is not None

    @property
    def status(self) -> int:
        return _status(self._heard or signal.SIGINT)

    def _hear(self, number: int, _: object) -> None:
        # `timeout`, `make` and others repeat a signal, which must not cut the checkpoint short.
        # A person who presses Ctrl-C again does not want to wait for it.
        if not self._is_stopping or number == signal.SIGINT:
            self._heard, self._is_stopping = number, True
            raise KeyboardInterrupt

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        usual_hook = sys.unraisablehook

        def raise_again(lost: "sys.UnraisableHookArgs") -> None:
            """Python drops an error in a finaliser or a callback, and the compiler runs many."""
            if lost.exc_type is not KeyboardInterrupt or self._heard is None:
                usual_hook(lost)
                return
            self._is_stopping = False
            self._retry = threading.Timer(_RETRY_SECONDS, interrupt_main, [self._heard])
            self._retry.start()

        replaced = _handle_stops(self._hear)
        if replaced:
            sys.unraisablehook = raise_again
        try:
            yield
        finally:
            if self._retry:
                self._retry.cancel()
            if replaced:
                sys.unraisablehook = usual_hook
            for number, handler in replaced.items():
                signal.signal(number, handler)
