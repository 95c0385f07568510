"""Declaring the tools of /api/v1/mcp. Like a route, a tool parses, calls a use case and shows a view."""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema, fields, validate
from mcp import types

from application.common.access import Caller, Permission
from application.common.services import Services
from domain.cases.imports import MAX_ITEMS
from domain.common.errors import Conflict, Invalid, NotFound
from domain.common.json_values import read_json
from interface.mcp.answers import Answer, answer, few
from interface.web.inputs import Cursor, Id, Items, PublicInput, load, note_field, whole_number
from interface.web.problems import describe, record

MAX_WAIT_S = 50
"""Clients and proxies tend to give up after a minute."""
MAX_ROWS = 25

# The token names the project. A schedule would let a tool that only edits a plan go on calling the agent.
_NOT_OFFERED = {"project_id", "schedule_cron"}


@dataclass(frozen=True)
class Call:
    services: Services
    caller: Caller
    tool: str
    own_url: str
    """The public address if one is set, else the one that this client used."""

    def refused(self, error: Exception, target_id: str | None = None) -> Answer:
        problem = describe(error, self.caller.request_id or "")
        record(self.services, self.caller, problem, "MCP", self.tool, target_id)
        return answer(code=problem.code, detail=problem.detail, field=problem.field)

    def each(self, items: Iterable[Any], act: Callable[[Any], object]) -> Answer:
        """Applies `act` to every item. A refused item is reported, and does not stop the others."""
        done, errors = 0, []
        for index, item in enumerate(items):
            try:
                act(item)
                done += 1
            except (Invalid, NotFound, Conflict) as refusal:
                errors.append({"index": index} | self.refused(refusal))
        return {"done": done} | item_errors(errors)


def item_errors(errors: list[Answer]) -> Answer:
    """Lists every refused index, so that those items can be sent again, and the causes of the first few."""
    return answer(refused=len(errors), refused_indexes=[each["index"] for each in errors]) | few("errors", errors)


class Effect(Enum):
    READS = auto()
    ADDS = auto()
    OVERWRITES = auto()
    """It changes or removes what is there. Doing it again does nothing more."""
    CALLS_AGENT = auto()
    """The agent under test may then do anything in its own systems."""
    CALLS_MODEL = auto()


@dataclass(frozen=True)
class Tool:
    handle: Callable[..., Answer]
    schema: Schema
    effect: Effect
    busy: Callable[[Call, str], bool] | None
    """For a tool that can wait: tells whether the run or evaluation with this id is still under way."""

    def read(self, caller: Caller, arguments: Mapping[str, Any]) -> dict[str, Any]:
        if self.effect is not Effect.READS:
            caller.require(Permission.WRITE)  # Checked before validation. The use case checks it again.
        try:
            document = read_json(json.dumps(arguments).encode())
        except ValueError as error:
            raise Invalid("", f"The arguments cannot be read: {error}") from None
        return load(self.schema, document)

    def listing(self) -> types.Tool:
        name, effect = self.handle.__name__, self.effect
        return types.Tool(
            name=name,
            title=name.replace("_", " ").capitalize(),
            description=inspect.getdoc(self.handle),
            input_schema=json_schema(self.schema),
            annotations=types.ToolAnnotations(
                read_only_hint=effect is Effect.READS,
                destructive_hint=effect in (Effect.OVERWRITES, Effect.CALLS_AGENT),
                idempotent_hint=effect in (Effect.READS, Effect.OVERWRITES),
                open_world_hint=effect in (Effect.CALLS_AGENT, Effect.CALLS_MODEL),
            ),
        )


class Tools(list[Tool]):
    def __call__(
        self, effect: Effect, *parts: type[Schema], busy: Callable[[Call, str], bool] | None = None
    ) -> Callable[[Callable[..., Answer]], None]:
        """The tool takes the fields of all `parts`, as keywords after the call. Its docstring is its description."""
        schema: type[Schema] = type("Arguments", parts, {})
        arguments = schema(exclude=_NOT_OFFERED & schema().fields.keys())
        return lambda handle: self.append(Tool(handle, arguments, effect, busy))


def json_schema(schema: Schema) -> dict[str, Any]:
    plugin = MarshmallowPlugin(schema_name_resolver=lambda _: None)  # type: ignore[arg-type,return-value]
    APISpec("", "", "3.1.0", plugins=[plugin])
    assert plugin.converter
    converted = plugin.converter.schema2jsonschema(schema)  # type: ignore[no-untyped-call]
    return dict(json.loads(json.dumps(converted)))


def ids_field(most: int = MAX_ITEMS, **options: Any) -> fields.List[Any]:
    return Items(Id(), validate=validate.Length(1, most), **options)


def file_fields(document: type[Schema], description: str) -> fields.Nested:
    """A file's top-level keys, which keep the spelling that they have in the file."""
    return fields.Nested(document(exclude=["project_id"]), required=True, **about(description))


def about(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


class ById(PublicInput):
    id = Id(required=True)


class Paged(PublicInput):
    after = Cursor()
    limit = whole_number(1, MAX_ROWS, load_default=20)


class WithOffset(PublicInput):
    offset = whole_number(0, 10**6, load_default=0, **about("How many rows to skip."))


class WithWait(ById, WithOffset):
    wait_seconds = whole_number(0, MAX_WAIT_S, **about("Wait up to this long for it to end."))


class Idempotent(PublicInput):
    idempotency_key = note_field(255, 1, **about("Sending the same key again gives what the first call made."))
