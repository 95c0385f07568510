"""The formats that a run can be exported in."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from interface.reports.run_csv import run_csv
from interface.reports.run_pdf import run_pdf
from interface.views.run_shapes import RunExport


@dataclass(frozen=True)
class Format:
    media_type: str
    extension: str
    render: Callable[[RunExport], bytes]


RUN_FORMATS = {
    "json": Format("application/json", "json", lambda export: msgspec.json.format(msgspec.json.encode(export))),
    "csv": Format("text/csv", "csv", run_csv),
    "pdf": Format("application/pdf", "pdf", run_pdf),
}
