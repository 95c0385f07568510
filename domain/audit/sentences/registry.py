"""Turning an event into one plain sentence."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from domain.common.aggregates import A
from domain.common.events import Event

E = TypeVar("E", bound=Event)


class Lookup(Protocol):
    """What a sentence may mention, as it is now, so that an erased name stays erased."""

    def __call__(self, kind: type[A], id: str) -> A: ...


Describer = Callable[[Any, Lookup], str]

DESCRIBERS: dict[type[Event], Describer] = {}
"""What was done, to follow the actor's name: "started run 3"."""


def describe(event: type[E], describer: Callable[[E, Lookup], str]) -> None:
    DESCRIBERS[event] = describer


def describe_with_verb(event: type[Event], verb: str, name: Callable[[str, Lookup], str]) -> None:
    """For an event that needs no more than a verb and the name of its resource."""
    describe(event, lambda each, lookup: f"{verb} {name(each.originator_id, lookup)}")


def quoted(name: str) -> str:
    name = " ".join(name.split())
    return f"“{name if len(name) <= 80 else name[:79] + '…'}”"
