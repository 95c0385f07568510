"""The Flask application: both APIs, their OpenAPI document, the console, and the health check."""

import json
import re
from functools import cache
from importlib.metadata import version
from typing import Any

import yaml
from flask import Flask, Response, g, request
from flask_smorest import Api

from application.common.services import Services
from domain.log.opening import INSTANCE
from interface.api.public import cases, connections, evaluations, executions, plans, reports, suites
from interface.api.reference import POLICY, reference_page
from interface.api.v1 import (
    architect,
    audit,
    builds,
    file_runs,
    grants,
    keys,
    organization,
    overview,
    redteam,
    runs,
    scenarios,
    schedules,
    sessions,
    users,
)
from interface.console.app import add_console
from interface.monitoring.requests import name_route, request_id
from interface.web.context import add_common_headers
from interface.web.problems import MAX_BODY_BYTES, problem_response

_ROUTES = (
    runs,
    overview,
    file_runs,
    schedules,
    scenarios,
    architect,
    redteam,
    builds,
    connections,
    cases,
    suites,
    plans,
    executions,
    evaluations,
    reports,
    sessions,
    grants,
    users,
    organization,
    keys,
    audit,
)

_ABOUT = (
    "Send an API key in the header Authorization: Bearer. /v1 is in snake_case and /api/v1/public in camelCase. "
    "Every error is problem+json, with a `code` that never changes."
)
_SESSION = "The token that signing in gives. A browser sends it as a cookie, with the header X-CSRF-Token."


class _Api(Api):  # type: ignore[misc]
    """Only for the document: errors are ours, and each route lists its own."""

    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        pass


@cache
def _template(rule: str) -> str:
    """As the OpenAPI document spells it."""
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule)


def create_app(services: Services) -> Flask:
    app = Flask("testigo", static_folder=None)
    app.extensions["testigo"] = services
    app.url_map.merge_slashes = False
    # Werkzeug cuts a chunked body off at this length without a word, so one more byte is let in to tell by.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.config.update(API_TITLE="Testigo", API_VERSION=version("testigo"), OPENAPI_VERSION="3.1.0")
    api = _Api(app, spec_kwargs={"info": {"description": _ABOUT}})
    api.spec.components.security_scheme("apiKey", {"type": "http", "scheme": "bearer"})
    api.spec.components.security_scheme("session", {"type": "http", "scheme": "bearer", "description": _SESSION})
    for module in _ROUTES:
        api.register_blueprint(module.route.blueprint)
    add_console(app)
    app.register_error_handler(Exception, problem_response)
    app.after_request(add_common_headers)

    @app.before_request
    def name_request() -> None:
        g.request_id = request_id()
        if request.url_rule:
            name_route(_template(request.url_rule.rule))

    @app.get("/healthz")
    def health() -> dict[str, str]:
        with services.store.read(INSTANCE) as log:
            log.checkpoint()
        return {"status": "ok"}

    @cache
    def document() -> Any:
        return json.loads(json.dumps({**api.spec.to_dict(), "servers": [{"url": services.public_url}]}))

    as_yaml = cache(lambda: yaml.safe_dump(document(), sort_keys=False, allow_unicode=True))
    as_page = cache(lambda: reference_page(document()))

    @app.get("/openapi.yaml")
    def openapi() -> Response:
        return Response(as_yaml(), mimetype="application/yaml")

    @app.get("/docs")
    def reference() -> Response:
        return Response(as_page(), mimetype="text/html", headers={"Content-Security-Policy": POLICY})

    return app
