"""Slow hashes of passwords."""

from typing import Protocol


class Passwords(Protocol):
    def hash(self, password: str) -> str: ...

    def matches(self, password: str, hashed: str | None) -> bool:
        """With no hash it is false, and takes as long."""
