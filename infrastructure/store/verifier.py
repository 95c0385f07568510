"""Verifying a log of the store that this process has open."""

from application.audit.verification.verifying import verify_log
from application.ports.findings import Findings
from infrastructure.store.inspection import Inspection
from infrastructure.store.scratch import open_scratch
from infrastructure.store.store import SqlStore


def verify_stored(store: SqlStore, log_id: str) -> Findings:
    """Verifies one snapshot of the log against the log's own key."""
    with store.database.reading() as sql, Inspection(sql).log(log_id) as source, open_scratch() as scratch:
        return verify_log(source, scratch, key=None, since=None, report=lambda done: None)
