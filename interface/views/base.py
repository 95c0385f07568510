"""What every view shares. A view is both the JSON that is sent and the source of its OpenAPI schema."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Generic, Self, TypeVar

from msgspec import Meta, Struct, structs

from application.ports.store import Page
from domain.common.clock import iso

T = TypeVar("T")
Id = Annotated[str, Meta(extra={"format": "uuid"})]
Time = Annotated[str, Meta(extra={"format": "date-time"})]

_DOMAIN_NAMES = {"created_at": "created_on", "updated_at": "modified_on", "is_active": "active"}


class View(Struct):
    """The base of every view. Those of `/v1` extend it directly."""

    @classmethod
    def of(cls, source: object, /, **given: object) -> Self:
        """Builds the view. Each field that is not given is copied from the source's attribute of the same name.

        `_DOMAIN_NAMES` has the few names that differ. Times, decimals and tuples become text, floats and lists.
        """
        missing = (name for name in cls.__struct_fields__ if name not in given)
        return cls(**given, **{name: _plain(getattr(source, _DOMAIN_NAMES.get(name, name))) for name in missing})


class PublicView(View, rename="camel"):
    """The base of the views of `/api/v1/public`."""


class ListOf(View, Generic[T]):
    data: list[T]


class PageOf(ListOf[T]):
    next_cursor: str | None


class PublicPageOf(PublicView, Generic[T]):
    data: list[T]
    next_cursor: str | None


def page_of(page: Page[T]) -> PageOf[T]:
    return PageOf(page.items, cursor_text(page.cursor))


def fields_of(view: Struct, **changes: object) -> dict[str, Any]:
    """Returns a view's fields, from which to build a view that extends it."""
    return {**structs.asdict(view), **changes}


def cursor_text(position: int | None) -> str | None:
    return None if position is None else str(position)


def creator(actor: str) -> str:
    """`createdBy` names a key as `apikey:<prefix>`, where the audit log says `service:<prefix>`."""
    return actor.replace("service:", "apikey:", 1)


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return iso(value)
    if isinstance(value, Decimal):
        return float(value)
    return list(value) if isinstance(value, tuple) else value
