"""Readers for parameters. Each takes what was sent and its name, and gives a typed value or rejects it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.sandboxes.billing.rejections import Rejected, Unsupported

Params = dict[str, Any]
Reader = Callable[[Any, str], Any]
Schema = Mapping[str, Any]

MAX_METADATA_KEYS = 50


@dataclass(frozen=True)
class DescribedReader:
    """A reader, with the JSON Schema of what it accepts."""

    schema: Schema
    read: Reader

    def __call__(self, value: Any, param: str) -> Any:
        return self.read(value, param)


def accepts(**schema: Any) -> Callable[[Reader], Reader]:
    return partial(DescribedReader, schema)


def schema_of(reader: Reader) -> Schema:
    """A plain function reads text, as a form sends it."""
    return reader.schema if isinstance(reader, DescribedReader) else schema_of(text)


def form(fields: Mapping[str, Reader], *, required: str = "", unsupported: str = "") -> Reader:
    """`unsupported` names what the real provider accepts here and the sandbox does not."""

    @accepts(type="object", properties={name: schema_of(fields[name]) for name in fields}, required=required.split())
    def read(value: Any, param: str) -> Params:
        def place(name: str) -> str:
            return f"{param}[{name}]" if param else name

        if not isinstance(value, dict):
            raise Rejected(f"Invalid object: {param}", param=param)
        for name in value:
            if name not in fields and name not in unsupported.split():
                message = f"Received unknown parameter: {place(name)}"
                raise Rejected(message, code="parameter_unknown", param=place(name))
        for name in value:
            if name not in fields:
                raise Unsupported(f"the parameter {place(name)}", param=place(name))
        for name in required.split():
            if name not in value:
                raise Rejected(f"Missing required param: {place(name)}.", code="parameter_missing", param=place(name))
        return {name: fields[name](sent, place(name)) for name, sent in value.items()}

    return read


def unsettable(reader: Reader) -> Reader:
    """The empty string reads as None."""
    schema = {"anyOf": [schema_of(reader), {"const": "", "description": "Unsets it."}]}
    return DescribedReader(schema, lambda value, param: None if value == "" else reader(value, param))


def _text(value: Any, param: str, longest: int = 5000) -> str:
    if value == "":
        message = f"An empty string unsets a parameter, and {param} cannot be unset."
        raise Rejected(message, code="parameter_invalid_empty", param=param)
    if not isinstance(value, str) or len(value) > longest:
        raise Rejected(f"Invalid string: {param} must be text of at most {longest} characters.", param=param)
    return value


text: Reader = DescribedReader({"type": "string"}, _text)


def integer(least: int, most: int) -> Reader:
    @accepts(type="integer", minimum=least, maximum=most)
    def read(value: Any, param: str) -> int:
        if not re.fullmatch("-?[0-9]{1,30}", text(value, param)):
            raise Rejected(f"Invalid integer: {value}", code="parameter_invalid_integer", param=param)
        if not least <= int(value) <= most:
            message = f"Invalid {param}: must be from {least} to {most}."
            raise Rejected(message, code="parameter_invalid_integer", param=param)
        return int(value)

    return read


timestamp = integer(0, 9_999_999_999)


@accepts(type="boolean")
def boolean(value: Any, param: str) -> bool:
    word = _text(value, param).lower()
    if word not in ("true", "false"):
        raise Rejected(f"Invalid boolean: {value}", param=param)
    return word == "true"


@accepts(type="string", description="Three letters, such as eur.")
def currency(value: Any, param: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", text(value, param)):
        raise Rejected(f"Invalid currency: {value}", param=param)
    return str(value).lower()


def choice(*options: str, unsupported: str = "") -> Reader:
    @accepts(type="string", enum=list(options))
    def read(value: Any, param: str) -> str:
        if text(value, param) in unsupported.split():
            raise Unsupported(f"{param}={value}", param=param)
        if value not in options:
            raise Rejected(f"Invalid {param}: must be one of {', '.join(options)}", param=param)
        return str(value)

    return read


def array(reader: Reader, longest: int = 20) -> Reader:
    @accepts(type="array", items=schema_of(reader), maxItems=longest)
    def read(value: Any, param: str) -> list[Any]:
        if not isinstance(value, list) or len(value) > longest:
            raise Rejected(f"Invalid array: send {param}[0], {param}[1] and so on, {longest} at most.", param=param)
        return [reader(element, f"{param}[{index}]") for index, element in enumerate(value)]

    return read


_bounds = form(dict.fromkeys(("gt", "gte", "lt", "lte"), timestamp))


@accepts(**schema_of(_bounds), description="Seconds since 1970.")
def time_range(value: Any, param: str) -> Any:
    return _bounds(value if isinstance(value, dict) else {"gte": value, "lte": value}, param)


@accepts(type="object", additionalProperties=schema_of(text))
def metadata(value: Any, param: str) -> dict[str, str | None] | None:
    if value == "":
        return None
    if not isinstance(value, dict) or any(len(key) > 40 for key in value):
        raise Rejected(f"Invalid {param}: must be keys of at most 40 characters, with values.", param=param)
    return {key: None if sent == "" else _text(sent, f"{param}[{key}]", 500) for key, sent in value.items()}


def merged_metadata(params: Params, before: Mapping[str, str] | None = None) -> dict[str, str]:
    """Keys that were not sent stay, an empty value removes its key, and empty metadata removes them all."""
    sent = params.get("metadata", {})
    merged = {} if sent is None else {key: value for key, value in {**(before or {}), **sent}.items() if value}
    if sent and len(merged) > MAX_METADATA_KEYS:
        raise Rejected(f"Metadata can have at most {MAX_METADATA_KEYS} keys.", param="metadata")
    return merged


def picked(params: Params, names: str) -> Params:
    return {name: params[name] for name in names.split() if name in params}
