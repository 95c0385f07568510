"""The formats that the audit log can be exported in."""

from interface.reports.audit_pdf import audit_pdf
from interface.reports.audit_rows import audit_csv, audit_jsonl
from interface.reports.bundle import bundle_lines
from interface.reports.formats import Format
from interface.reports.ocsf import ocsf_lines

_JSON_LINES = "application/x-ndjson"

AUDIT_FORMATS = {
    "jsonl": Format(_JSON_LINES, "jsonl", audit_jsonl),
    "csv": Format("text/csv", "csv", audit_csv),
    "ocsf": Format(_JSON_LINES, "ocsf.jsonl", ocsf_lines),
    "pdf": Format("application/pdf", "pdf", audit_pdf),
    "bundle": Format(_JSON_LINES, "bundle.jsonl", bundle_lines),
}
