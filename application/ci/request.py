"""What a CI file asks for, once it has been read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.connections.config import ConnectionConfig, Protocol
from domain.runs.run import DEFAULT_CONCURRENCY


@dataclass(frozen=True, kw_only=True)
class FileRun:
    file: str
    """The name that the file is known by from run to run."""
    protocol: Protocol
    config: ConnectionConfig = field(repr=False)
    cases: Sequence[Mapping[str, Any]] = ()
    """Each as `domain.cases.drafting.draft` takes it, with a `design`."""
    all_scenarios: bool = False
    scenario_keys: Sequence[str] = ()
    scenarios: Sequence[Mapping[str, Any]] = ()
    """The file's own, as documents."""
    repeats: int = 1
    concurrency: int = DEFAULT_CONCURRENCY
    label: str | None = None
    evaluate: bool = False
    only_failed: str | None = None
    """A run. Only the cases that did not pass there are run."""
