"""Answers kept in memory, so that a second visit neither solves nor reads the disk."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """The last few that were used. Unlike `lru_cache`, it takes its work with each call."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._kept = OrderedDict[Hashable, T]()

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        found = self._kept.get(key) or work()  # outside the lock, as it may take minutes
        with self._lock:
            self._kept[key] = found
            self._kept.move_to_end(key)
            while len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return found

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._kept.pop(key, None)
