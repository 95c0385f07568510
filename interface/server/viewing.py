"""The server of `testigo view`. It has only the console: no API, no sandbox and no worker, so nothing starts."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, Response, g, request

from application.common.access import Caller
from application.common.services import Services
from domain.common.errors import Forbidden, NotFound
from interface.console.app import add_console
from interface.console.rendering import go, render, url
from interface.console.routing import enter
from interface.console.viewer import EXTENSION, FOR_USERS, Viewer
from interface.monitoring.requests import RequestLogger, request_id
from interface.server.serving import listen, run_server, threaded
from interface.web.context import add_common_headers
from interface.web.problems import MAX_BODY_BYTES, problem_response
from interface.wording.language import _

_HOST = "127.0.0.1"
_OWN_NAMES = (_HOST, "localhost")
_SIGNING_IN = ("console.login.sign_in", "console.login.join")
_THREADS = 8


@contextmanager
def viewing(services: Services, operator: Caller, run_id: str, port: int = 0) -> Iterator[str]:
    """Serves the console on loopback, and yields the one-time link that opens it on the run."""
    with listen(_HOST, port) as listener:
        port = listener.getsockname()[1]
        viewer = Viewer(operator, port)
        app = _create_app(services, viewer, operator.project(), run_id)
        with run_server(RequestLogger(threaded(app, _THREADS)), listener):
            yield f"http://{_HOST}:{port}/open/{viewer.link_token}"


def _create_app(services: Services, viewer: Viewer, project_id: str, run_id: str) -> Flask:
    app = Flask("testigo", static_folder=None)
    app.extensions |= {"testigo": services, EXTENSION: viewer}
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    add_console(app)
    app.register_error_handler(Exception, problem_response)
    app.after_request(add_common_headers)

    @app.before_request
    def screen() -> Response | None:
        g.request_id = request_id()
        # A site can point its own name at loopback (DNS rebinding). Any port will do, for the sake of tunnels.
        if request.host.partition(":")[0] not in _OWN_NAMES:
            return Response(f"testigo view answers only at {_HOST} and localhost.\n", 403, mimetype="text/plain")
        if request.endpoint in _SIGNING_IN or (request.blueprint or "").rpartition(".")[2] in FOR_USERS:
            enter()
            g.pop("caller")  # Without a caller, the 404 is not recorded in the audit log.
            raise NotFound(_("Accounts are not part of this view. They need testigo init and testigo serve."))
        return None

    @app.get("/open/<token>")
    def open_link(token: str) -> Response:
        run_page = url("runs.show", project=project_id, id=run_id)
        if request.method == "HEAD":  # Whatever only checks the link must not use it up.
            return Response()
        try:
            viewer.use_link(token)
        except Forbidden as refusal:
            if viewer.is_signed_in():
                return go(run_page, _("This browser has already used its link, and is still signed in."))
            return render("link_refused.html", 403, reason=refusal.detail)
        response = go(run_page)
        response.set_cookie(viewer.cookie, viewer.session_token, httponly=True, samesite="Lax")
        return response

    return app
