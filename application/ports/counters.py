"""Throwaway counts that every process shares."""

from typing import Protocol


class Counters(Protocol):
    def hit(self, name: str, window_s: int) -> tuple[int, int]:
        """Counts one more. Returns the count in the window that the first hit opened, and the Unix time of its end."""

    def take_back(self, name: str) -> None:
        """Counts one less."""
