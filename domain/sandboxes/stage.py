"""A scenario as it was set up for one try. This shape is stored: fields are only ever added."""

from dataclasses import dataclass

from domain.sandboxes.calls import BillingObject, Fault


@dataclass(frozen=True)
class Stage:
    now: int
    """The Unix time that the scenario's relative times were counted from."""
    account: dict[str, BillingObject]
    ids: dict[str, str]
    """The random id that each object's name in the scenario stands for."""
    customer_id: str
    mandate: str
    messages: tuple[str, ...]
    """The customer's turns, with ids and dates filled in."""
    faults: tuple[Fault, ...]
