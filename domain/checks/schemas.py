"""Users' JSON Schemas: which of them can be used, and what a document breaks."""

import json
from collections.abc import Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from domain.checks import fields
from domain.checks.excerpts import Excerpts
from domain.checks.patterns import compiled
from domain.common.errors import did_you_mean
from domain.common.fields import place_text
from domain.common.json_values import read_json

_IN_PLACE = ("allOf", "anyOf", "oneOf", "not", "if", "then", "else")
_IN_PLACE_BY_NAME = ("dependentSchemas", "dependencies")


def read_schema(value: Any) -> dict[str, Any]:
    schema = fields.json_value(read_json(value) if isinstance(value, str) else value)
    if not isinstance(schema, dict):
        raise ValueError("must be a JSON Schema, as an object")
    _validator(json.dumps(schema))
    return schema


def first_fault(schema: dict[str, Any], document: Any, show: Excerpts) -> str | None:
    """Raises CannotCheck if finding out takes too many steps."""
    from domain.checks.bounded_validator import first_error

    error = first_error(_validator(json.dumps(schema)), document)
    if error is None:
        return None
    place = place_text("$", error.absolute_path)
    rule = f"{error.validator} {show.value(error.validator_value, 80)}" if error.validator else "a schema of false"
    return f"{place} breaks {rule}: {show.value(error.instance)}"


@lru_cache(maxsize=256)
def _validator(written: str) -> Any:
    from referencing import Registry

    from domain.checks.bounded_validator import bounded, draft_of

    schema = json.loads(written)
    draft = draft_of(schema)
    try:
        _vet(schema, draft)
    except RecursionError:
        raise ValueError("the schema is nested too deeply") from None
    if not (draft.VALIDATORS.keys() - {"format"}) & schema.keys():
        hint = next(filter(None, (did_you_mean(key[:40], draft.VALIDATORS) for key in list(schema)[:20])), "")
        raise ValueError(f"the schema has no keyword that a reply could break.{hint}")
    return bounded(draft)(schema, registry=Registry())


def _vet(root: dict[str, Any], draft: Any) -> None:
    """Visits every part that validation can reach, through `$ref` too."""
    from referencing import Registry
    from referencing.jsonschema import specification_with

    _check_shape(root, draft)
    dialect = specification_with(draft.ID_OF(draft.META_SCHEMA))
    nested = [(root, Registry().resolver_with_root(dialect.create_resource(root)))]
    referred: list[Any] = []
    same_value: dict[int, list[int]] = {}
    keywords: set[str] = set()
    while nested or referred:
        is_vetted = bool(nested)
        schema, resolver = (nested or referred).pop()
        if isinstance(schema, bool) or id(schema) in same_value:
            continue
        if not is_vetted:
            _check_shape(schema, draft)
        keywords.update(schema)
        same_value[id(schema)] = [id(part) for part in _applied_in_place(schema)]
        for pattern in [*schema.get("patternProperties", ()), schema.get("pattern", "")]:
            compiled(pattern)
        if "$ref" in schema:
            target = _resolve(schema["$ref"], resolver)
            same_value[id(schema)].append(id(target.contents))
            referred.append((target.contents, target.resolver))
        for part in dialect.subresources_of(schema):
            if isinstance(part, dict):
                nested.append((part, resolver.in_subresource(dialect.create_resource(part))))
    if dynamic := keywords & {"$dynamicRef", "$recursiveRef"}:
        raise ValueError(f"the schema cannot use {min(dynamic)}: use $ref")
    if {"patternProperties", "unevaluatedProperties"} <= keywords:
        raise ValueError("the schema cannot use unevaluatedProperties with patternProperties: use additionalProperties")
    try:
        TopologicalSorter(same_value).prepare()
    except CycleError:
        raise ValueError("the schema's $ref leads back to itself without going into the reply") from None


def _check_shape(schema: Any, draft: Any) -> None:
    from jsonschema import SchemaError

    try:
        draft.check_schema(schema, format_checker=None)
    except SchemaError as error:
        raise ValueError(f"not a valid JSON Schema at {error.json_path[:100]}: {error.message[:200]}") from None


def _resolve(reference: Any, resolver: Any) -> Any:
    from referencing.exceptions import Unresolvable

    if not isinstance(reference, str) or not reference.startswith("#"):
        raise ValueError("a $ref must start with # and lead into the schema itself: nothing is fetched")
    try:
        return resolver.lookup(reference)
    except (Unresolvable, ValueError, TypeError, AttributeError):  # The others: it steps into what is not a schema.
        raise ValueError(f"the $ref '{reference[:100]}' leads to nothing in the schema") from None


def _applied_in_place(schema: dict[str, Any]) -> Iterator[Any]:
    """The parts that judge the same value as their parent."""
    for keyword in _IN_PLACE:
        part = schema.get(keyword, [])
        yield from part if isinstance(part, list) else [part]
    for keyword in _IN_PLACE_BY_NAME:
        if isinstance(parts := schema.get(keyword), dict):
            yield from parts.values()
