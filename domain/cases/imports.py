"""A bulk import, stored so that a repeated request gets exactly the same answer."""

from dataclasses import dataclass
from datetime import timedelta

from domain.common.aggregates import Aggregate
from domain.common.events import Creation, private

MAX_ITEMS = 500
REPLAYED_FOR = timedelta(hours=24)


@dataclass(frozen=True)
class RowError:
    index: int
    code: str
    detail: str


class CasesImported(Creation):
    TOPIC = "import.completed"
    project_id: str
    created_ids: tuple[str, ...]
    refused: int
    errors: tuple[RowError, ...] = private(default=())


class CaseImport(Aggregate):
    TOPIC = "import"
    project_id: str
    created_ids: tuple[str, ...]
    refused: int
    errors: tuple[RowError, ...]
