"""The formats that a run can be exported in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from interface.reports.run_csv import run_csv
from interface.reports.run_junit import run_junit
from interface.views.run_shapes import RunExport

Source = TypeVar("Source")
Content = TypeVar("Content")


@dataclass(frozen=True)
class Format(Generic[Source, Content]):
    media_type: str
    extension: str
    render: Callable[[Source], Content]


def _run_pdf(export: RunExport) -> bytes:
    """Its templates and fonts are slow to import, and most runs need no PDF."""
    from interface.reports.run_pdf import run_pdf

    return run_pdf(export)


RUN_FORMATS: dict[str, Format[RunExport, bytes]] = {
    "json": Format("application/json", "json", lambda export: msgspec.json.format(msgspec.json.encode(export))),
    "csv": Format("text/csv", "csv", run_csv),
    "pdf": Format("application/pdf", "pdf", _run_pdf),
    "junit": Format("application/xml", "xml", run_junit),
}
