"""Times in a scenario, which are written relative to the start of its attempt."""

import re
from datetime import UTC, datetime

from domain.common.errors import Invalid
from domain.common.fields import Fields, place_of

DAY = 86_400
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}
_FURTHEST = 3650 * DAY


def relative_time(text: object, now: int, field: str) -> int:
    """The Unix time that `now`, `-2d`, `+36h` or `-15m` stands for."""
    if text == "now":
        return now
    match = re.fullmatch(r"([+-][0-9]{1,12})([smhdw])", text) if isinstance(text, str) else None
    if not match:
        raise Invalid(field, "must be 'now' or a signed time in s, m, h, d or w, such as '-2d' or '+36h'.")
    offset = int(match[1]) * _UNITS[match[2]]
    if abs(offset) > _FURTHEST:
        raise Invalid(field, "must be within 3650 days of now.")
    return now + offset


def future_time(fields: Fields, key: str, now: int) -> int | None:
    """None if the field is left out."""
    time = relative_time(fields.get(key), now, place_of(fields.place, key)) if key in fields else None
    if time is not None and time <= now:
        raise fields.invalid(key, "must be in the future.")
    return time


def day(time: int) -> str:
    return datetime.fromtimestamp(time, UTC).date().isoformat()
