"""Every kind of aggregate. Importing one registers its events."""

from domain.agents.build import Build
from domain.agents.connections.connection import Connection
from domain.audit.erasure import Erasure
from domain.audit.notices import AuditExport, MasterKeyRotation, RefusedRequest, Verification
from domain.cases.imports import CaseImport
from domain.cases.plans import Plan
from domain.cases.reply_case import ReplyCase
from domain.cases.scenario import Scenario
from domain.cases.suites import Suite
from domain.common.aggregates import Aggregate
from domain.common.events import EVENTS as EVENTS
from domain.common.model_calls import ModelCall
from domain.evaluations.evaluation import Evaluation, Score
from domain.evaluations.reports import ReportDownload, ReportLink, Summary
from domain.evaluations.rubrics import Rubric
from domain.generation.architect.drafts import DraftSet
from domain.identity.invitations import Invitation
from domain.identity.keys import ApiKey
from domain.identity.oauth.clients import OAuthClient
from domain.identity.oauth.grants import Grant
from domain.identity.organizations import Organization
from domain.identity.projects import Project
from domain.identity.sessions import FailedSignIn, Session
from domain.identity.users import Membership, User
from domain.log.opening import Log
from domain.runs.attempt import Attempt
from domain.runs.run import Run
from domain.sandboxes.sandbox import Sandbox
from domain.schedules.schedule import Schedule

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


def aggregate_type(topic: str) -> type[Aggregate]:
    """The kind of aggregate that emits an event of this topic."""
    return AGGREGATES[topic.partition(".")[0]]
