"""Sentences about OAuth clients and grants."""

from domain.audit.sentences.registry import Cast, quoted, tell
from domain.identity.keys import Scope
from domain.identity.oauth.clients import ClientRegistered, OAuthClient
from domain.identity.oauth.grants import Cause, Grant, GrantGiven, GrantRevoked, TokensIssued
from domain.identity.projects import Project
from domain.identity.users import User

_BECAUSE = {
    Cause.REQUESTED: "",
    Cause.CODE_REUSED: ", because its code was used twice",
    Cause.REFRESH_TOKEN_REUSED: ", because a refresh token was used twice",
    Cause.TOO_MANY_REFRESHES: ", because it was refreshed too often",
}


def client(id: str, cast: Cast) -> str:
    return quoted(cast(OAuthClient, id).name)


def _given(event: GrantGiven, cast: Cast) -> str:
    may = "read and write" if event.scope is Scope.WRITE else "read"
    return f"allowed {client(event.client_id, cast)} to {may} in {quoted(cast(Project, event.project_id).name)}"


def _revoked(event: GrantRevoked, cast: Cast) -> str:
    grant = cast(Grant, event.originator_id)
    giver = "they" if event.actor == grant.actor.id else cast(User, grant.user_id).email
    return f"revoked the access that {giver} had given to {client(grant.client_id, cast)}{_BECAUSE[event.cause]}"


tell(ClientRegistered, lambda e, cast: f"registered the OAuth client {quoted(e.name)}")
tell(GrantGiven, _given)
tell(TokensIssued, lambda e, cast: "got an access token" if e.issue_no == 1 else "renewed an access token")
tell(GrantRevoked, _revoked)
