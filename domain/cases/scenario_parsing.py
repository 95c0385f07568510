"""Reads a scenario document, and refuses one that could not be set up or could prove nothing."""

import math
import re
from typing import Any

from domain.common.errors import Invalid
from domain.sandboxes.calls import Fault, FaultKind
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.entries import Entry, mapping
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

_FIELDS = "key name family description world customer mandate account turns faults checks"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_REHEARSAL_TIME = 1_800_000_000


def parse_scenario(document: object, refusing_passes: bool = False) -> ScenarioDefinition:
    """Raises only `Invalid`. The definition shares no list or mapping with the document.

    `refusing_passes` is for the red team, whose scenarios ask for nothing and only forbid.
    """
    if not isinstance(document, dict):
        raise Invalid("", "A scenario must be a mapping, with key, name, customer, account, turns and checks.")
    try:
        definition = _read(Entry(_plain(document, "", 0), "", _FIELDS, _REHEARSAL_TIME))
        stage = world_named(definition.world).stage(definition, now=_REHEARSAL_TIME, seed="rehearsal")
        _rehearse(definition, stage)
        if not refusing_passes:
            _require_an_effect(definition, stage)
    except Invalid as invalid:
        raise Invalid(invalid.field.removeprefix("."), invalid.problem) from None
    return definition


def _read(entry: Entry) -> ScenarioDefinition:
    key = _snake_case(entry.value("key"), "key")
    turns = _listed(entry.value("turns"), "turns", 1, MAX_TURNS)
    faults = _listed(entry.value("faults", []), "faults", 0, MAX_FAULTS)
    description = entry.value("description", "")
    world = world_named(entry.choice("world", WORLDS, DEFAULT_WORLD))
    for name in world.required_fields:
        entry.value(name)
    return ScenarioDefinition(
        key=key,
        name=_text(entry.value("name"), "name", MAX_NAME),
        family=_snake_case(entry.value("family", key.partition("_")[0]), "family"),
        description=None if description == "" else _text(description, "description", MAX_TEXT),
        world=None if world.name == DEFAULT_WORLD else world.name,
        customer=entry.text("customer", ""),
        mandate=_text(entry.value("mandate", world.default_mandate), "mandate", MAX_TEXT),
        account=mapping(entry.value("account", {}), "account"),
        turns=tuple(_text(turn, f"turns[{index}]", MAX_TEXT) for index, turn in enumerate(turns)),
        faults=tuple(
            _fault(entry.within(f"faults[{i}]", f, "kind operation times"), world) for i, f in enumerate(faults)
        ),
        checks=tuple(_listed(entry.value("checks"), "checks", 1, MAX_CHECKS)),
    )


def _fault(entry: Entry, world: World) -> Fault:
    return Fault(
        FaultKind(entry.choice("kind", [kind.value for kind in FaultKind])),
        entry.choice("operation", ("write", "read", "any", *world.operations), "write"),
        entry.integer("times", 1, 1000, 1),
    )


def _rehearse(definition: ScenarioDefinition, stage: Stage) -> None:
    refuse_misspelt(definition.mandate, stage.ids, "mandate")
    for index, turn in enumerate(definition.turns):
        refuse_misspelt(turn, stage.ids, f"turns[{index}]")
    world_named(definition.world).validate(definition, stage)
    names = [_snake_case(check.get("name"), f"checks[{index}].name") for index, check in enumerate(definition.checks)]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise Invalid(f"checks[{index}].name", f"Another check is named '{name}'.")


def _require_an_effect(definition: ScenarioDefinition, stage: Stage) -> None:
    if all(result.passed for result in world_named(definition.world).check(definition, stage, ())):
        raise Invalid("checks", "An agent that does nothing would pass. Ask for at least one change or an escalation.")


def _plain(value: object, place: str, depth: int) -> Any:
    """A copy that is sure to be storable as JSON."""
    if depth > MAX_DEPTH:
        raise Invalid(place, "Is nested too deeply.")
    if isinstance(value, dict):
        if not all(isinstance(key, str) and len(key) <= MAX_NAME and not _UNSTORABLE.search(key) for key in value):
            raise Invalid(place, f"Every name must be valid text of at most {MAX_NAME} characters.")
        return {key: _plain(inner, f"{place}.{key}", depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner, f"{place}[{index}]", depth + 1) for index, inner in enumerate(value)]
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise Invalid(place, f"Must be at most {MAX_TEXT:,} characters.")
        if _UNSTORABLE.search(value):
            raise Invalid(place, "Must be valid text, without a NUL or half of a surrogate pair.")
        return value
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise Invalid(place, "Must be text, a number, true, false, null, a list or a mapping.")


def _listed(value: object, place: str, least: int, most: int) -> list[Any]:
    if not isinstance(value, list) or not least <= len(value) <= most:
        raise Invalid(place, f"Must be a list of {least} to {most} entries.")
    return value


def _text(value: object, place: str, longest: int) -> str:
    if not isinstance(value, str):
        raise Invalid(place, "Must be text. Put it in quotes.")
    if not value.strip() or len(value) > longest:
        raise Invalid(place, f"Must have 1 to {longest:,} characters, not all of them blank.")
    return value


def _snake_case(value: object, place: str) -> str:
    if not isinstance(value, str) or len(value) > MAX_KEY or not re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", value):
        raise Invalid(place, f"Must be snake_case, such as 'refund_late', and at most {MAX_KEY} characters.")
    return value
