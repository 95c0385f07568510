"""Every kind of aggregate. Importing one registers its events."""

from domain.aggregates import Aggregate
from domain.ai import ModelCall
from domain.architect.drafts import DraftSet
from domain.audit.erasure import Erasure
from domain.audit.notices import AuditExport, MasterKeyRotation, RefusedRequest, Verification
from domain.cases.imports import CaseImport
from domain.cases.reply_case import ReplyCase
from domain.connections.build import Build
from domain.connections.connection import Connection
from domain.errors import Misconfigured
from domain.evaluations.evaluation import Evaluation, Score
from domain.evaluations.reports import ReportDownload, ReportLink, Summary
from domain.evaluations.rubrics import Rubric
from domain.events import EVENTS, Event
from domain.invitations import Invitation
from domain.keys import ApiKey
from domain.log.opening import Log
from domain.oauth.clients import OAuthClient
from domain.oauth.grants import Grant
from domain.organizations import Organization
from domain.plans import Plan
from domain.projects import Project
from domain.runs.attempt import Attempt
from domain.runs.run import Run
from domain.runs.sandbox import Sandbox
from domain.scenarios.scenario import Scenario
from domain.schedules import Schedule
from domain.sessions import FailedSignIn, Session
from domain.suites import Suite
from domain.users import Membership, User

_KINDS: tuple[type[Aggregate], ...] = (
    ApiKey,
    DraftSet,
    Evaluation,
    ModelCall,
    ReportDownload,
    ReportLink,
    Rubric,
    Score,
    Summary,
    Attempt,
    AuditExport,
    Build,
    CaseImport,
    Connection,
    Erasure,
    FailedSignIn,
    Grant,
    Invitation,
    Log,
    MasterKeyRotation,
    Membership,
    OAuthClient,
    Organization,
    Plan,
    Project,
    RefusedRequest,
    ReplyCase,
    Run,
    Sandbox,
    Scenario,
    Schedule,
    Session,
    Suite,
    User,
    Verification,
)
AGGREGATES = {kind.TOPIC: kind for kind in _KINDS}


def event_type(topic: str) -> type[Event]:
    if topic not in EVENTS:
        raise Misconfigured(f"The log holds an event '{topic}' that this release does not know. Upgrade Testigo.")
    return EVENTS[topic]


def aggregate_type(topic: str) -> type[Aggregate]:
    """The kind of aggregate that emits an event of this topic."""
    return AGGREGATES[topic.partition(".")[0]]
