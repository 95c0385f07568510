"""Reading one object of settings. A refusal names the place as the API does, and never quotes a value."""

import math
from collections.abc import Collection
from decimal import Decimal, InvalidOperation
from typing import Any

from domain.agents.connections.config import Place
from domain.agents.connections.templates import leaves
from domain.common.errors import Invalid, did_you_mean
from domain.common.json_paths import JsonPath, parse_path


def field_name(place: Place) -> str:
    """`("message_config", "body", 0)` is `messageConfig.body[0]`."""
    first, *words = str(place[0]).split("_")
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in place[1:])
    return first + "".join(word.title() for word in words) + "".join(steps)


class Fields:
    """A setting that is null counts as left out."""

    def __init__(self, name: str, values: Any) -> None:
        if values is not None and not isinstance(values, dict):
            raise Invalid(name, "must be an object.")
        self.name = name
        self.values: dict[str, Any] = {key: value for key, value in (values or {}).items() if value is not None}
        if not all(isinstance(key, str) for key in self.values):
            raise Invalid(name, "must have only strings as keys.")

    def only(self, known: Collection[str]) -> "Fields":
        for key in self.values:
            if key not in known:
                raise self.invalid(key, "is not a setting." + (did_you_mean(key, known) or _listing(known)))
        return self

    def invalid(self, key: str, problem: str) -> Invalid:
        return Invalid(f"{self.name}.{key}", problem)

    def child(self, key: str) -> "Fields":
        return Fields(f"{self.name}.{key}", self.values.get(key))

    def text(self, key: str, default: str | None = None) -> str:
        """Without a default it is required, and cannot be blank."""
        value = self.values.get(key, default)
        if value is not None and not isinstance(value, str):
            raise self.invalid(key, "must be a string.")
        if value is None or (default is None and not value.strip()):
            raise self.invalid(key, "is required.")
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        """Upper and lower case are the same."""
        value = self.text(key, default)
        for choice in choices:
            if choice.lower() == value.lower():
                return choice
        raise self.invalid(key, f"must be one of {', '.join(choices)}.{did_you_mean(value, choices)}")

    def whole(self, key: str, default: int, least: int, most: int) -> int:
        value = self.values.get(key, default)
        if type(value) is not int or not least <= value <= most:
            raise self.invalid(key, f"must be a whole number from {least:,} to {most:,}.")
        return value

    def flag(self, key: str, default: bool) -> bool:
        value = self.values.get(key, default)
        if not isinstance(value, bool):
            raise self.invalid(key, "must be true or false.")
        return value

    def amount(self, key: str, most: int) -> Decimal | None:
        amount = as_amount(self.values.get(key), most)
        if amount is None and key in self.values:
            raise self.invalid(key, f"must be a number from 0 to {most:,}, with a point for decimals.")
        return amount

    def path(self, key: str, default: str | None = None) -> JsonPath:
        try:
            return parse_path(self.text(key, default).strip())
        except ValueError as error:
            raise self.invalid(key, f"{error}.") from None

    def data(self, key: str) -> Any:
        """Any JSON value. A YAML file can also hold dates and the like, which cannot be sent."""
        value = self.values.get(key)
        for _, leaf in leaves(value):
            if not (leaf is None or isinstance(leaf, str | int) or (isinstance(leaf, float) and math.isfinite(leaf))):
                raise self.invalid(key, "holds a value that JSON does not have, such as a date. Put it in quotes.")
        return value


def as_amount(value: Any, most: int) -> Decimal | None:
    """A number, or a string with one, from 0 to `most`, to at most 18 decimal places."""
    if type(value) not in (int, float, str):
        return None
    try:
        amount = Decimal(str(value))
        if not 0 <= amount <= most:
            return None
        return abs(round(amount, 18) if int(amount.as_tuple().exponent) < -18 else amount)
    except InvalidOperation:
        return None


def _listing(known: Collection[str]) -> str:
    return f" The settings are {', '.join(known)}."
