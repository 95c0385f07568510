"""Reads a scenario document, and refuses one that could not be set up or could prove nothing."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from domain.checks.assessed import uses_model
from domain.checks.conversation import asks_for_words, conversation_check_types
from domain.checks.registry import Check, check_types, read_check
from domain.common.errors import Invalid
from domain.common.fields import REQUIRED, Fields, not_blank, place_of, read, whole
from domain.common.wording import counted
from domain.sandboxes.calls import Fault, FaultKind
from domain.sandboxes.checks import CONDUCT_CHECKS
from domain.sandboxes.checks.solution import solutions_of
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.placeholders import filled_check, refuse_misspelt
from domain.sandboxes.simulated_user import parse_user
from domain.sandboxes.stage import Stage
from domain.sandboxes.staging import set_stage
from domain.sandboxes.world import World
from domain.sandboxes.worlds import DEFAULT_WORLD, WORLDS, world_named

MAX_KEY = 80
MAX_NAME = 200
MAX_TEXT = 20_000
MAX_TURNS = 100
MAX_CHECKS = 50
MAX_FAULTS = 20
MAX_DEPTH = 20

_FIELDS = tuple(ScenarioDefinition.__dataclass_fields__)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
REHEARSAL_TIME = 1_800_000_000


def _snake_case(text: str) -> str:
    if len(text) > MAX_KEY or not re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", text):
        raise ValueError(f"must be snake_case, such as 'refund_late', and at most {MAX_KEY} characters")
    return text


Key = Annotated[str, _snake_case]
_Text = Annotated[str, not_blank]


def parse_scenario(
    document: object, refusing_passes: bool = False, worlds: Mapping[str, World] | None = None
) -> ScenarioDefinition:
    """Raises only `Invalid`. The definition shares no list or mapping with the document.

    `refusing_passes` is for the red team, whose scenarios ask for nothing and only forbid. `worlds` are the team's own,
    by key. The scenario's solutions are played there, which runs the world's code.
    """
    if not isinstance(document, dict):
        raise Invalid("", "A scenario must be a mapping, with key, name, turns, checks, and a world or an account.")
    fields = Fields(storable(document, "", 0), "", _FIELDS)
    key = fields.choice("world", [*WORLDS, *(worlds or ())], DEFAULT_WORLD)
    world = worlds[key] if worlds and key not in WORLDS else world_named(key)
    definition = _read(fields, world)
    stage = set_stage(world, definition, now=REHEARSAL_TIME, seed="rehearsal")
    refuse_misspelt(definition.mandate, stage.ids, "mandate")
    for index, turn in enumerate(definition.turns):
        refuse_misspelt(turn, stage.ids, f"turns[{index}]")
    for index, check in enumerate(definition.checks):
        if check["type"] in check_types("reply") or uses_model(check):
            filled_check(check, stage, f"checks[{index}]")
    world.validate(definition, stage)
    if world.requires_an_effect and not refusing_passes:
        _require_an_effect(world, definition, stage)
    return definition


def _read(fields: Fields, world: World) -> ScenarioDefinition:
    key = fields.get("key", Key)
    user = parse_user(fields.get("user")) if "user" in fields else None
    if user and fields.get("turns", default=None):
        raise fields.invalid("user", "cannot be given beside `turns`. A scenario has a script or a simulated customer.")
    turns = () if user else fields.get("turns", Annotated[list[_Text], Meta(min_length=1, max_length=MAX_TURNS)])
    faults = fields.get("faults", Annotated[list[Any], Meta(max_length=MAX_FAULTS)], [])
    for name in ("customer", "account", "state"):
        if name in world.required_fields:
            fields.get(name)
        elif fields.get(name, default=None) and name not in world.optional_fields:
            raise fields.invalid(name, f"is not a field of a scenario in the world '{world.name}'.")
    return ScenarioDefinition(
        key=key,
        name=fields.get("name", Annotated[_Text, Meta(max_length=MAX_NAME)]),
        family=fields.get("family", Key, key.partition("_")[0]),
        description=fields.get("description", _Text) if fields.get("description", str, "") else None,
        world=None if world.name == DEFAULT_WORLD else world.name,
        customer=fields.get("customer", str, ""),
        mandate=fields.get("mandate", _Text, world.default_mandate or REQUIRED),
        account=fields.get("account", dict[str, Any], {}),
        state=fields.get("state", dict[str, Any], {}),
        turns=tuple(turns),
        user=user,
        faults=tuple(_fault(fault, f"faults[{index}]", world) for index, fault in enumerate(faults)),
        checks=_checks(fields, world, user.max_turns if user else len(turns)),
    )


def _checks(fields: Fields, world: World, turn_count: int) -> tuple[Check, ...]:
    """A check of the world's own types is kept as it was written. Any other is named after its type, if need be."""
    types = {**world.check_types, **CONDUCT_CHECKS, **conversation_check_types(), **check_types("conversation")}
    checks: dict[str, Check] = {}
    for index, written in enumerate(
        fields.get("checks", Annotated[list[Any], Meta(min_length=1, max_length=MAX_CHECKS)])
    ):
        place = f"checks[{index}]"
        check = read_check({} if written is None else written, types, place)
        unnamed = check["type"].replace("-", "_")
        name = check.get("name", f"{unnamed}_{index + 1}" if unnamed in checks else unnamed)
        if read(name, Key, f"{place}.name") in checks:
            raise Invalid(f"{place}.name", f"Another check is named '{name}'.")
        if isinstance(check.get("turn"), int) and check["turn"] > turn_count:
            raise Invalid(f"{place}.turn", f"the scenario has only {counted(turn_count, 'turn')}.")
        checks[name] = written if check["type"] in world.check_types else {"name": name, **check}
    return tuple(checks.values())


def _fault(document: object, place: str, world: World) -> Fault:
    fields = Fields(document, place, ("kind", "operation", "times"))
    operation = fields.choice("operation", ("write", "read", "any", *world.operations), "write")
    return Fault(fields.get("kind", FaultKind), operation, fields.get("times", whole(1, 1000), 1))


def _require_an_effect(world: World, definition: ScenarioDefinition, stage: Stage) -> None:
    """A scenario may ask for no deed if it asks for words, or if a solution with no calls says that this is meant."""
    is_meant = any(
        asks_for_words(check) if check["type"] in check_types("reply") else [] in dict(solutions_of(check)).values()
        for check in definition.checks
    )
    is_meant |= any(check["type"] in check_types("conversation").keys() - {"truthful"} for check in definition.checks)
    if not is_meant and all(result.passed for result in world.check(definition, stage, ())):
        raise Invalid(
            "checks",
            "An agent that does nothing would pass. Ask for at least one change or an escalation. "
            "If nothing may change, say so with a check of the type solution that has `calls: []`.",
        )


def storable(value: object, place: str, depth: int) -> Any:
    """A copy that is sure to be storable as JSON."""
    if depth > MAX_DEPTH:
        raise Invalid(place, "is nested too deeply.")
    if isinstance(value, dict):
        if place.startswith("state."):  # YAML reads the id of `1042:` as a number.
            value = {str(key) if type(key) is int else key: inner for key, inner in value.items()}
        if not all(isinstance(key, str) and len(key) <= MAX_NAME and not _UNSTORABLE.search(key) for key in value):
            raise Invalid(place, f"Every name must be valid text of at most {MAX_NAME} characters.")
        return {key: storable(inner, place_of(place, key), depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [storable(inner, f"{place}[{index}]", depth + 1) for index, inner in enumerate(value)]
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise Invalid(place, f"must be at most {MAX_TEXT:,} characters.")
        if _UNSTORABLE.search(value):
            raise Invalid(place, "must be valid text, without a NUL or half of a surrogate pair.")
        return value
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise Invalid(place, "must be text, a number, true, false, null, a list or a mapping.")
