"""Signing in and out."""

from dataclasses import dataclass, field
from datetime import datetime

from application.common.access import Caller, Permission, changing, reading
from application.common.services import Services
from application.identity.keys import new_token
from application.identity.passwords import RequestOrigin, authenticate, set_password
from application.identity.permissions import UserAccess, access_of, organizations_of
from application.ports.store import Query, TokenKind
from domain.common import clock
from domain.common.actors import Actor
from domain.common.aggregates import new_id
from domain.common.errors import Forbidden, Invalid, NotFound, Unauthorized
from domain.identity.sessions import LIFETIME, SESSION_START, Session, SignedIn
from domain.identity.users import User


@dataclass(frozen=True)
class SignedInUser:
    """Someone who is signed in."""

    session: Session
    access: UserAccess
    token: str = field(repr=False)


def sign_in(
    services: Services, email: str, password: str, origin: RequestOrigin, organization_id: str | None = None
) -> SignedInUser:
    """Signs in to the organisation that is named, or else to the oldest one that the user belongs to."""
    user = authenticate(services, email, password, origin)
    if organization_id is None and not (found := organizations_of(services, user.id)):
        raise Forbidden("This account is in no organisation. Ask an admin for an invitation.")
    return open_session(services, user, organization_id or found[0].organization.id, origin)


def switch_organization(
    services: Services, signed: SignedInUser, organization_id: str, origin: RequestOrigin
) -> SignedInUser:
    """The new session ends when the old one would have, so that switching never stands in for the password."""
    moved = open_session(services, signed.access.user, organization_id, origin, signed.session.expires_at)
    close_session(services, signed.access.caller(None, origin.request_id), signed.session.id)
    return moved


def change_password(
    services: Services, signed: SignedInUser, password: str, new_password: str, origin: RequestOrigin
) -> SignedInUser:
    """Every session ends, and a new one is opened in the place of this."""
    try:
        user = authenticate(services, signed.access.user.email, password, origin)
    except Unauthorized:
        raise Invalid("password", "This is not the current password.") from None
    user = set_password(services, Actor(f"user:{user.id}"), user.id, new_password, origin.request_id)
    return open_session(services, user, signed.access.organization.id, origin)


def open_session(
    services: Services, user: User, log_id: str, origin: RequestOrigin, until: datetime | None = None
) -> SignedInUser:
    """`user` is as it was when its password was proved, so a reset made since voids the session."""
    missing = NotFound(f"There is no organisation with the id {log_id}.")
    if log_id not in services.store.log_ids()[1:]:
        raise missing
    with services.store.command(log_id, Actor(f"user:{user.id}"), origin.request_id) as tx:
        if (access := access_of(tx, user.id)) is None:
            raise missing
        session = Session.begin(
            new_id(),
            SignedIn,
            user_id=user.id,
            password_no=user.password_no,
            expires_at=until or tx.now + LIFETIME,
            address=origin.address,
            user_agent=origin.user_agent,
        )
        token = new_token(SESSION_START)
        tx.keep_token(TokenKind.SESSION, token, session.id)
        tx.add(session)
        return SignedInUser(session, access, token)


def recognise(services: Services, token: str) -> SignedInUser:
    """The role is read each time, so a change to it holds from the next request."""
    if owner := services.store.token_owner(TokenKind.SESSION, token):
        with services.store.read(owner[0]) as log:
            session = log.load(Session, owner[1])
            access = access_of(log, session.user_id) if session else None
        if session and access and _is_open(session, access):
            return SignedInUser(session, access, token)
    raise Unauthorized("This session has ended. Sign in again.")


def list_sessions(services: Services, caller: Caller, user_id: str | None = None) -> list[Session]:
    """Lists a user's open sessions, newest first. By default, the user is the caller."""
    user_id = user_id or caller.user_id()
    with reading(services, caller, Permission.READ if user_id == caller.user_id() else Permission.SEE_PEOPLE) as log:
        access, now = access_of(log, user_id), clock.now()
        recent = log.search(Session, Query(parent_id=user_id, active=True, created_after=now - LIFETIME)).items
        return [each for each in recent if access and _is_open(each, access)]


def close_session(services: Services, caller: Caller, id: str) -> None:
    """Users can close their own sessions, and an admin can close anyone's."""
    user_id = caller.user_id()
    with changing(services, caller, Permission.READ) as tx:
        if (session := tx.load(Session, id)) is None:
            raise NotFound(f"There is no session with the id {id[:100]}.")
        if session.user_id != user_id:
            caller.require(Permission.ADMINISTER)
        session.close()
        tx.add(session)


def _is_open(session: Session, access: UserAccess) -> bool:
    return session.is_open(access.user, clock.now()) and access.covers(session)
