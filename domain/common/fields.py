"""Reads settings and documents that a person wrote. A refusal names the place, and never quotes a value.

A shape is a type that msgspec knows, such as a Struct or `Annotated[int, Meta(ge=1, le=5)]`. A function in `Annotated`
then gets the value and returns the one to keep, or raises ValueError with the problem, such as "must be even".
Such a function is also a shape by itself.
Containers are read one level at a time, because msgspec's own errors leave a mapping's keys out of the place.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache, partial
from types import FunctionType, NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from domain.common.errors import Invalid, did_you_mean
from domain.common.json_values import well_formed

REQUIRED: Any = object()
"""The default of a field that has to be given."""

_Reader = Callable[[Any, str], Any]


class Fields:
    """One mapping, read a field at a time. A null mapping is empty, and a null field counts as left out."""

    def __init__(self, values: object, place: str = "", known: Collection[str] | None = None) -> None:
        """A key that is not among `known` is refused, even if it is null."""
        given = _mapping(values, place)
        self.place = place
        self.values = {key: value for key, value in given.items() if value is not None}
        if known is not None:
            self._refuse_unknown(given, known)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def only(self, known: Collection[str]) -> "Fields":
        """Refuses any other field that has a value."""
        self._refuse_unknown(self.values, known)
        return self

    def invalid(self, key: str, problem: str) -> Invalid:
        return Invalid(place_of(self.place, key), problem)

    def get(self, key: str, shape: Any = Any, default: Any = REQUIRED) -> Any:
        if key in self.values:
            return read(self.values[key], shape, place_of(self.place, key))
        if default is REQUIRED:
            raise self.invalid(key, "is required.")
        return default

    def choice(self, key: str, choices: Collection[str], default: Any = REQUIRED, any_case: bool = False) -> str:
        """One of some names that are not known until the program runs. Otherwise, `get` takes a Literal or an enum."""
        value = self.get(key, str, default)
        for choice in choices:
            if choice == value or (any_case and choice.lower() == value.lower()):
                return choice
        raise self.invalid(key, _not_among(value, choices))

    def child(self, key: str, known: Collection[str] | None = None) -> "Fields":
        return Fields(self.values.get(key), place_of(self.place, key), known)

    def _refuse_unknown(self, keys: Collection[str], known: Collection[str]) -> None:
        for key in keys:
            if not key:
                raise Invalid(self.place, "cannot have an empty key.")
            if key not in known:
                raise self.invalid(key, unknown_field(key, known))


def read(value: object, shape: Any, place: str = "") -> Any:
    """The value in this shape. Raises only `Invalid`."""
    return _reader(shape)(value, place)


@lru_cache(maxsize=1024)
def whole(least: int, most: int) -> Any:
    """The shape of a whole number in this range."""
    return Annotated[int, Meta(ge=least, le=most)]


def not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("cannot be blank")
    return text


def encodable(text: str) -> str:
    if well_formed(text) != text:
        raise ValueError("must be valid text, without half of a surrogate pair")
    return text


def place_of(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


def place_text(root: str, steps: Iterable[str | int]) -> str:
    return root + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)


def camel(name: str) -> str:
    first, *words = name.split("_")
    return first + "".join(word.title() for word in words)


def unknown_field(key: str, known: Collection[str]) -> str:
    """The problem with a key that is not among the known ones."""
    written = key[:60].lower() if "".join(known).islower() else key[:60]
    return "is not a known field." + (did_you_mean(written, known) or f" The fields are {', '.join(known)}.")


@lru_cache(maxsize=1024)
def _reader(shape: Any) -> _Reader:
    shape = Annotated[Any, shape] if isinstance(shape, FunctionType | partial) else shape
    base, *notes = get_args(shape) if get_origin(shape) is Annotated else (shape,)
    read_base = _base_reader(base, [note for note in notes if isinstance(note, Meta)])
    steps = [note for note in notes if callable(note)]

    def read_with_steps(value: Any, place: str) -> Any:
        value = read_base(value, place)
        try:
            for step in steps:
                value = step(value)
        except ValueError as error:
            raise Invalid(place, str(error) if str(error).endswith((".", "?")) else f"{error}.") from None
        return value

    return read_with_steps if steps else read_base


def _base_reader(base: Any, bounds: list[Meta]) -> _Reader:
    origin, inner = get_origin(base), get_args(base)
    if origin in (Union, UnionType) and inner[1:] == (NoneType,):
        return lambda value, place: None if value is None else read(value, inner[0], place)
    if base is Any:
        return lambda value, place: value
    if origin is dict:
        return partial(_dict, _reader(inner[0]), _reader(inner[1]))
    if origin is list:
        return partial(_list, _base_reader(list, bounds), _reader(inner[0]))
    if isinstance(base, type) and issubclass(base, Struct):
        return partial(_struct, base)
    # msgspec analyses a Struct only once, but any other type on each call.
    shape = Annotated[base, *bounds] if bounds else base
    return partial(_converted, shape, msgspec.defstruct("Holder", [("value", shape)], array_like=True))


def _mapping(value: object, place: str) -> Mapping[str, Any]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise Invalid(place, "must be a mapping, with keys and values.")
    for key in value:
        if not isinstance(key, str) or well_formed(key) != key:
            raise Invalid(place, "must have only valid text as keys. Put them in quotes.")
    return value


def _dict(read_key: _Reader, read_item: _Reader, value: object, place: str) -> dict[Any, Any]:
    given = _mapping(value, place)
    try:
        keys = [read_key(key, place) for key in given]
    except Invalid as error:
        raise Invalid(place, f"has a key that {error.problem}") from None
    return {key: read_item(given[name], place_of(place, name)) for key, name in zip(keys, given, strict=True)}


def _list(read_list: _Reader, read_item: _Reader, value: object, place: str) -> list[Any]:
    return [read_item(item, f"{place}[{index}]") for index, item in enumerate(read_list(value, place))]


@cache
def _declared(struct: type[Struct]) -> dict[str, tuple[str, Any, bool]]:
    return {each.encode_name: (each.name, each.type, each.required) for each in msgspec.structs.fields(struct)}


def _struct(struct: type[Struct], value: object, place: str) -> Struct:
    declared = _declared(struct)
    fields = Fields(value, place, declared)
    given = {
        name: fields.get(key, shape) for key, (name, shape, required) in declared.items() if required or key in fields
    }
    return struct(**given)


def _converted(shape: Any, holder: Any, value: object, place: str) -> Any:
    try:
        return msgspec.convert((value,), holder).value
    except (msgspec.ValidationError, UnicodeEncodeError):
        raise Invalid(place, _problem(value, shape)) from None


def _problem(value: Any, shape: Any) -> str:
    """What the shape asks for, in words. msgspec's own message can quote the value, so it is never shown."""
    (schema,), named = msgspec.json.schema_components([shape])
    schema = next(iter(named.values())) if "$ref" in schema else schema
    if "enum" in schema:
        return _not_among(value, [str(choice) for choice in schema["enum"]])
    options = schema.get("anyOf", [schema])
    kinds = [option.get("type") for option in options]
    if "string" in kinds and not isinstance(value, str | list | dict):
        return "must be text. Put it in quotes."
    hint = ", without quotes" if kinds == ["integer"] and isinstance(value, str) and value.isdigit() else ""
    return f"must be {' or '.join(map(_described, options))}{hint}."


def _described(schema: dict[str, Any]) -> str:
    noun, low, high, unit = _KINDS[schema.get("type", "string")]
    least, most, of = schema.get(low), schema.get(high), "of" if unit else "from"
    if least is not None and most is not None:
        return f"{noun} {of} {least:,} to {most:,}{unit}"
    if most is not None:
        return f"{noun} of at most {most:,}{unit}"
    return noun if least is None else f"{noun} of {least:,} or more{unit}"


_KINDS = {
    "string": ("text", "minLength", "maxLength", " characters"),
    "integer": ("a whole number", "minimum", "maximum", ""),
    "number": ("a number", "minimum", "maximum", ""),
    "boolean": ("true or false", "", "", ""),
    "array": ("a list", "minItems", "maxItems", " entries"),
    "object": ("a mapping", "minProperties", "maxProperties", " entries"),
    "null": ("null", "", "", ""),
}


def _not_among(value: object, choices: Collection[str]) -> str:
    hint = did_you_mean(value[:60], choices) if isinstance(value, str) else ""
    return f"must be one of {', '.join(choices)}.{hint}"
