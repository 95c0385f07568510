"""The marshmallow schema of a view, so that what is sent and what is documented cannot drift apart."""

from functools import cache
from typing import Any, get_args, get_origin

from marshmallow import INCLUDE, Schema, fields, validate
from msgspec import Struct, inspect

from interface.views.base import ListOf

_PLAIN: dict[type, type[fields.Field[Any]]] = {
    inspect.StrType: fields.String,
    inspect.IntType: fields.Integer,
    inspect.FloatType: fields.Float,
    inspect.BoolType: fields.Boolean,
}
_PAGE_NAMES = {"AgentBuild": "BuildPage", "AuditEvent": "EventPage", "ResourceChange": "HistoryPage"}


@cache
def schema_of(view: type[Struct]) -> type[Schema]:
    described = inspect.type_info(view)
    assert isinstance(described, inspect.StructType)
    declared = {each.encode_name: _field(each.type, required=each.required) for each in described.fields}
    # Later releases may add fields, so a generated client must not refuse those that it does not know.
    return type(_name(view), (Schema,), {**declared, "Meta": type("Meta", (), {"unknown": INCLUDE, "register": False})})


def _name(view: type[Struct]) -> str:
    """A list or a page is named after its items, such as `RunPage`. Generated clients depend on these names."""
    if not get_args(view):
        return view.__name__
    item: str = get_args(view)[0].__name__
    resource = item.removesuffix("Detail").removesuffix("Summary")
    return f"{resource}List" if get_origin(view) is ListOf else _PAGE_NAMES.get(item, f"{resource}Page")


def _field(kind: inspect.Type, **options: Any) -> fields.Field[Any]:
    match kind:
        case inspect.UnionType():
            (inner,) = (each for each in kind.types if not isinstance(each, inspect.NoneType))
            return _field(inner, allow_none=True, **options)
        case inspect.Metadata():
            return _field(kind.type, metadata=kind.extra, **options)
        case inspect.StructType():
            return fields.Nested(schema_of(kind.cls), **options)
        case inspect.ListType():
            return fields.List(_field(kind.item_type), **options)
        case inspect.DictType():
            anything = isinstance(kind.value_type, inspect.AnyType)
            return fields.Dict(values=None if anything else _field(kind.value_type), **options)
        case inspect.EnumType():
            return fields.String(validate=validate.OneOf([member.value for member in kind.cls]), **options)
        case inspect.LiteralType():
            return fields.String(validate=validate.OneOf(kind.values), **options)
        case inspect.AnyType():
            return fields.Raw(allow_none=True, **options)
    return _PLAIN[type(kind)](**options)
