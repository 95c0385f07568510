"""The types of check: what each one declares, where they are listed, and how a written check is read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, cached_property
from pkgutil import resolve_name
from typing import Any, Literal

from domain.checks.fields import MAX_NAME, check_name, json_value
from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import Fields, read
from domain.common.json_values import well_formed

MAX_CHECKS = 100

Check = dict[str, Any]
Subject = Literal["reply", "state", "calls", "conversation"]

_REGISTRY: dict[Subject, str] = {
    "reply": "domain.checks.replies:TYPES",
    "state": "domain.checks.state:TYPES",
    "conversation": "domain.checks.assessed:TYPES",
}
"""Each table is imported when it is first used. A world brings its own types, as `World.check_types`."""


class Notation(Enum):
    """How a check's value is typed into a form or a table's cell."""

    TEXT = auto()
    LIST = auto()
    NUMBER = auto()
    JSON = auto()


@dataclass(frozen=True)
class Parameters:
    """The fields that a check takes beside `type` and `name`, each with its shape for `domain.common.fields`."""

    required: Mapping[str, Any] = field(default_factory=dict)
    optional: Mapping[str, Any] = field(default_factory=dict)
    notation: Notation | None = None
    hint: str = ""
    """Tells the user of a form how to write the value."""
    validate: Callable[[Check], object] | None = None
    """Raises Invalid, with the name of a field, if the fields do not fit together."""


@dataclass(frozen=True)
class CheckType:
    looks_at: Subject
    name: str
    """A name that starts with `not-` inverts what the judge finds."""
    judge: Callable[..., Any]
    """For a reply or a state, see `domain.checks.judging`. A world calls the judges of its own types."""
    parameters: Parameters
    expects: str = ""
    """A phrase for results, with the check's `{value}` and `{path}`. A last part in brackets needs a value."""
    label: str = ""
    """Continues "The reply…" in a form."""
    uses_latency: bool = False
    uses_model: bool = False

    @cached_property
    def fields(self) -> dict[str, Any]:
        return {**self.parameters.required, **self.parameters.optional}

    @cached_property
    def is_negated(self) -> bool:
        return self.name.startswith("not-")

    @property
    def compares_text(self) -> bool:
        return "exact" in self.fields


CheckTypes = Mapping[str, CheckType]


def by_name(*types: CheckType) -> CheckTypes:
    """The `not-` forms come last."""
    return {each.name: each for each in sorted(types, key=lambda each: each.is_negated)}


@cache
def check_types(looks_at: Subject) -> CheckTypes:
    return by_name(*resolve_name(_REGISTRY[looks_at]))


def help_for(types: CheckTypes) -> str:
    """Lists the types for the description of a schema."""
    listed = (f"{name} ({', '.join(each.fields)})" if each.fields else name for name, each in types.items())
    return f"The types of check, with their fields: {', '.join(listed)}."


def read_checks(documents: object, types: CheckTypes, place: str) -> tuple[Check, ...]:
    """The checks as they are stored. Raises Invalid for one that is misspelt, cannot be run or could never fail."""
    if not isinstance(documents, list | tuple) or len(documents) > MAX_CHECKS:
        raise Invalid(place, f"must be a list of at most {MAX_CHECKS} checks.")
    return tuple(read_check(document, types, f"{place}[{index}]") for index, document in enumerate(documents))


def read_check(document: object, types: CheckTypes, place: str) -> Check:
    if not isinstance(document, Mapping):
        raise Invalid(place, "must be an object with a type.")
    name = document.get("type")
    if not isinstance(name, str) or name not in types:
        hint = did_you_mean(name[:MAX_NAME].lower(), types) if isinstance(name, str) else ""
        problem = "is required." if name is None else "is not a type of check."
        raise Invalid(f"{place}.type", problem + (hint or f" The types are {', '.join(types)}."))
    shapes = {"type": str, "name": check_name, **types[name].fields}
    given = Fields({well_formed(str(key))[:MAX_NAME]: value for key, value in document.items()}, place, shapes)
    check = {}
    for key, shape in shapes.items():
        if shape is json_value and key in document:  # Null is a value where JSON is compared.
            check[key] = read(document[key], shape, f"{place}.{key}")
        elif key in given or key in types[name].parameters.required:
            check[key] = given.get(key, shape)
    if check.get("exact") is False:  # It is the default, so spelling it out does not make another check.
        del check["exact"]
    if validate := types[name].parameters.validate:
        try:
            validate(check)
        except Invalid as fault:
            raise Invalid(f"{place}.{fault.field}", fault.problem) from None
    return check
