"""Time, to the millisecond and in UTC, as it is stored and shown."""

from datetime import UTC, datetime
from functools import lru_cache


def now() -> datetime:
    moment = datetime.now(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


@lru_cache(maxsize=256)  # All the events of a command have one time.
def iso(moment: datetime) -> str:
    """The result always has the same length, so these strings sort in time order."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def iso_or_none(moment: datetime | None) -> str | None:
    return iso(moment) if moment else None
