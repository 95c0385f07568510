"""Answering a poll from memory while its organisation's log has not grown."""

from collections.abc import Callable

from flask import Response, current_app, request
from werkzeug.http import generate_etag

from application.common.cache import LogCache
from interface.web.context import caller

MAX_CACHED, _MAX_CACHED_BYTES = 200, 100_000


def cached_response(build_body: Callable[[], bytes]) -> Response:
    """Answers are cached only for API keys, and separately for each key."""
    cache: LogCache[tuple[bytes, str]] = current_app.extensions.setdefault("polls", LogCache(MAX_CACHED))
    key, size = (caller().actor, caller().project_id, request.path), caller().log_size
    cached_size, answer = cache.last(key) or (None, None)
    if answer is None or cached_size != size:
        body = build_body()
        answer = body, generate_etag(body)
        if size is not None and len(body) <= _MAX_CACHED_BYTES:
            cache.keep(key, size, answer)
    return conditional_response(*answer)


def conditional_response(body: bytes, etag: str) -> Response:
    response = Response(body, mimetype="application/json", headers={"ETag": f'"{etag}"'})
    if "If-None-Match" in request.headers:
        response.make_conditional(request)
    return response
