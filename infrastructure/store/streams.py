"""Reading events."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection, Select, bindparam, func, select

from application.ports.store import EventQuery
from domain.aggregates import Aggregate, Ref, replay
from domain.events import Event
from domain.log.records import Record
from infrastructure.store.tables import events, payloads

T = TypeVar("T")

BATCH = 500

_RECORDS = select(events.c.envelope, payloads.c.body, events.c.log_id).select_from(
    events.outerjoin(payloads, (payloads.c.log_id == events.c.log_id) & (payloads.c.position == events.c.position))
)
# This leaves the log to Python: SQLite would otherwise walk the log's whole primary key.
_STREAMS = _RECORDS.where(events.c.stream.in_(bindparam("ids", expanding=True)))
_STREAMS = _STREAMS.order_by(events.c.stream, events.c.version)
_VERSION = select(func.max(events.c.version)).where(events.c.stream == bindparam("id"))


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def histories(sql: Connection, log_id: str, ids: Sequence[str]) -> dict[str, list[Event]]:
    found: dict[str, list[Event]] = defaultdict(list)
    for leaf, payload, log in sql.execute(_STREAMS, {"ids": [id for id in ids if id.isprintable()]}):
        if log == log_id:
            event = Record.read(leaf, payload).event
            found[event.originator_id].append(event)
    return found


def load_versions(sql: Connection, log_id: str, refs: Sequence[Ref]) -> Iterator[Aggregate | None]:
    for batch in batches(refs):
        found = histories(sql, log_id, [ref.id for ref in batch])
        yield from (replay(found[ref.id][: ref.version]) for ref in batch)


def version_of(sql: Connection, id: str) -> int:
    return sql.execute(_VERSION, {"id": id}).scalar() or 0


def records(sql: Connection, log_id: str, query: EventQuery) -> Iterator[Record]:
    statement, position = _filtered(log_id, query).order_by(events.c.position).limit(BATCH), 0
    while True:
        rows = sql.execute(statement.where(events.c.position > position)).all()
        page = [Record.read(row.envelope, row.body) for row in rows]
        yield from page
        if len(page) < BATCH:
            return
        position = page[-1].envelope.position


def _filtered(log_id: str, query: EventQuery) -> Select[*tuple[Any, ...]]:
    if query.subject is None:
        statement = _RECORDS.where(events.c.log_id == log_id)
    else:  # The concatenation keeps both planners off the log's indexes, and on the subject's.
        statement = _RECORDS.where(events.c.subject == query.subject, events.c.log_id + "" == log_id)
    if query.topics is not None:
        statement = statement.where(events.c.topic.in_(query.topics))
    return statement
