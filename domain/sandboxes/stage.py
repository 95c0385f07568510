"""A scenario as it was set up for one try. This shape is stored: fields are only ever added."""

from dataclasses import dataclass, field

from domain.sandboxes.calls import Fault, Record
from domain.sandboxes.simulated_user import SimulatedUser
from domain.sandboxes.state import Change


@dataclass(frozen=True)
class Stage:
    now: int
    """The Unix time that the scenario's relative times were counted from."""
    account: dict[str, Record]
    """The records that the sandbox starts with, by id."""
    ids: dict[str, str]
    """The random id that each record's name in the scenario stands for."""
    customer_id: str
    """The authenticated customer. It is empty in a world that has none."""
    mandate: str
    messages: tuple[str, ...]
    """The customer's turns, with ids and dates filled in.

    For a simulated customer, all that it might say, until a sandbox has what it did say.
    """
    faults: tuple[Fault, ...]
    world: str | None = None
    """None stands for the default world, billing."""
    state: dict[str, dict[str, Record | None]] = field(default_factory=dict)
    """The records that the scenario lays over the data of a team's world. None removes one."""
    solutions: dict[str, tuple[tuple[Change, ...], ...]] = field(default_factory=dict)
    """For each `solution` check, the changes that each of its solutions made when it was played on this stage."""
    problem: str | None = None
    """Why the scenario could not be set up. The agent is then not called."""
    user: SimulatedUser | None = None
    """The simulated customer, with ids and dates filled in."""
