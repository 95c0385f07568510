"""Declaring a route once, for both Flask and the OpenAPI document."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial, wraps
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, request
from marshmallow import Schema
from werkzeug.http import generate_etag

from application.common.access import Permission
from application.common.idempotency import Created
from interface.api.polling import cached_response, conditional_response
from interface.web.context import authenticate, caller, select_project
from interface.web.inputs import Input, load, read_document, read_query
from interface.web.problems import PUBLIC_API

Handler = Callable[..., Any]
H = TypeVar("H", bound=Handler)

JSON = "application/json"


@dataclass(frozen=True)
class Route:
    """A route's options. Its handler gets the path's parts and the loaded body and query as keywords.

    The handler's return annotation is what the route documents: a view, a list of views, `Created` of a view, None
    for 204, or a Response with one of the `files`. `also` is a second status with which it may succeed.

    A `keyless` route has no caller. It ignores the query, because mail and chat programs add their own parameters.
    The answer of a `polled` route depends only on the log, so it is cached until the log grows.
    A `relayed` route carries a run's turns, and has a rate limit of its own.
    """

    method: str
    path: str
    body: type[Schema] | None = None
    query: type[Schema] = Input
    status: int = 200
    refusals: Sequence[int] = ()
    files: Mapping[str, object] | None = None
    also: int | None = None
    yaml: bool = False
    needs: Permission = Permission.WRITE
    keyless: bool = False
    polled: bool = False
    relayed: bool = False


class Routes:
    """A group of routes. `wide` ones are about the whole organisation, and `people_only` ones refuse API keys."""

    def __init__(self, tag: str, prefix: str, wide: bool = False, people_only: bool = False) -> None:
        self.blueprint = Blueprint(tag, __name__, url_prefix=prefix)
        self.prefix, self.wide, self.people_only = prefix, wide, people_only
        self.public = prefix.startswith(PUBLIC_API)
        self.declared: list[tuple[Route, Handler]] = []

    def __call__(self, method: str, path: str, **options: Any) -> Callable[[H], H]:
        return partial(self._declare, Route(method, path, **options))

    def _declare(self, route: Route, handler: H) -> H:
        query, body = route.query(), route.body() if route.body else None

        @self.blueprint.route(route.path, methods=[route.method])
        @wraps(handler)
        def answer(**parts: str) -> Response:
            if route.keyless:
                given = load(body, read_document()) if body else {}
                return _respond(handler(**parts, **given), route.status)
            authenticate(takes_sessions=not self.public, relayed=route.relayed)
            if self.people_only:
                caller().user_id()
            if route.method != "GET":
                caller().require(route.needs)  # The use case checks again, but only after the body is validated.
            given = read_query(query) if query.fields or request.query_string else {}
            if body:
                given |= load(body, read_document(route.yaml))
            select_project(given.pop("project_id", None), "projectId" if self.public else "project_id", self.wide)
            if route.polled and not given:
                return cached_response(lambda: msgspec.json.encode(handler(**parts)))
            return _respond(handler(**parts, **given), route.status)

        self.declared.append((route, handler))
        return handler


@cache
def path_template(rule: str) -> str:
    """A Flask rule as the OpenAPI document spells it."""
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule)


def json_response(view: object, status: int) -> Response:
    return Response(msgspec.json.encode(view), status, mimetype=JSON)


def _respond(result: object, status: int) -> Response:
    if isinstance(result, Response):
        return result
    if result is None:
        empty = Response(status=204)
        del empty.headers["Content-Type"]
        return empty
    if isinstance(result, Created):
        status = 200 if result.replayed else status
        result = {**msgspec.to_builtins(result.value), "idempotent": True} if result.replayed else result.value
    if request.method == "GET":
        return conditional_response(body := msgspec.json.encode(result), generate_etag(body))
    return json_response(result, status)
