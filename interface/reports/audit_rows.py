"""The audit log's rows as JSON Lines and as CSV."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from application.audit.exporting import ExportedEvents
from domain.common.clock import iso
from interface.reports.spreadsheet import csv_lines
from interface.views.audit import audit_event
from interface.views.base import fields_of

_COLUMNS = (
    *("position", "occurred_at", "actor", "action", "resource_type", "resource_id", "subject_id", "project_id"),
    *("request_id", "summary", "details", "export_filter", "export_count", "checkpoint", "failure"),
)
"""A new column goes last, since a program may read them by their place."""


def statement(events: ExportedEvents) -> dict[str, Any]:
    """The header of an export: what it holds, and what can verify it."""
    return {
        "filter": events.filter,
        "count": events.count,
        "checkpoint": events.checkpoint,
        "verifier_key": events.verifier_key,
        "exported_at": iso(events.exported_at),
    }


def json_line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def audit_jsonl(events: ExportedEvents) -> Iterator[bytes]:
    yield json_line({"export": statement(events)})
    for entry in events.entries():
        yield json_line(audit_event(entry))


def audit_csv(events: ExportedEvents) -> Iterator[bytes]:
    """With no event to list, one row still states the filter, the count and the checkpoint."""
    stated = {"export_filter": events.filter, "export_count": events.count, "checkpoint": events.checkpoint}
    rows = (fields_of(audit_event(entry)) | stated for entry in events.entries())
    return csv_lines(_COLUMNS, (_cells(map(row.get, _COLUMNS)) for row in (rows if events.count else [stated])))


def _cells(values: Iterable[object]) -> list[object]:
    return [msgspec.json.encode(each).decode() if isinstance(each, dict) else each for each in values]
