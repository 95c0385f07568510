"""The past state of a resource, and the history of its changes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from application.audit.entries import Entry, auditing, page_of
from application.common.access import Caller
from application.common.past import as_of, reached_position
from application.common.services import Services
from application.ports.store import EventQuery, Page, Reader
from domain.agents.connections.config import field_name
from domain.agents.connections.connection import Connection
from domain.audit.moments import Moment
from domain.common.aggregates import Aggregate
from domain.common.errors import NotFound

Show = Callable[[Reader, Aggregate], dict[str, Any]]
"""A function that gives a resource as its API shows it."""

_TIMES = ("updated_at", "updatedAt")


@dataclass(frozen=True)
class PastState:
    position: int
    resource_type: str
    state: dict[str, Any]


@dataclass(frozen=True)
class FieldChange:
    field: str
    before: Any
    after: Any
    secret: bool
    """True if the value is masked, so that it may have changed even though it looks the same."""


@dataclass(frozen=True)
class Revision:
    entry: Entry
    changes: list[FieldChange]


def read_state(services: Services, caller: Caller, id: str, at: Moment | None, show: Show) -> PastState:
    """If `at` is a day, the state is that at the end of the day."""
    with auditing(services, caller) as log:
        caller.own(log.load(Aggregate, id, version=1), "resource", id)
        position = log.size() if at is None else reached_position(log, at)
        past = as_of(log, position)
        if (resource := past.load(Aggregate, id)) is None:
            raise NotFound(f"The resource {id} did not exist yet at position {position}.")
        return PastState(position, resource.TOPIC, show(past, resource))


def read_history(
    services: Services, caller: Caller, id: str, show: Show, limit: int, after: int | None = None
) -> Page[Revision]:
    """The oldest revision comes first."""
    with auditing(services, caller) as log:
        caller.own(log.load(Aggregate, id, version=1), "resource", id)
        page = page_of(log, EventQuery(stream=id, first=(after or 0) + 1), limit)
        return page.map(lambda entry: Revision(entry, _changes(log, entry, show)))


def _changes(log: Reader, entry: Entry, show: Show) -> list[FieldChange]:
    envelope = entry.record.envelope
    (before, old_secrets), (after, new_secrets) = (
        _fields(as_of(log, position), envelope.stream, show) for position in (envelope.position - 1, envelope.position)
    )
    return [
        FieldChange(name, before.get(name), after.get(name), name in old_secrets or name in new_secrets)
        for name in {**after, **before, **new_secrets, **old_secrets}
        if name not in _TIMES and (before.get(name), old_secrets.get(name)) != (after.get(name), new_secrets.get(name))
    ]


def _fields(log: Reader, id: str, show: Show) -> tuple[dict[str, Any], dict[str, str]]:
    """The resource's fields by their dotted names, and the vault's reference for each that is secret."""
    resource = log.load(Aggregate, id)
    if resource is None:
        return {}, {}
    secrets = resource.secrets if isinstance(resource, Connection) else ()
    return dict(_flatten(show(log, resource))), {field_name(each.place): each.ref for each in secrets}


def _flatten(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict) and value:
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
