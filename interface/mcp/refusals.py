"""An error as MCP tells and records it, with the codes of the REST APIs."""

import logging
from contextlib import suppress
from http import HTTPStatus

import msgspec
from starlette.responses import Response

from application.access import Caller
from application.audit.refusals import record_refusal
from application.services import Services
from domain.errors import Conflict, Invalid, Misconfigured, Refusal, Unavailable
from interface.api.problems import _STATUSES, PROBLEM, Problem

logger = logging.getLogger(__name__)


def problem_of(error: Exception, request_id: str) -> Problem:
    if isinstance(error, Refusal) and not isinstance(error, Misconfigured):
        code, detail = error.code, error.detail
    else:
        logger.error("Request %s failed.", request_id, exc_info=error)
        code, detail = "internal_error", "The service failed. Its log has the cause, under this request id."
    status = 409 if isinstance(error, Conflict) else _STATUSES[code]
    return Problem(
        type=f"urn:testigo:errors/{code}",
        title=HTTPStatus(status).phrase,
        status=status,
        code=code,
        detail=detail,
        field=error.field or None if isinstance(error, Invalid) else None,
        request_id=request_id,
    )


def record(
    services: Services, caller: Caller, problem: Problem, method: str, route: str, target_id: str | None = None
) -> None:
    if problem.status < 500:
        with suppress(Unavailable, Misconfigured):  # The request is refused all the same.
            record_refusal(
                services,
                caller,
                method=method,
                route=route,
                target_id=target_id,
                status=problem.status,
                code=problem.code,
            )


def problem_response(problem: Problem, headers: dict[str, str]) -> Response:
    return Response(msgspec.json.encode(problem), problem.status, headers, PROBLEM)
