"""The formats that the audit log can be exported in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from application.audit.exporting import ExportedEvents
from interface.reports.audit_pdf import audit_pdf
from interface.reports.audit_rows import audit_csv, audit_jsonl
from interface.reports.bundle import bundle_lines
from interface.reports.ocsf import ocsf_lines


@dataclass(frozen=True)
class AuditFormat:
    media_type: str
    extension: str
    render: Callable[[ExportedEvents], Iterator[bytes]]


_JSON_LINES = "application/x-ndjson"

AUDIT_FORMATS = {
    "jsonl": AuditFormat(_JSON_LINES, "jsonl", audit_jsonl),
    "csv": AuditFormat("text/csv", "csv", audit_csv),
    "ocsf": AuditFormat(_JSON_LINES, "ocsf.jsonl", ocsf_lines),
    "pdf": AuditFormat("application/pdf", "pdf", audit_pdf),
    "bundle": AuditFormat(_JSON_LINES, "bundle.jsonl", bundle_lines),
}
