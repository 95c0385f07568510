"""Sentences about OAuth clients and grants."""

from domain.audit.sentences.registry import Lookup, describe, quoted
from domain.identity.keys import Scope
from domain.identity.oauth.clients import ClientRegistered, OAuthClient
from domain.identity.oauth.grants import Grant, GrantGiven, GrantRevoked, RevocationCause, TokensIssued
from domain.identity.projects import Project
from domain.identity.users import User

_BECAUSE = {
    RevocationCause.REQUESTED: "",
    RevocationCause.CODE_REUSED: ", because its code was used twice",
    RevocationCause.REFRESH_TOKEN_REUSED: ", because a refresh token was used twice",
    RevocationCause.TOO_MANY_REFRESHES: ", because it was refreshed too often",
}


def client(id: str, lookup: Lookup) -> str:
    return quoted(lookup(OAuthClient, id).name)


def _given(event: GrantGiven, lookup: Lookup) -> str:
    may = "read and write" if event.scope is Scope.WRITE else "read"
    return f"allowed {client(event.client_id, lookup)} to {may} in {quoted(lookup(Project, event.project_id).name)}"


def _revoked(event: GrantRevoked, lookup: Lookup) -> str:
    grant = lookup(Grant, event.originator_id)
    giver = "they" if event.actor == grant.actor.id else lookup(User, grant.user_id).email
    return f"revoked the access that {giver} had given to {client(grant.client_id, lookup)}{_BECAUSE[event.cause]}"


describe(ClientRegistered, lambda e, lookup: f"registered the OAuth client {quoted(e.name)}")
describe(GrantGiven, _given)
describe(TokensIssued, lambda e, lookup: "got an access token" if e.issue_no == 1 else "renewed an access token")
describe(GrantRevoked, _revoked)
