"""What every view shares. A view is both the JSON that is sent and the source of its OpenAPI schema."""

from typing import Annotated

from msgspec import Meta, Struct

Id = Annotated[str, Meta(extra={"format": "uuid"})]
Time = Annotated[str, Meta(extra={"format": "date-time"})]


class View(Struct, frozen=True, kw_only=True):
    """A shape of `/v1`."""


class PublicView(Struct, frozen=True, kw_only=True, rename="camel"):
    """A shape of `/api/v1/public`."""
