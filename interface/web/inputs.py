"""Reading a request's body and query through marshmallow schemas."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar, TypeVar

from flask import request
from marshmallow import Schema, ValidationError, fields, pre_load, validate, validates_schema
from werkzeug.exceptions import UnsupportedMediaType

from domain.audit.moments import parse_moment
from domain.checks.typed_numbers import read_json_with_checks
from domain.common.errors import Invalid, did_you_mean
from infrastructure.files.yaml_files import read_yaml
from interface.web.body_limits import BODY_LIMIT, BodyTooLarge

YAML_TYPES = ("application/yaml", "application/x-yaml", "text/yaml")
_UNKNOWN = "Unknown field."
_MAX_ERRORS = 6
_MAX_FIELDS = 1000

T = TypeVar("T")


class Input(Schema):
    """Unknown fields are errors."""

    @pre_load
    def _limit_fields(self, given: Any, **_: Any) -> Any:
        """Without a limit, each of a million unknown fields would get an error of its own."""
        if isinstance(given, dict) and len(given) > _MAX_FIELDS:
            raise ValidationError(f"An object can have at most {_MAX_FIELDS:,} fields.")
        return given


class PublicInput(Input):
    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        first, *rest = field_name.split("_")
        field_obj.data_key = field_obj.data_key or first + "".join(word.title() for word in rest)


class Patch(PublicInput):
    @validates_schema
    def _require_a_change(self, given: Mapping[str, Any], **_: Any) -> None:
        if not given:
            raise ValidationError("Give at least one field to change.")


class Flag(fields.Boolean):
    """A JSON true or false. Values such as 1 and "yes" are refused."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class ExactDecimal(fields.Float):
    """A number from 0 to `most`, as the decimal that was written."""

    def __init__(self, most: int, **options: Any) -> None:
        super().__init__(validate=validate.Range(0, most), **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return Decimal(str(super()._deserialize(value, attr, data, **kwargs)))


class Id(fields.UUID):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return str(super()._deserialize(value, attr, data, **kwargs))


def name_field(**options: Any) -> fields.String:
    not_blank = validate.Regexp(r"\s*\S", error="Must not be blank.")
    return fields.String(validate=[validate.Length(1, 200), not_blank], **options)


def note_field(longest: int = 5000, least: int | None = None, allow_none: bool = True, **options: Any) -> fields.String:
    return fields.String(validate=validate.Length(least, longest), allow_none=allow_none, **options)


def whole_number(least: int, most: int, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def one_of(choices: Iterable[StrEnum], **options: Any) -> fields.String:
    by_value = {choice.value: choice for choice in choices}
    return fields.String(validate=validate.OneOf(by_value), post_load=by_value.get, **options)


def sort_order_field() -> fields.Integer:
    return whole_number(-(2**31), 2**31 - 1, allow_none=True, metadata={"description": "By default, after the last."})


class Items(fields.List[T]):
    """A list may have millions of items, so its length is checked first and reading stops after a few errors."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not isinstance(value, list | tuple):
            raise self.make_error("invalid")
        self._validate(value)
        items, faults = [], {}
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item, **kwargs))
            except ValidationError as error:
                faults[index] = error.messages
                if len(faults) == _MAX_ERRORS:
                    break
        if faults:
            raise ValidationError(faults)
        return items


class Tags(Items[str]):
    def __init__(self) -> None:
        super().__init__(
            name_field(), validate=validate.Length(max=50), post_load=lambda tags: tuple(dict.fromkeys(tags))
        )


def limit_field(default: int | None = 50) -> fields.Integer:
    options: dict[str, Any] = {} if default is None else {"load_default": default}
    return fields.Integer(validate=validate.Range(1, 200), **options)


class Cursor(fields.String):
    def __init__(self) -> None:
        super().__init__(data_key="cursor", metadata={"description": "What the page before gave as its next cursor."})

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not (value.isascii() and value.isdecimal() and len(value) < 16):
            raise ValidationError("Not a cursor that this service gave.")
        return int(value)


class MomentField(fields.String):
    ABOUT: ClassVar = {"description": "A position, a day (2027-03-03) or a time. UTC unless it has an offset."}

    def __init__(self) -> None:
        super().__init__(metadata=self.ABOUT)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return parse_moment(value, attr or "")


class Paged(Input):
    project_id = Id()
    after = Cursor()
    limit = limit_field()


def read_document(yaml: bool = False) -> dict[str, Any]:
    """A request with no body counts as an empty object."""
    limit = request.environ["asgi.scope"][BODY_LIMIT]
    request.max_content_length = limit + 1
    if (request.content_length or 0) > limit or len(body := request.get_data()) > limit:
        raise BodyTooLarge(limit)
    if not body.strip():
        return {}
    if yaml and request.mimetype in YAML_TYPES:
        document = read_yaml(body)
    elif request.is_json:
        try:
            document = read_json_with_checks(body)
        except ValueError as error:
            raise Invalid("", f"The body cannot be read: {error}") from None
    else:
        raise UnsupportedMediaType
    if not isinstance(document, dict):
        raise Invalid("", "The body must be an object.")
    return document


def read_query(schema: Schema, skip_blank: bool = False) -> dict[str, Any]:
    """`skip_blank` is for HTML forms, which also send the fields that were left blank."""
    lists = {field.data_key or name for name, field in schema.fields.items() if isinstance(field, fields.List)}
    given: dict[str, Any] = {}
    for name, values in request.args.lists():
        if skip_blank and not any(values):
            continue
        if name not in lists and len(values) > 1:
            raise Invalid(name, "Give it only once.")
        given[name] = values if name in lists else values[0]
    return load(schema, given)


def load(schema: Schema, document: object) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = schema.load(document)  # type: ignore[arg-type]
    except ValidationError as error:
        (place, problem), *others = sorted(_problems(error.messages, ""), key=lambda each: each[1] != _UNKNOWN)
        if problem == _UNKNOWN:
            problem += did_you_mean(place.rpartition(".")[2], _names(schema))
        raise Invalid(
            place, " ".join([problem, *(f"{at}: {other}" for at, other in others[: _MAX_ERRORS - 1])])
        ) from None
    return loaded


def _names(schema: Schema) -> Iterator[str]:
    for name, field in schema.fields.items():
        yield field.data_key or name
        if isinstance(inner := getattr(field, "inner", field), fields.Nested):
            yield from _names(inner.schema)


def _problems(messages: object, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            step = f"[{key}]" if isinstance(key, int) else "" if key == "_schema" else f".{key[:100]}"
            yield from _problems(inner, (place + step).lstrip("."))
    elif isinstance(messages, list):
        yield from _problems(messages[0], place)
    else:
        yield place, str(messages)
