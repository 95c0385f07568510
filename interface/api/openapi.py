"""The OpenAPI document, which is built from the declared routes when it is first asked for."""

import inspect
import json
import re
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, get_args, get_origin, get_type_hints

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from application.common.idempotency import Created
from domain.checks.registry import help_for
from domain.sandboxes.worlds import DEFAULT_WORLD, world_named
from interface.api.routes import JSON, Handler, Route, Routes, path_template
from interface.api.schemas import schema_of
from interface.web.problems import PROBLEM, Problem

_ABOUT = (
    "Send an API key in the header Authorization: Bearer. /v1 is in snake_case and /api/v1/public in camelCase. "
    "Every error is problem+json, with a `code` that never changes."
)
_SESSION = "The token that signing in gives. A browser sends it as a cookie, with the header X-CSRF-Token."
_IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Sending it again gives what the first request made, with `idempotent: true`.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_REPLAYED = {"type": "object", "properties": {"idempotent": {"type": "boolean"}}, "required": ["idempotent"]}
_PATH_PART = {"required": True, "schema": {"type": "string", "minLength": 1}}


def openapi_document(groups: Iterable[Routes], public_url: str) -> Any:
    spec = APISpec("Testigo", version("testigo"), "3.1.0", [MarshmallowPlugin()], info={"description": _ABOUT})
    spec.components.security_scheme("apiKey", {"type": "http", "scheme": "bearer"})
    spec.components.security_scheme("session", {"type": "http", "scheme": "bearer", "description": _SESSION})
    for group in groups:
        about = help_for(world_named(DEFAULT_WORLD).check_types) if group.blueprint.name == "Scenarios" else ""
        spec.tag({"name": group.blueprint.name, "description": about})
        for route, handler in group.declared:
            path = path_template(group.prefix + route.path)
            parts = [{"in": "path", "name": name, **_PATH_PART} for name in re.findall(r"{(\w+)}", path)]
            spec.path(path, operations={route.method.lower(): _operation(group, route, handler)}, parameters=parts)
    return json.loads(json.dumps({**spec.to_dict(), "servers": [{"url": public_url}]}))


def _operation(group: Routes, route: Route, handler: Handler) -> dict[str, Any]:
    returns = get_type_hints(handler)["return"]
    paragraphs = filter(None, (inspect.getdoc(handler) or "").split("\n\n", 1))
    schemes = ([] if group.people_only else ["apiKey"]) + ([] if group.public else ["session"])
    operation: dict[str, Any] = {
        **dict(zip(("summary", "description"), paragraphs, strict=False)),
        "tags": [group.blueprint.name],
        "operationId": handler.__name__,
        "security": [] if route.keyless else [{scheme: []} for scheme in schemes],
        "parameters": [{"in": "query", "schema": route.query}] if route.query().fields else [],
        "responses": _successes(route, returns, route.status) | _failures(route),
    }
    if route.also:
        operation["responses"] |= _successes(route, returns, route.also)
    if route.also or get_origin(returns) is Created:
        operation["parameters"].append(_IDEMPOTENCY_KEY)
    if route.body:
        media_types = [JSON, "application/yaml"] if route.yaml else [JSON]
        operation["requestBody"] = {
            "required": any(field.required for field in route.body().fields.values()),
            "content": {each: {"schema": route.body} for each in media_types},
        }
    return operation


def _successes(route: Route, returns: Any, status: int) -> dict[int, Any]:
    if route.files:
        return _answer(status, {media_type: _schema(shape) for media_type, shape in route.files.items()})
    if returns is type(None):
        return _answer(204, {})
    if get_origin(returns) is Created:
        schema = _schema(get_args(returns)[0])
        return _answer(200, {JSON: {"allOf": [schema, _REPLAYED]}}) | _answer(status, {JSON: schema})
    return _answer(status, {JSON: _schema(returns)}) | (_answer(304, {}) if route.method == "GET" else {})


def _failures(route: Route) -> dict[int, Any]:
    statuses = {429, 500, 503, *route.refusals, *([404] if "<" in route.path else [])}
    statuses |= ({400, 413, 415} if route.body else set()) | (set() if route.keyless else {400, 401, 403, 404})
    return {status: _answer(status, {PROBLEM: schema_of(Problem)})[status] for status in sorted(statuses)}


def _schema(shape: Any) -> object:
    if shape is bytes or shape is str:
        return {"type": "string"} | ({"format": "binary"} if shape is bytes else {})
    if get_origin(shape) is list:
        return {"type": "array", "items": schema_of(get_args(shape)[0])}
    return schema_of(shape)


def _answer(status: int, schemas: Mapping[str, object]) -> dict[int, Any]:
    content = {media_type: {"schema": schema} for media_type, schema in schemas.items()}
    return {status: {"description": HTTPStatus(status).phrase} | ({"content": content} if content else {})}
