"""Reading events."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, bindparam, case, func, select

from application.ports.store import EventQuery
from domain.common.events import Event
from domain.log.records import Record
from domain.sandboxes.custom.stored import WorldDataStored
from infrastructure.store.tables import PAYLOAD_OF_EVENT, events, payloads

T = TypeVar("T")

BATCH = 500

_RECORDS = select(events.c.envelope, payloads.c.body, events.c.log_id, events.c.position).select_from(
    events.outerjoin(payloads, PAYLOAD_OF_EVENT)
)
_EMPTY_PAYLOAD = b'{"salt":"","data":{}}'
_IS_WORLD_DATA = (events.c.topic == WorldDataStored.TOPIC) & payloads.c.position.is_not(None)
SMALL_PAYLOAD = case((_IS_WORLD_DATA, _EMPTY_PAYLOAD), else_=payloads.c.body).label("body")
"""A batch of rows leaves out the data of worlds, which `whole_payload` then reads one at a time."""
_SCANNED = _RECORDS.with_only_columns(events.c.envelope, SMALL_PAYLOAD, events.c.position)
# The log id is checked in Python, because SQLite would otherwise scan the log's whole primary key.
_STREAMS = _RECORDS.where(events.c.stream.in_(bindparam("ids", expanding=True)))
_STREAMS = _STREAMS.order_by(events.c.stream, events.c.version)


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def histories(sql: Connection, log_id: str, ids: Sequence[str]) -> dict[str, list[Event]]:
    found: dict[str, list[Event]] = defaultdict(list)
    for leaf, payload, log, _ in sql.execute(_STREAMS, {"ids": [id for id in ids if id.isprintable()]}):
        if log == log_id:
            event = Record.read(leaf, payload).event
            found[event.originator_id].append(event)
    return found


def records(sql: Connection, log_id: str, query: EventQuery) -> Iterator[Record]:
    scans = [_scan(sql, conditions, query) for conditions in _scans(log_id, query)]
    rows = merge(*scans, key=lambda row: row.position, reverse=query.newest_first)
    for leaf, small, position in islice(rows, query.limit):
        yield Record.read(leaf, small if query.without_world_data else whole_payload(sql, log_id, position, small))


def whole_payload(sql: Connection, log_id: str, position: int, small: bytes | None) -> bytes | None:
    if small != _EMPTY_PAYLOAD:
        return small
    body: bytes | None = sql.scalar(
        select(payloads.c.body).where(payloads.c.log_id == log_id, payloads.c.position == position)
    )
    return body


def count(sql: Connection, log_id: str, query: EventQuery) -> int:
    counted = select(func.count()).where(events.c.position.between(query.first, query.last))
    return sum(sql.execute(counted.where(*conditions)).scalar_one() for conditions in _scans(log_id, query))


def _scan(sql: Connection, conditions: list[ColumnElement[bool]], query: EventQuery) -> Iterator[Row[*tuple[Any, ...]]]:
    size = min(query.limit or BATCH, BATCH)
    order = events.c.position.desc() if query.newest_first else events.c.position
    statement = _SCANNED.where(*conditions).order_by(order).limit(size)
    first, last = query.first, query.last
    while True:
        rows = sql.execute(statement.where(events.c.position.between(first, last))).all()
        yield from rows
        if len(rows) < size:
            return
        first, last = (first, rows[-1].position - 1) if query.newest_first else (rows[-1].position + 1, last)


def _scans(log_id: str, query: EventQuery) -> list[list[ColumnElement[bool]]]:
    """The conditions of each scan. A scan reads one index in log order, so a page costs the same in any log.

    The narrowest filter picks the index. Concatenating "" to the other columns keeps the planners off their indexes.
    """
    given = {
        "stream": query.stream,
        "request_id": query.request_id,
        "subject": query.subject,
        "actor": query.actor,
        "project": query.project_id,
        "log_id": log_id,
    }
    equal = {name: value for name, value in given.items() if value is not None}
    chosen = next(iter(equal))
    by_topic = query.topics is not None and (chosen in ("project", "log_id") or equal[chosen].startswith("system:"))
    indexed = {"log_id"} if by_topic else {chosen, "log_id"} if chosen == "actor" else {chosen}
    conditions = [
        (events.c[name] if name in indexed else events.c[name] + "") == value for name, value in equal.items()
    ]
    if query.topics is None:
        return [conditions]
    if by_topic:
        return [[*conditions, events.c.topic == topic] for topic in query.topics]
    return [[*conditions, (events.c.topic + "").in_(query.topics)]]
