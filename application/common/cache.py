"""What this process has worked out from a log, for as long as nothing is added to that log."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class LogCache(Generic[T]):
    """Every change is an event, so a log of the same size gives the same answers."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, tuple[int, T]] = {}

    def last(self, key: Hashable) -> tuple[int, T] | None:
        """Returns the size that the log had when the value was computed, and the value."""
        return self._kept.get(key)

    def keep(self, key: Hashable, log_size: int, value: T) -> None:
        if len(self._kept) >= self._most:
            self._kept.clear()
        self._kept[key] = log_size, value
