"""Links that download an evaluation's PDF with no key."""

import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from application.common import rate_limits
from application.common.access import Caller, Permission, changing
from application.common.locale import Locale
from application.common.services import Services
from application.evaluations.reports import Report, download_report
from application.identity.issuers import issuer_still_may
from application.ports.store import TokenKind
from domain.common import clock
from domain.common.actors import Actor
from domain.common.aggregates import new_id
from domain.common.errors import NotFound
from domain.evaluations.evaluation import Evaluation
from domain.evaluations.reports import LINK_LIFE, Language, ReportLink, ReportLinkIssued

T = TypeVar("T")

NO_SUCH_LINK = "There is no such download. A link works for one hour."
"""This is the answer whatever the cause, so that nobody learns which tokens have existed."""

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_ACTOR = Actor("system:downloads")


@dataclass(frozen=True)
class IssuedLink:
    token: str = field(repr=False)
    expires_at: datetime


def issue_link(services: Services, caller: Caller, id: str, lang: Language) -> IssuedLink:
    token = secrets.token_urlsafe(32)
    with changing(services, caller) as tx:
        evaluation = caller.load(tx, Evaluation, id)
        evaluation.require_completed()
        link = ReportLink.begin(
            new_id(), ReportLinkIssued, **evaluation.owner_ids, lang=lang, expires_at=tx.now + LINK_LIFE, live=True
        )
        tx.add(link)
        tx.keep_token(TokenKind.DOWNLOAD, token, link.id)
        return IssuedLink(token, link.expires_at)


def follow_link(
    services: Services, token: str, locales: Mapping[Language, Locale], render: Callable[[Report], T], request_id: str
) -> T:
    """Each link has the rate limit of a key, since each download makes a PDF and an event."""
    owner = services.store.token_owner(TokenKind.DOWNLOAD, token) if _TOKEN.fullmatch(token) else None
    if owner is None:
        raise NotFound(NO_SUCH_LINK)
    log_id, link_id = owner
    with services.store.read(log_id) as log:
        link = log.load(ReportLink, link_id)
        if link is None or not link.works(clock.now()) or not issuer_still_may(log, link, Permission.READ):
            raise NotFound(NO_SUCH_LINK)
    rate_limits.count(services, link.id, services.rate_limit).require("downloads")
    holder = Caller(_ACTOR, log_id, link.project_id, frozenset({Permission.READ}), request_id)
    return download_report(services, holder, link.evaluation_id, locales[link.lang], render, link.id)
