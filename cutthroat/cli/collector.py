"""Keeps Python's garbage collector away from imports, which make many objects and no garbage.

Its passes over them would take about a quarter of the time of a short command.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_HELD = 250_000  # new objects before a pass: about twice what all the imports make
_USUAL = gc.get_threshold()


@contextmanager
def held() -> Iterator[None]:
    """For the whole of a process's one command. The hold lasts until `release`."""
    gc.set_threshold(_HELD)
    try:
        yield
    finally:
        gc.freeze()  # spares several passes as Python exits


def release() -> None:
    """Call it once work has begun, as garbage may then hold large arrays."""
    if gc.get_threshold()[0] == _HELD:
        gc.freeze()
        gc.set_threshold(*_USUAL)
