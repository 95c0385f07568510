"""Serves an agent over HTTP on loopback, in the default shape of an agent connection."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask, request

from interface.server.serving import listen, run_server, threaded

Agent = Callable[[dict[str, Any]], str]
"""Takes the JSON that Testigo posts, and returns the reply."""


@contextmanager
def serve_agent(agent: Agent) -> Iterator[str]:
    """Yields the agent's URL, on a free port."""
    app = Flask(__name__)

    @app.post("/")
    def answer() -> tuple[dict[str, str], int]:
        if not isinstance(body := request.get_json(force=True, silent=True), dict):
            return {"error": "The body must be a JSON object."}, 400
        try:
            return {"reply": agent(body)}, 200
        except Exception as error:
            return {"error": f"{type(error).__name__}: {error}"}, 500

    with listen("127.0.0.1", 0) as listener, run_server(threaded(app, threads=64), listener):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
