"""A policy: a named list of checks that must hold of any conversation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from domain.cases.checks import parse_conversation_checks
from domain.cases.scenario_parsing import MAX_CHECKS, MAX_NAME, MAX_TURNS, Key, storable
from domain.checks.registry import Check
from domain.common.aggregates import Deletion, Listing, Resource, Restoration
from domain.common.errors import Conflict, Invalid
from domain.common.events import ERASED, Creation, Event, private
from domain.common.fields import Fields, not_blank, place_of, read

PREFIX = "policy "
MAX_POLICIES = 20
"""Of one run or schedule."""


@dataclass(frozen=True, kw_only=True)
class PolicyDefinition:
    """This shape is stored: fields are only ever added."""

    key: str
    name: str
    description: str | None = None
    checks: tuple[Check, ...]
    """Each has a `name` of its own."""


def parse_policy(document: object, place: str = "") -> PolicyDefinition:
    """Raises only `Invalid`."""
    if not isinstance(document, dict):
        raise Invalid(place, "A policy must be a mapping, with key, name and checks.")
    fields = Fields(storable(document, place, 0), place, ("key", "name", "description", "checks"))
    key, name = fields.get("key", Key), fields.get("name", Annotated[str, Meta(max_length=MAX_NAME), not_blank])
    written = fields.get("checks", Annotated[list[Any], Meta(min_length=1, max_length=MAX_CHECKS)])
    checks: dict[str, Check] = {}
    for index, check in enumerate(parse_conversation_checks(written, MAX_TURNS, place_of(place, "checks"))):
        unnamed, at = check["type"].replace("-", "_"), place_of(place, f"checks[{index}].name")
        called = read(check.get("name", f"{unnamed}_{index + 1}" if unnamed in checks else unnamed), Key, at)
        if called in checks:
            raise Invalid(at, f"Another check is named '{called}'.")
        checks[called] = {"name": called, **check}
    description = fields.get("description", str, "").strip() or None
    return PolicyDefinition(key=key, name=name, description=description, checks=tuple(checks.values()))


class PolicyCreated(Creation):
    TOPIC = "policy.created"
    project_id: str
    from_file: bool = False
    """True for the copy that is kept of a file's policy. It is not listed, and cannot be edited."""
    definition: PolicyDefinition | None = private(default=None)


class PolicyUpdated(Event):
    TOPIC = "policy.updated"
    definition: PolicyDefinition | None = private(default=None)


class PolicyDeleted(Deletion):
    TOPIC = "policy.deleted"


class PolicyRestored(Restoration):
    TOPIC = "policy.restored"


class Policy(Resource):
    TOPIC = "policy"
    NOUN = "policy"
    project_id: str
    definition: PolicyDefinition | None
    """None once it is erased."""
    from_file: bool = False
    active: bool = True

    @property
    def key(self) -> str | None:
        return self.definition.key if self.definition else None

    @property
    def name(self) -> str:
        return self.definition.name if self.definition else ERASED

    def usable(self) -> PolicyDefinition:
        if self.definition is None:
            raise Conflict(f"The policy {self.id} has been erased.")
        if not self.active:
            raise Conflict(f"The policy '{self.key}' has been deleted. Restore it, or choose another.")
        return self.definition

    def revise(self, definition: PolicyDefinition) -> None:
        if definition != self.usable():
            self.emit(PolicyUpdated, definition=definition)

    def set_active(self, active: bool) -> None:
        if active and self.definition is None:
            raise Conflict("An erased policy cannot be restored.")
        if active != self.active:
            self.emit(PolicyRestored if active else PolicyDeleted)

    def listing(self) -> Listing:
        status = "file" if self.from_file else "library"
        text = f"{self.key}\n{self.name}" if self.definition else ""
        return Listing(self.active and self.definition is not None, status, lookup=self.key, text=text)


def checks_of_policies(policies: Iterable[Policy]) -> list[Check]:
    """With names such as `policy ask_first: confirmed`, which say in every result where the check is from."""
    definitions = (policy.definition for policy in policies if policy.definition)
    return [check | {"name": prefix_of(each.key) + check["name"]} for each in definitions for check in each.checks]


def prefix_of(key: str) -> str:
    return f"{PREFIX}{key}: "
