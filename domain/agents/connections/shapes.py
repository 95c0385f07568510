"""The kinds of value that settings have, as shapes for the field reader."""

import math
from decimal import Decimal, InvalidOperation
from typing import Annotated, Any

from domain.agents.connections.templates import leaves
from domain.common.fields import not_blank
from domain.common.json_paths import parse_path


def json_only(value: Any) -> Any:
    """A YAML file can also hold dates and the like, which cannot be sent."""
    for _, leaf in leaves(value):
        if not (leaf is None or isinstance(leaf, str | int) or (isinstance(leaf, float) and math.isfinite(leaf))):
            raise ValueError("holds a value that JSON does not have, such as a date. Put it in quotes")
    return value


def one_line(text: str) -> str:
    """A value for a header, without the white space that pasting leaves around it."""
    if not text.strip().isprintable():
        raise ValueError("cannot hold line breaks or other control characters")
    return text.strip()


def as_amount(value: Any, most: int) -> Decimal | None:
    """A number, or a string with one, from 0 to `most`, to at most 18 decimal places. None for anything else."""
    if type(value) not in (int, float, str):
        return None
    try:
        amount = Decimal(str(value))
        if not 0 <= amount <= most:
            return None
        return abs(round(amount, 18) if int(amount.as_tuple().exponent) < -18 else amount)
    except InvalidOperation:
        return None


NotBlank = Annotated[str, not_blank]
JsonValue = Annotated[Any, json_only]
PathInJson = Annotated[str, str.strip, parse_path]
