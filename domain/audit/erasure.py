"""An erasure is the event that explains why some earlier payloads are gone."""

from collections.abc import Iterable
from enum import StrEnum

from domain.common.aggregates import Aggregate
from domain.common.events import ERASED, Creation, private, shared_fields


class Erasable(StrEnum):
    RUN = "run"
    CASE = "case"
    USER = "user"
    WORLD = "world"
    POLICY = "policy"
    CONVERSATION = "conversation"
    CONVERSATION_IMPORT = "conversation_import"


@shared_fields
class _ErasureFields:
    project_id: str | None
    subject_type: Erasable
    subject_id: str
    positions: tuple[tuple[int, int], ...]
    """Inclusive ranges of the earlier events of this log whose payloads were erased."""
    payloads: int
    """The number of payloads that were erased."""
    reason: str = private(default=ERASED)


class ErasurePerformed(_ErasureFields, Creation):
    TOPIC = "erasure.performed"


class Erasure(_ErasureFields, Aggregate):
    TOPIC = "erasure"


def ranges_of(positions: Iterable[int]) -> tuple[tuple[int, int], ...]:
    ranges: list[tuple[int, int]] = []
    for position in sorted(positions):
        if ranges and ranges[-1][1] == position - 1:
            ranges[-1] = ranges[-1][0], position
        else:
            ranges.append((position, position))
    return tuple(ranges)
