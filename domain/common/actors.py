"""Who is acting. Every event is stamped with an actor and a time, and cannot be made without them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Actor:
    id: str
    """`user:<id>`, `service:<key prefix>`, `schedule:<id>`, `agent:<attempt id>`, `system:<part>` or `operator`."""
    key_creator: str | None = None
    """The user who made the key that is acting."""
    login: str | None = None
    """The operator's login name."""
    client: str | None = None
    """The OAuth client that the user is acting through."""

    @property
    def user_id(self) -> str | None:
        return self.id.removeprefix("user:") if self.id.startswith("user:") else None


@dataclass(frozen=True)
class Stamp:
    actor: Actor
    time: datetime


_stamp: ContextVar[Stamp] = ContextVar("stamp")


def current_stamp() -> Stamp:
    return _stamp.get()


@contextmanager
def acting(actor: Actor, at: datetime | None = None) -> Iterator[None]:
    """Stamps the events made inside the block. If no time is given, the enclosing command's time is used."""
    token = _stamp.set(Stamp(actor, at or current_stamp().time))
    try:
        yield
    finally:
        _stamp.reset(token)


def agent_of(attempt_id: str) -> Actor:
    return Actor(f"agent:{attempt_id}")
