"""Reads the fields of one entry of a scenario's `account:` section, and names the place of whatever is wrong."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from domain.common.errors import Invalid, did_you_mean
from domain.sandboxes.times import relative_time

_SURROGATE = re.compile("[\ud800-\udfff]")


def mapping(value: object, place: str, known: Collection[str] | None = None, noun: str = "field") -> dict[str, Any]:
    """Null counts as empty, as YAML gives it for a heading with nothing below."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise Invalid(place, "Must be a mapping.")
    for key in value:
        if not isinstance(key, str) or not key or _SURROGATE.search(key):
            raise Invalid(place, f"Every name must be text, and {key!r} is not. Put it in quotes.")
        if known is not None and key not in known:
            hint = did_you_mean(key, known) or f" Known: {', '.join(known)}."
            raise Invalid(f"{place}.{key}", f"Unknown {noun}.{hint}")
    return dict(value)


class Entry:
    """A field that is null counts as left out. One without a default is required."""

    def __init__(self, value: object, place: str, known: str, now: int) -> None:
        self.place = place
        self._now = now
        self._fields = {k: v for k, v in mapping(value, place, known.split()).items() if v is not None}

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def invalid(self, name: str, problem: str) -> Invalid:
        return Invalid(f"{self.place}.{name}", problem)

    def value(self, name: str, default: object = None) -> Any:
        if name not in self and default is None:
            raise self.invalid(name, "Is required.")
        return self._fields.get(name, default)

    def text(self, name: str, default: str | None = None) -> str:
        return _text(self.value(name, default), f"{self.place}.{name}")

    def optional_text(self, name: str) -> str | None:
        return self.text(name) if name in self else None

    def integer(self, name: str, least: int, most: int, default: int | None = None) -> int:
        value = self.value(name, default)
        if type(value) is not int or not least <= value <= most:
            raise self.invalid(name, f"Must be a whole number from {least} to {most}.")
        return value

    def flag(self, name: str, default: bool) -> bool:
        value = self.value(name, default)
        if not isinstance(value, bool):
            raise self.invalid(name, "Must be true or false.")
        return value

    def choice(self, name: str, options: Collection[str], default: str | None = None) -> str:
        value = self.text(name, default)
        if value not in options:
            raise self.invalid(name, f"Must be one of {', '.join(options)}.{did_you_mean(value, options)}")
        return value

    def currency(self, default: str = "eur") -> str:
        value = self.text("currency", default)
        if not re.fullmatch("[A-Za-z]{3}", value):
            raise self.invalid("currency", "Must be a three-letter code, such as 'eur'.")
        return value.lower()

    def time(self, name: str) -> int:
        return relative_time(self.value(name), self._now, f"{self.place}.{name}")

    def past(self, name: str, default: int) -> int:
        time = self.time(name) if name in self else default
        if time > self._now:
            raise self.invalid(name, "Must not be in the future.")
        return time

    def future(self, name: str) -> int | None:
        if name not in self:
            return None
        if self.time(name) <= self._now:
            raise self.invalid(name, "Must be in the future.")
        return self.time(name)

    def metadata(self) -> dict[str, str]:
        place = f"{self.place}.metadata"
        return {
            key: _text(value, f"{place}.{key}") for key, value in mapping(self.value("metadata", {}), place).items()
        }

    def within(self, name: str, value: object, known: str) -> "Entry":
        return Entry(value, f"{self.place}.{name}", known, self._now)


def _text(value: object, place: str) -> str:
    if not isinstance(value, str) or _SURROGATE.search(value):
        raise Invalid(place, "Must be text. Put it in quotes.")
    return value
