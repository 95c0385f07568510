"""The audit log's rows as JSON Lines and as CSV."""

from collections.abc import Iterable, Iterator

import msgspec

from application.audit.exporting import Extract
from domain.clock import iso
from interface.reports.spreadsheet import csv_lines
from interface.views.audit import AuditEvent, audit_event


def statement(extract: Extract) -> dict[str, object]:
    """What an export says of itself."""
    return {
        "filter": extract.filter,
        "count": extract.count,
        "checkpoint": extract.checkpoint,
        "verifier_key": extract.verifier_key,
        "exported_at": iso(extract.exported_at),
    }


def json_line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def audit_jsonl(extract: Extract) -> Iterator[bytes]:
    yield json_line({"export": statement(extract)})
    for entry in extract.entries():
        yield json_line(audit_event(entry))


def audit_csv(extract: Extract) -> Iterator[bytes]:
    """With no event to list, one row still states the filter, the count and the checkpoint."""
    columns = AuditEvent.__struct_fields__
    stated = _cells([extract.filter, extract.count, extract.checkpoint])
    rows = (_cells(msgspec.structs.astuple(audit_event(entry))) for entry in extract.entries())
    return csv_lines(
        [*columns, "export_filter", "export_count", "checkpoint"],
        ([*row, *stated] for row in (rows if extract.count else [_cells([None] * len(columns))])),
    )


def _cells(values: Iterable[object]) -> list[object]:
    return [msgspec.json.encode(each).decode() if isinstance(each, dict) else each for each in values]
