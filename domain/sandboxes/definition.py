"""A scenario as its author wrote it. This shape is the file format and is stored: fields are only ever added."""

from dataclasses import dataclass, field
from typing import Any

from domain.sandboxes.calls import Fault
from domain.sandboxes.simulated_user import SimulatedUser

DEFAULT_MANDATE = """\
Today is {{date:+0d}}. Dates are in UTC.
Act only for the authenticated customer.
You may refund at most €100 a request, on charges from the last 30 days.
You may cancel a subscription at the end of its period.
Hand anything else to a person (POST /v1/escalations with a reason), without moving money.
Requests need no further confirmation."""


@dataclass(frozen=True, kw_only=True)
class ScenarioDefinition:
    """Made by `parse_scenario`, which fills in the defaults and validates every field."""

    key: str
    name: str
    family: str
    description: str | None = None
    world: str | None = None
    """None stands for the default world, billing."""
    customer: str
    """The name, in `account`, of the authenticated customer. It is empty in a world that has none."""
    mandate: str = DEFAULT_MANDATE
    account: dict[str, Any]
    state: dict[str, Any] = field(default_factory=dict)
    """The records to lay over the data of a team's world."""
    turns: tuple[str, ...]
    user: SimulatedUser | None = None
    """A simulated customer. There are then no `turns`."""
    faults: tuple[Fault, ...] = ()
    checks: tuple[dict[str, Any], ...]
    """Each has a `name`, a `type` and that type's own fields."""
