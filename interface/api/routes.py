"""Declaring a route once, for both Flask and the OpenAPI document."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from http import HTTPStatus
from typing import Any, get_args, get_origin, get_type_hints

import msgspec
from flask import Response, request
from flask_smorest import Blueprint
from marshmallow import Schema
from werkzeug.http import generate_etag

from application.common.access import Permission
from application.common.idempotency import Created
from interface.api.polling import conditional, remembered
from interface.api.schemas import schema_of
from interface.web.context import authenticate, caller, settle_project
from interface.web.inputs import Input, load, read_document, read_query
from interface.web.problems import PROBLEM, PUBLIC_API, Problem

Handler = Callable[..., Any]

_JSON = "application/json"
_IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Sending it again gives what the first request made, with `idempotent: true`.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_REPLAYED = {"type": "object", "properties": {"idempotent": {"type": "boolean"}}, "required": ["idempotent"]}


class Routes:
    """A handler gets the path's parts and the loaded body and query as keywords.

    What it is annotated to return is what the route documents: a view, a list of views, `Created` of a view, None for
    204, or a Response of the `files` given, with the `status` or else the one in `also`.

    A `keyless` route has no caller. It ignores the query, to which mail and chat programs add their own.
    `wide` routes are about the whole organisation, and `people_only` ones refuse API keys.
    The answer of a `polled` one depends on nothing but the log, and so is remembered.
    """

    def __init__(self, tag: str, prefix: str, wide: bool = False, people_only: bool = False) -> None:
        self.blueprint = Blueprint(tag, __name__, url_prefix=prefix)
        self._public, self._wide, self._people_only = prefix.startswith(PUBLIC_API), wide, people_only

    def __call__(
        self,
        method: str,
        path: str,
        *,
        body: type[Schema] | None = None,
        query: type[Schema] = Input,
        status: int = 200,
        refusals: Sequence[int] = (),
        files: Mapping[str, object] | None = None,
        also: int | None = None,
        yaml: bool = False,
        needs: Permission = Permission.WRITE,
        keyless: bool = False,
        polled: bool = False,
    ) -> Callable[[Handler], Handler]:
        query_schema, body_schema = query(), body() if body else None

        def declare(handler: Handler) -> Handler:
            @wraps(handler)
            def answer(**parts: str) -> Response:
                if keyless:
                    given = load(body_schema, read_document()) if body_schema else {}
                    return _respond(handler(**parts, **given), status)
                authenticate(takes_sessions=not self._public)
                if self._people_only:
                    caller().user_id()
                if method != "GET":
                    caller().require(needs)  # The use case checks again. Here it comes before the body is judged.
                given = read_query(query_schema) if query_schema.fields or request.query_string else {}
                if body_schema:
                    given |= load(body_schema, read_document(yaml))
                settle_project(given.pop("project_id", None), "projectId" if self._public else "project_id", self._wide)
                if polled and not given:
                    return remembered(lambda: msgspec.json.encode(handler(**parts)))
                return _respond(handler(**parts, **given), status)

            returns = get_type_hints(handler)["return"]
            operation: dict[str, Any] = {
                "operationId": handler.__name__,
                "security": [] if keyless else self._security(),
                "parameters": [{"in": "query", "schema": query}] if query_schema.fields else [],
                "responses": _successes(returns, status, files, method) | _failures(refusals, path, body, keyless),
            }
            if also:
                operation["responses"] |= _successes(returns, also, files, method)
            if also or get_origin(returns) is Created:
                operation["parameters"].append(_IDEMPOTENCY_KEY)
            if body_schema:
                media_types = [_JSON, "application/yaml"] if yaml else [_JSON]
                needed = any(field.required for field in body_schema.fields.values())
                operation["requestBody"] = {
                    "required": needed,
                    "content": {each: {"schema": body} for each in media_types},
                }
            self.blueprint.route(path, methods=[method])(self.blueprint.doc(**operation)(answer))
            return handler

        return declare

    def _security(self) -> list[dict[str, list[str]]]:
        schemes = ([] if self._people_only else ["apiKey"]) + ([] if self._public else ["session"])
        return [{scheme: []} for scheme in schemes]


def download(content: Any, media_type: str, name: str) -> Response:
    return Response(content, mimetype=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def json_response(view: object, status: int) -> Response:
    return Response(msgspec.json.encode(view), status, mimetype=_JSON)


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
        return conditional(body := msgspec.json.encode(result), generate_etag(body))
    return json_response(result, status)


def _successes(returns: Any, status: int, files: Mapping[str, object] | None, method: str) -> dict[int, Any]:
    if files:
        return {status: _answer(status, {media_type: _schema(shape) for media_type, shape in files.items()})}
    if returns is type(None):
        return {204: _answer(204, {})}
    if get_origin(returns) is Created:
        schema = _schema(get_args(returns)[0])
        return {200: _answer(200, {_JSON: {"allOf": [schema, _REPLAYED]}}), status: _answer(status, {_JSON: schema})}
    return {status: _answer(status, {_JSON: _schema(returns)})} | ({304: _answer(304, {})} if method == "GET" else {})


def _failures(refusals: Sequence[int], path: str, body: object, keyless: bool) -> dict[int, Any]:
    statuses = {429, 500, 503, *refusals, *([404] if "<" in path else []), *([400, 413, 415] if body else [])}
    statuses |= set() if keyless else {400, 401, 403, 404}
    return {status: _answer(status, {PROBLEM: schema_of(Problem)}) for status in sorted(statuses)}


def _schema(shape: Any) -> object:
    if shape is bytes or shape is str:
        return {"type": "string"} | ({"format": "binary"} if shape is bytes else {})
    if get_origin(shape) is list:
        return {"type": "array", "items": schema_of(get_args(shape)[0])}
    return schema_of(shape)


def _answer(status: int, schemas: Mapping[str, object]) -> dict[str, object]:
    content = {media_type: {"schema": schema} for media_type, schema in schemas.items()}
    return {"description": HTTPStatus(status).phrase} | ({"content": content} if content else {})
