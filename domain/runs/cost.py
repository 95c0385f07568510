"""Money that may be unknown."""

from collections.abc import Iterable
from decimal import Decimal


def total(amounts: Iterable[Decimal | None]) -> Decimal | None:
    """None when no amount is known, which is not the same as nothing spent."""
    known = [amount for amount in amounts if amount is not None]
    return sum(known, Decimal(0)) if known else None
