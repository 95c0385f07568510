"""The filters that the paged lists of the public API, the console and MCP share."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from marshmallow import fields, validate

from application.ports.store import Query
from domain.audit.moments import Period, parse_moment
from domain.common.errors import Invalid
from interface.web.inputs import Cursor, Id, PublicInput, limit_field


class Instant(fields.String):
    def __init__(self) -> None:
        super().__init__(metadata={"format": "date-time"})

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if isinstance(moment := parse_moment(value, attr or ""), Period):
            return moment.start
        raise Invalid(attr or "", "Give a time, such as 2027-03-03T14:00:00Z.")


class ListFilters(PublicInput):
    project_id = Id()
    after = Cursor()
    limit = limit_field()
    tags = fields.List(fields.String(), validate=validate.Length(max=100), metadata={"description": "Any of them."})
    search = fields.String(validate=validate.Length(max=1000))
    created_after = Instant()
    updated_since = Instant()
    is_active = fields.Boolean(metadata={"description": "True by default. False lists what has been deleted."})


class EvenDeleted(PublicInput):
    is_active = fields.Boolean(metadata={"description": "False also finds one that has been deleted."})


def query_of(
    limit: int,
    after: int | None = None,
    tags: Sequence[str] = (),
    search: str = "",
    created_after: datetime | None = None,
    updated_since: datetime | None = None,
    is_active: bool = True,
    **facets: object,
) -> Query:
    return Query(
        active=is_active,
        facets={name: [str(value)] for name, value in facets.items()} | ({"tag": list(tags)} if tags else {}),
        text=search,
        created_after=created_after,
        updated_since=updated_since,
        after=after,
        limit=limit,
    )
