"""Slow hashes of passwords."""

from typing import Protocol


class Passwords(Protocol):
    def hash(self, password: str) -> str: ...

    def matches(self, password: str, hashed: str | None) -> bool:
        """If there is no hash it returns False, after the same time that a real comparison takes."""
