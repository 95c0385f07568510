"""The Flask application: both APIs, their OpenAPI document, the console, and the health check."""

from functools import cache
from typing import Any

import yaml
from flask import Flask, Response, g, request

from application.common.services import Services
from domain.log.opening import INSTANCE
from interface.api.public import cases, connections, evaluations, executions, plans, reports, suites
from interface.api.reference import POLICY, reference_page
from interface.api.routes import path_template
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


def create_app(services: Services) -> Flask:
    app = Flask("testigo", static_folder=None)
    app.extensions["testigo"] = services
    app.url_map.merge_slashes = False
    # Werkzeug silently cuts a chunked body off at this length. The extra byte shows that it was too long.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    for module in _ROUTES:
        app.register_blueprint(module.route.blueprint)
    add_console(app)
    app.register_error_handler(Exception, problem_response)
    app.after_request(add_common_headers)

    @app.before_request
    def name_request() -> None:
        g.request_id = request_id()
        if request.url_rule:
            name_route(path_template(request.url_rule.rule))

    @app.get("/healthz")
    def health() -> dict[str, str]:
        with services.store.read(INSTANCE) as log:
            log.checkpoint()
        return {"status": "ok"}

    @cache
    def document() -> Any:
        from interface.api.openapi import openapi_document  # `testigo run` should not wait for this import.

        return openapi_document([module.route for module in _ROUTES], services.public_url)

    as_yaml = cache(lambda: yaml.safe_dump(document(), sort_keys=False, allow_unicode=True))
    as_page = cache(lambda: reference_page(document()))

    @app.get("/openapi.yaml")
    def openapi() -> Response:
        return Response(as_yaml(), mimetype="application/yaml")

    @app.get("/docs")
    def reference() -> Response:
        return Response(as_page(), mimetype="text/html", headers={"Content-Security-Policy": POLICY})

    return app
