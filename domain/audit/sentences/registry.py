"""Turning an event into one plain sentence."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from domain.common.aggregates import A, Aggregate
from domain.common.events import EVENTS, Event
from domain.common.wording import shortened

E = TypeVar("E", bound=Event)

_EDIT_VERBS = {"created": "created", "updated": "edited", "deleted": "deleted", "restored": "restored"}


class Lookup(Protocol):
    """Loads what a sentence mentions in its current state, so that an erased name stays erased."""

    def __call__(self, kind: type[A], id: str) -> A: ...


Describer = Callable[[Any, Lookup], str]

DESCRIBERS: dict[type[Event], Describer] = {}
"""Each gives the part of the sentence that follows the actor's name, such as "started run 3"."""


def describe(event: type[E], describer: Callable[[E, Lookup], str]) -> None:
    DESCRIBERS[event] = describer


def describe_with_verb(event: type[Event], verb: str, name: Callable[[str, Lookup], str]) -> None:
    """Registers a sentence that needs only a verb and the name of the event's resource."""
    describe(event, lambda each, lookup: f"{verb} {name(each.originator_id, lookup)}")


def describe_edits(kind: type[Aggregate], name: Callable[[str, Lookup], str]) -> None:
    """Registers the sentences for creating, editing, deleting and restoring, as far as the kind has those events."""
    for action, verb in _EDIT_VERBS.items():
        if event := EVENTS.get(f"{kind.TOPIC}.{action}"):
            describe_with_verb(event, verb, name)


def quoted(name: str) -> str:
    return f"“{shortened(' '.join(name.split()), 80)}”"
