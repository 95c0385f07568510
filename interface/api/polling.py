"""Answering a poll from memory while its organisation's log has not grown."""

from collections.abc import Callable

from flask import Response, current_app, request
from werkzeug.http import generate_etag

from application.common.cache import LogCache
from interface.web.context import caller

MOST_REMEMBERED, _LARGEST = 200, 100_000


def remembered(work_out: Callable[[], bytes]) -> Response:
    """Only for a key, and only with what that same key was answered."""
    memo: LogCache[tuple[bytes, str]] = current_app.extensions.setdefault("polls", LogCache(MOST_REMEMBERED))
    asked, size = (caller().actor, caller().project_id, request.path), caller().log_size
    then, answer = memo.last(asked) or (None, None)
    if answer is None or then != size:
        body = work_out()
        answer = body, generate_etag(body)
        if size is not None and len(body) <= _LARGEST:
            memo.keep(asked, size, answer)
    return conditional(*answer)


def conditional(body: bytes, etag: str) -> Response:
    response = Response(body, mimetype="application/json", headers={"ETag": f'"{etag}"'})
    if "If-None-Match" in request.headers:
        response.make_conditional(request)
    return response
