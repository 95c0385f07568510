"""What every view shares. A view is both the JSON that is sent and the source of its OpenAPI schema."""

from typing import Annotated, Any

from msgspec import Meta, Struct, structs

Id = Annotated[str, Meta(extra={"format": "uuid"})]
Time = Annotated[str, Meta(extra={"format": "date-time"})]


class View(Struct):
    """The base of the views of `/v1`."""


class PublicView(Struct, rename="camel"):
    """The base of the views of `/api/v1/public`."""


def fields_of(view: Struct, **changes: object) -> dict[str, Any]:
    """Returns a view's fields, from which to build a view that extends it."""
    return {**structs.asdict(view), **changes}


def cursor_text(position: int | None) -> str | None:
    return None if position is None else str(position)


def creator(actor: str) -> str:
    """`createdBy` names a key as `apikey:<prefix>`, where the audit log says `service:<prefix>`."""
    return actor.replace("service:", "apikey:", 1)
