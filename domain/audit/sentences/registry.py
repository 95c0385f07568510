"""Turning an event into one plain sentence."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from domain.common.aggregates import A
from domain.common.events import Event

E = TypeVar("E", bound=Event)


class Cast(Protocol):
    """What a sentence may mention, as it is now, so that an erased name stays erased."""

    def __call__(self, kind: type[A], id: str) -> A: ...


Deed = Callable[[Any, Cast], str]

DEEDS: dict[type[Event], Deed] = {}
"""What was done, to follow the actor's name: "started run 3"."""


def tell(event: type[E], deed: Callable[[E, Cast], str]) -> None:
    DEEDS[event] = deed


def tell_plainly(event: type[Event], verb: str, name: Callable[[str, Cast], str]) -> None:
    """For an event that needs no more than a verb and the name of its resource."""
    tell(event, lambda each, cast: f"{verb} {name(each.originator_id, cast)}")


def quoted(name: str) -> str:
    name = " ".join(name.split())
    return f"“{name if len(name) <= 80 else name[:79] + '…'}”"
