"""Messages between the processes of a store, such as a server and the worker that drives a run."""

from collections.abc import Collection, Sequence
from typing import Protocol


class Mailboxes(Protocol):
    """Messages are encrypted, are in no log, and may be lost if the database crashes. Every method blocks."""

    def open(self, name: str, run_id: str, keep_s: float) -> None:
        """Opens a mailbox, unless it is open already. If nobody closes it, it is deleted some time after `keep_s`."""

    def sizes(self, names: Collection[str]) -> dict[str, int]:
        """Roughly how many bytes wait in each of these mailboxes. Those that are not open are left out."""

    def post(self, name: str, messages: Sequence[bytes]) -> bool:
        """Returns False, and keeps nothing, if no mailbox with this name is open."""

    def take(self, name: str, limit: int = 1000) -> list[bytes]:
        """Removes and returns the oldest messages, without waiting. No message is ever returned twice."""

    def close(self, name: str) -> None:
        """Deletes a mailbox and its messages."""

    def close_all(self, run_id: str) -> None:
        """Deletes every mailbox of a run."""
