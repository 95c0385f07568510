"""Sentences about organisations, keys, agents, scenarios and the log itself."""

from domain.agents.build import Build, BuildRegistered
from domain.agents.connections.connection import (
    Connection,
    ConnectionCreated,
    ConnectionDeleted,
    ConnectionRestored,
    ConnectionTested,
    ConnectionUpdated,
)
from domain.agents.conversation import Delivery
from domain.audit.erasure import ErasurePerformed
from domain.audit.notices import AuditExported, LogVerified, MasterKeyRotated, RequestRefused
from domain.audit.sentences.registry import Cast, quoted, tell, tell_plainly
from domain.cases.case import Case
from domain.cases.scenario import ScenarioArchived, ScenarioCreated, ScenarioRevised
from domain.common.events import Event
from domain.common.wording import counted
from domain.identity.keys import ApiKey, KeyIssued, KeyRevoked, Scope
from domain.identity.organizations import OrganizationCreated, OrganizationUpdated, SubscriptionChanged
from domain.identity.projects import DefaultBuildChosen, Project, ProjectCreated, ProjectRenamed
from domain.log.opening import LogOpened

_REFUSALS = {
    400: "it was not valid",
    401: "its credential had expired or been revoked",
    402: "the subscription does not cover it",
    403: "it was not allowed",
    404: "it named something that does not exist or is another project's",
    409: "it did not fit the state of things",
    429: "too many had been sent",
}
REPLIES = {
    Delivery.ANSWERED: "answered",
    Delivery.TIMEOUT: "did not answer in time",
    Delivery.ERROR: "failed to answer",
    Delivery.MALFORMED: "gave an answer that could not be read",
}


def case_name(case_id: str, cast: Cast) -> str:
    return quoted(cast(Case, case_id).label.name)


def connection_name(connection_id: str, cast: Cast) -> str:
    return f"the agent connection {quoted(cast(Connection, connection_id).name)}"


def _key_issued(event: KeyIssued, cast: Cast) -> str:
    may = "read and change" if event.scope is Scope.WRITE else "only read"
    project = quoted(cast(Project, event.project_id).name)
    return f"made the API key {event.prefix}, which may {may} the project {project} until {event.expires_at:%Y-%m-%d}"


def _organization_updated(event: OrganizationUpdated, cast: Cast) -> str:
    may = "may" if event.allow_private_agents else "may not"
    return f"changed the organisation {quoted(event.name)}, whose agents {may} be on private networks"


def _tested(event: ConnectionTested, cast: Cast) -> str:
    trouble = "" if event.delivery is Delivery.ANSWERED else f", but the agent {REPLIES[event.delivery]}"
    return f"sent a test message through {connection_name(event.originator_id, cast)}{trouble}"


def _scenario(event: Event, cast: Cast) -> str:
    return f"scenario {case_name(event.originator_id, cast)}"


def _refused(event: RequestRefused, cast: Cast) -> str:
    why = _REFUSALS.get(event.status, "it could not be read")
    more = ", and more like it in the next minute go unrecorded" if event.last_for_now else ""
    return f"had a request ({event.method} {event.route}) refused because {why}{more}"


def _erased(event: ErasurePerformed, cast: Cast) -> str:
    what = f"the personal data of the {event.subject_type} {event.subject_id}"
    return f"erased {what} from {counted(event.payloads, 'event')}, with the reason {quoted(event.reason)}"


tell(LogOpened, lambda e, cast: "opened this log, and recorded the key that signs it")
tell(OrganizationCreated, lambda e, cast: f"created the organisation {quoted(e.name)}")
tell(OrganizationUpdated, _organization_updated)
tell(
    SubscriptionChanged,
    lambda e, cast: f"set the limits and features of the subscription {quoted(e.subscription.name)}",
)
tell(ProjectCreated, lambda e, cast: f"created the project {quoted(e.name)}")
tell(ProjectRenamed, lambda e, cast: f"renamed a project to {quoted(e.name)}")
tell(
    DefaultBuildChosen, lambda e, cast: f"made {quoted(cast(Build, e.default_build_id).label)} the default agent build"
)
tell(KeyIssued, _key_issued)
tell(KeyRevoked, lambda e, cast: f"revoked the API key {cast(ApiKey, e.originator_id).prefix}")
tell(ConnectionCreated, lambda e, cast: f"created the agent connection {quoted(e.name)}")
tell(BuildRegistered, lambda e, cast: f"froze {connection_name(e.connection.id, cast)} as the build {quoted(e.label)}")
tell_plainly(ConnectionUpdated, "changed", connection_name)
tell_plainly(ConnectionDeleted, "deleted", connection_name)
tell_plainly(ConnectionRestored, "restored", connection_name)
tell(ConnectionTested, _tested)
tell(ScenarioCreated, lambda e, cast: f"added the {'built-in ' if e.built_in else ''}{_scenario(e, cast)}")
tell(
    ScenarioRevised,
    lambda e, cast: (
        f"{'took over the library’s corrections to' if e.from_library else 'edited'} the {_scenario(e, cast)}"
    ),
)
tell(ScenarioArchived, lambda e, cast: f"archived the {_scenario(e, cast)}")
tell(RequestRefused, _refused)
tell(
    AuditExported,
    lambda e, cast: f"exported {'part of ' if e.filter or e.project_id else ''}the audit log as {e.format}",
)
tell(
    LogVerified,
    lambda e, cast: f"had {counted(e.events, 'event')} verified, and {counted(e.faults, 'fault')} came to light",
)
tell(MasterKeyRotated, lambda e, cast: f"replaced the master key, and encrypted {counted(e.secrets, 'secret')} again")
tell(ErasurePerformed, _erased)
