"""An agent connection, as the public API shows it."""

from typing import Any, Literal

from application.agents.connections import MaskedConnection
from application.agents.smoke_tests import SmokeTest
from domain.agents.connections.config import Protocol
from interface.views.base import Id, PublicView, Time


class AgentConnectionSummary(PublicView):
    id: Id
    name: str
    protocol: Protocol
    base_url: str
    is_active: bool
    created_at: Time


class AgentConnectionDetail(AgentConnectionSummary):
    """Secrets are masked."""

    project_id: Id
    description: str | None
    environment: str
    auth_config: dict[str, Any]
    message_config: dict[str, Any]
    pre_chat_config: dict[str, Any] | None
    post_chat_config: dict[str, Any] | None
    template_vars: dict[str, Any] | None
    environments: dict[str, Any] | None
    updated_at: Time


def connection_summary(found: MaskedConnection) -> AgentConnectionSummary:
    return AgentConnectionSummary.of(found.connection, base_url=found.config.base_url)


def connection_detail(found: MaskedConnection) -> AgentConnectionDetail:
    return AgentConnectionDetail.of(found.connection, **vars(found.config))


class SmokeTestDetails(PublicView):
    protocol: Protocol
    status_code: int | None
    response: str


class SmokeTestResult(PublicView):
    status: Literal["completed"]
    ok: bool
    latency_ms: int
    error: str | None
    details: SmokeTestDetails
    started_at: Time
    completed_at: Time


def smoke_test_result(test: SmokeTest) -> SmokeTestResult:
    reply = test.reply
    error = reply.problem or (None if reply.text.strip() else "The agent's reply was empty.")
    return SmokeTestResult.of(
        test,
        status="completed",
        ok=error is None,
        latency_ms=reply.latency_ms,
        error=error,
        details=SmokeTestDetails(test.protocol, reply.status_code, reply.text),
    )
