"""Recording the refused requests of a known caller."""

from application.common import rate_limits
from application.common.access import Caller
from application.common.services import Services
from domain.audit.notices import RefusedRequest, RequestRefused
from domain.common.aggregates import new_id

RECORDED_A_MINUTE = 5
"""The limit is for each caller and code, so that a flood neither fills the log nor hides other refusals."""


def record_refusal(
    services: Services, caller: Caller, *, method: str, route: str, target_id: str | None, status: int, code: str
) -> None:
    allowance = rate_limits.count(services, f"refused {caller.actor.id} {code}", RECORDED_A_MINUTE)
    if allowance.used <= allowance.limit:
        with services.store.command(caller.organization_id, caller.actor, caller.request_id) as tx:
            tx.add(
                RefusedRequest.begin(
                    new_id(),
                    RequestRefused,
                    project_id=caller.project_id,
                    method=method,
                    route=route,
                    target_id=target_id,
                    status=status,
                    code=code,
                    last_for_now=allowance.remaining == 0,
                )
            )
