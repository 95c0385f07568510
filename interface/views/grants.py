"""OAuth grants."""

from application.identity.oauth.grants import GrantDetails
from domain.common.clock import iso_or_none
from domain.identity.keys import Scope
from domain.identity.oauth.clients import destination
from interface.views.base import Id, Time, View


class GrantDetail(View):
    grant_id: Id
    client_id: Id
    client_name: str
    """The name that the client gave itself. It is not verified."""
    redirect_host: str
    user_id: Id
    email: str
    project_id: Id
    project_name: str
    scope: Scope
    """The most that the grant allows. The user's role may allow less."""
    created_at: Time
    token_issued_at: Time | None
    expires_at: Time


def grant_detail(granted: GrantDetails) -> GrantDetail:
    grant = granted.grant
    return GrantDetail.of(
        grant,
        grant_id=grant.id,
        client_name=granted.client.name,
        redirect_host=destination(grant.redirect_uri),
        email=granted.user.email,
        project_name=granted.project.name,
        token_issued_at=iso_or_none(grant.issued_at),
    )
