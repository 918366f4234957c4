"""Standard streams that are closed, or that fail: a pipe with no reader, or a full disk."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

_CLOSED_PIPE = {errno.EPIPE, errno.EINVAL} if os.name == "nt" else {errno.EPIPE}


class OutputLost(BaseException):
    """Stdout takes no more. Like Ctrl-C, this must get past typer's handlers and a bot's."""


class ReaderGone(OutputLost):
    """The reader of the pipe, such as `head`, has seen enough."""


def _end_the_command(error: OSError) -> None:
    raise (ReaderGone if error.errno in _CLOSED_PIPE else OutputLost)(error.strerror)


class _Guarded:
    """A stream that calls `on_failure` once, and from then on discards what it is given."""

    def __init__(self, stream: TextIO, on_failure: Callable[[OSError], None]) -> None:
        self._stream, self._on_failure = stream, on_failure

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _attempt(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except OSError as error:
            # What is left in the buffer would otherwise fail again as Python exits.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._on_failure(error)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self._attempt(self._stream.writelines, lines)

    def flush(self) -> None:
        self._attempt(self._stream.flush)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """A failure of stdout raises `OutputLost`. One of stderr costs only the notes."""
    # Opened in this order, each takes the closed stream's number, which a saved file must not get.
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    out, err = _Guarded(sys.stdout, _end_the_command), _Guarded(sys.stderr, lambda _: None)
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
        try:
            yield
        finally:
            with suppress(OutputLost):  # anything still unwritten is from a command that failed
                out.flush()
            err.flush()
