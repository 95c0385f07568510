"""A JSON Schema validator that runs patterns on RE2 and gives up after a fixed number of steps. Slow to import."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache
from typing import Any

import jsonschema
from jsonschema import ValidationError

from domain.checks.judging import CannotCheck
from domain.checks.patterns import found_at
from domain.checks.values import exact_number, identity

MAX_STEPS = 1_000_000
_CHARACTERS_A_STEP = 64
_DRAFTS = {
    "json-schema.org/draft/2020-12/schema": jsonschema.Draft202012Validator,
    "json-schema.org/draft/2019-09/schema": jsonschema.Draft201909Validator,
    "json-schema.org/draft-07/schema": jsonschema.Draft7Validator,
    "json-schema.org/draft-06/schema": jsonschema.Draft6Validator,
    "json-schema.org/draft-04/schema": jsonschema.Draft4Validator,
}

_Errors = Iterator[ValidationError]
_Keyword = Callable[[Any, Any, Any, Any], Any]


class _Budget:
    """Steps are counted, not seconds, so that the same reply always gets the same result."""

    def __init__(self) -> None:
        self._left = MAX_STEPS
        self._sizes: dict[int, int] = {}

    def spend(self, *touched: Any) -> None:
        self._left -= 1 + sum(map(self._size, touched)) // _CHARACTERS_A_STEP
        if self._left < 0:
            raise CannotCheck(f"the schema takes more than {MAX_STEPS:,} steps on this reply")

    def _size(self, value: Any) -> int:
        if not isinstance(value, dict | list):
            return len(value) if isinstance(value, str) else 0
        if id(value) not in self._sizes:
            self._sizes[id(value)] = len(repr(value))
        return self._sizes[id(value)]


_budget: ContextVar[_Budget] = ContextVar("budget")


def draft_of(schema: dict[str, Any]) -> Any:
    if "$schema" not in schema:
        return jsonschema.Draft202012Validator
    draft = _DRAFTS.get(str(schema["$schema"]).partition("://")[2].removesuffix("#"))
    if draft is None:
        raise ValueError("$schema must name draft 4, 6, 7, 2019-09 or 2020-12")
    return draft


def first_error(validator: Any, document: Any) -> ValidationError | None:
    token = _budget.set(_Budget())
    try:
        return next(validator.iter_errors(document), None)
    finally:
        _budget.reset(token)


@cache
def bounded(draft: Any) -> Any:
    keywords = draft.VALIDATORS | {
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
        "uniqueItems": _unique_items,
        "multipleOf": _multiple_of,
    }
    extend: Any = jsonschema.validators.extend
    validator = extend(draft, {name: _metered(keyword) for name, keyword in keywords.items()})
    evolve = validator.evolve

    def evolve_within_bounds(self: Any, **changes: Any) -> Any:
        """The library would hand a part that has a `$schema` to its own validator, which has no bounds."""
        schema = changes.get("schema", self.schema)
        _budget.get().spend()
        if isinstance(schema, dict) and "$schema" in schema:
            changes["schema"] = {key: value for key, value in schema.items() if key != "$schema"}
        return evolve(self, **changes)

    validator.evolve = evolve_within_bounds
    return validator


def _metered(keyword: _Keyword) -> _Keyword:
    def metered(validator: Any, rule: Any, instance: Any, schema: Any) -> Any:
        _budget.get().spend(rule, instance)
        return keyword(validator, rule, instance, schema)

    return metered


def _matches(pattern: str, text: str) -> bool:
    _budget.get().spend(text)
    return found_at(pattern, text) >= 0


def _pattern(validator: Any, pattern: str, instance: Any, schema: Any) -> _Errors:
    if isinstance(instance, str) and not _matches(pattern, instance):
        yield ValidationError("does not match")


def _pattern_properties(validator: Any, rules: dict[str, Any], instance: Any, schema: Any) -> _Errors:
    for key in instance if isinstance(instance, dict) else ():
        for pattern, rule in rules.items():
            if _matches(pattern, key):
                yield from validator.descend(instance[key], rule, path=key, schema_path=pattern)


def _additional_properties(validator: Any, rule: Any, instance: Any, schema: Any) -> _Errors:
    named, patterns = schema.get("properties", ()), schema.get("patternProperties", ())
    for key in instance if isinstance(instance, dict) else ():
        if key in named or any(_matches(pattern, key) for pattern in patterns):
            continue
        if rule is False:
            yield ValidationError("is not allowed", path=[key], instance=instance[key])
        else:
            yield from validator.descend(instance[key], rule, path=key)


def _unique_items(validator: Any, unique: bool, instance: Any, schema: Any) -> _Errors:
    """By hashing: the library compares every pair."""
    if unique and isinstance(instance, list) and len(set(map(identity, instance))) < len(instance):
        yield ValidationError("has an item twice")


def _multiple_of(validator: Any, unit: Any, instance: Any, schema: Any) -> _Errors:
    """In decimals: as floats, 19.99 is no multiple of 0.01."""
    if validator.is_type(instance, "number"):
        number, divisor = exact_number(instance), exact_number(unit)
        if number is None or not divisor:
            raise CannotCheck("a number has too many digits for multipleOf")
        if number % divisor:
            yield ValidationError("is not a multiple")
