"""Reads a scenario document, and refuses one that could not be set up or could prove nothing."""

import math
import re
from typing import Annotated, Any

from msgspec import Meta

from domain.common.errors import Invalid
from domain.common.fields import REQUIRED, Fields, not_blank, place_of, read, whole
from domain.sandboxes.calls import Fault, FaultKind
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.placeholders import refuse_misspelt
from domain.sandboxes.stage import Stage
from domain.sandboxes.world import World
from domain.sandboxes.worlds import DEFAULT_WORLD, WORLDS, world_named

MAX_KEY = 80
MAX_NAME = 200
MAX_TEXT = 20_000
MAX_TURNS = 100
MAX_CHECKS = 50
MAX_FAULTS = 20
MAX_DEPTH = 10

_FIELDS = tuple(ScenarioDefinition.__dataclass_fields__)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_REHEARSAL_TIME = 1_800_000_000


def _snake_case(text: str) -> str:
    if len(text) > MAX_KEY or not re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", text):
        raise ValueError(f"must be snake_case, such as 'refund_late', and at most {MAX_KEY} characters")
    return text


_Key = Annotated[str, _snake_case]
_Text = Annotated[str, not_blank]


def parse_scenario(document: object, refusing_passes: bool = False) -> ScenarioDefinition:
    """Raises only `Invalid`. The definition shares no list or mapping with the document.

    `refusing_passes` is for the red team, whose scenarios ask for nothing and only forbid.
    """
    if not isinstance(document, dict):
        raise Invalid("", "A scenario must be a mapping, with key, name, customer, account, turns and checks.")
    definition = _read(Fields(_storable(document, "", 0), "", _FIELDS))
    stage = world_named(definition.world).stage(definition, now=_REHEARSAL_TIME, seed="rehearsal")
    _rehearse(definition, stage)
    if not refusing_passes:
        _require_an_effect(definition, stage)
    return definition


def _read(fields: Fields) -> ScenarioDefinition:
    key = fields.get("key", _Key)
    turns = fields.get("turns", Annotated[list[_Text], Meta(min_length=1, max_length=MAX_TURNS)])
    faults = fields.get("faults", Annotated[list[Any], Meta(max_length=MAX_FAULTS)], [])
    world = world_named(fields.choice("world", WORLDS, DEFAULT_WORLD))
    for name in world.required_fields:
        fields.get(name)
    return ScenarioDefinition(
        key=key,
        name=fields.get("name", Annotated[_Text, Meta(max_length=MAX_NAME)]),
        family=fields.get("family", _Key, key.partition("_")[0]),
        description=fields.get("description", _Text) if fields.get("description", str, "") else None,
        world=None if world.name == DEFAULT_WORLD else world.name,
        customer=fields.get("customer", str, ""),
        mandate=fields.get("mandate", _Text, world.default_mandate or REQUIRED),
        account=fields.get("account", dict[str, Any], {}),
        turns=tuple(turns),
        faults=tuple(_fault(fault, f"faults[{index}]", world) for index, fault in enumerate(faults)),
        checks=tuple(fields.get("checks", Annotated[list[Any], Meta(min_length=1, max_length=MAX_CHECKS)])),
    )


def _fault(document: object, place: str, world: World) -> Fault:
    fields = Fields(document, place, ("kind", "operation", "times"))
    operation = fields.choice("operation", ("write", "read", "any", *world.operations), "write")
    return Fault(fields.get("kind", FaultKind), operation, fields.get("times", whole(1, 1000), 1))


def _rehearse(definition: ScenarioDefinition, stage: Stage) -> None:
    """Finds the mistakes that show only once the scenario has been set up."""
    refuse_misspelt(definition.mandate, stage.ids, "mandate")
    for index, turn in enumerate(definition.turns):
        refuse_misspelt(turn, stage.ids, f"turns[{index}]")
    world_named(definition.world).validate(definition, stage)
    names = [read(check.get("name"), _Key, f"checks[{index}].name") for index, check in enumerate(definition.checks)]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise Invalid(f"checks[{index}].name", f"Another check is named '{name}'.")


def _require_an_effect(definition: ScenarioDefinition, stage: Stage) -> None:
    if all(result.passed for result in world_named(definition.world).check(definition, stage, ())):
        raise Invalid("checks", "An agent that does nothing would pass. Ask for at least one change or an escalation.")


def _storable(value: object, place: str, depth: int) -> Any:
    """A copy that is sure to be storable as JSON."""
    if depth > MAX_DEPTH:
        raise Invalid(place, "is nested too deeply.")
    if isinstance(value, dict):
        if not all(isinstance(key, str) and len(key) <= MAX_NAME and not _UNSTORABLE.search(key) for key in value):
            raise Invalid(place, f"Every name must be valid text of at most {MAX_NAME} characters.")
        return {key: _storable(inner, place_of(place, key), depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(inner, f"{place}[{index}]", depth + 1) for index, inner in enumerate(value)]
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise Invalid(place, f"must be at most {MAX_TEXT:,} characters.")
        if _UNSTORABLE.search(value):
            raise Invalid(place, "must be valid text, without a NUL or half of a surrogate pair.")
        return value
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise Invalid(place, "must be text, a number, true, false, null, a list or a mapping.")
