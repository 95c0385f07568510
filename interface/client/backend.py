"""What the CLI's commands need from Testigo, whether it runs in this process or on a server."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from decimal import Decimal
from typing import Any, Protocol

from application.runs.ci.request import FileRun
from domain.common.errors import Invalid
from interface.views.comparisons import RunComparison
from interface.views.gates import GateReport
from interface.views.run_shapes import RunSummary, TestRun


class Backend(Protocol):
    def find(self, reference: str) -> RunSummary:
        """Finds a run by its id or number."""

    def start(self, asked: FileRun) -> RunSummary: ...

    def wait(self, run: RunSummary, report: Callable[[int], None]) -> None:
        """Waits until the run has ended. `report` is called with the number of attempts that are done."""

    def wait_for_evaluation(self, run: RunSummary) -> None:
        """Waits until the run's evaluation has ended, if it has one."""

    def cancel(self, run: RunSummary) -> None: ...

    def read(self, id: str) -> TestRun: ...

    def gate(self, id: str, baseline: str | None, min_pass_rate: Decimal | None) -> GateReport: ...

    def compare(self, base_id: str, head_id: str) -> RunComparison: ...

    def export(self, id: str, format: str) -> bytes: ...

    def add_cases(self, cases: Sequence[Mapping[str, Any]]) -> tuple[Sequence[str], Mapping[int, str]]:
        """Imports one batch. Returns the new ids, and the reason for each refused case by its index."""


def server_url() -> str | None:
    return os.environ.get("TESTIGO_URL", "").strip().rstrip("/") or None


def open_backend(project_id: str | None, sandbox_at: tuple[str, int] | None = None) -> AbstractContextManager[Backend]:
    """`sandbox_at` is where a run in this process serves its sandboxes, if it needs any."""
    if url := server_url():
        from interface.client.remote import open_remote

        if project_id:
            raise Invalid("--project", "With TESTIGO_URL, the project is the API key's.")
        return open_remote(url, os.environ.get("TESTIGO_API_KEY", "").strip())
    from interface.client.local import open_local

    return open_local(project_id, sandbox_at)
