"""/v1/oauth-grants"""

from application.common.access import Permission
from application.identity.oauth import grants
from interface.api.routes import Routes
from interface.views.base import ListOf
from interface.views.grants import GrantDetail, grant_detail
from interface.web.context import caller, services
from interface.web.inputs import Id, Input

route = Routes("OAuth grants", "/v1/oauth-grants", wide=True, people_only=True)


class GrantsOf(Input):
    user_id = Id(metadata={"description": "By default, everybody whom the caller may see."})


@route("GET", "", query=GrantsOf)
def list_oauth_grants(user_id: str | None = None) -> ListOf[GrantDetail]:
    """List the MCP clients that users have let in, newest first"""
    return ListOf([grant_detail(each) for each in grants.list_grants(services(), caller(), user_id)])


@route("DELETE", "/<id>", needs=Permission.READ)
def revoke_oauth_grant(id: str) -> None:
    """Revoke a grant and its tokens: one's own, or anyone's for an admin"""
    grants.revoke_grant(services(), caller(), id)
