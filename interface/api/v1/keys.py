"""/v1/keys"""

from application import keys
from domain.audit.moments import Moment
from domain.keys import Scope
from interface.api.context import caller, services
from interface.api.inputs import Id, Input, MomentField, one_of
from interface.api.routes import Routes
from interface.views.base import View
from interface.views.tenancy import KeyDetail, key_detail

route = Routes("API keys", "/v1/keys")


class KeyFilters(Input):
    project_id = Id()
    scope = one_of(Scope)
    at = MomentField()


class KeyList(View):
    data: list[KeyDetail]


@route("GET", "", query=KeyFilters)
def list_keys(scope: Scope | None = None, at: Moment | None = None) -> KeyList:
    """List keys, newest first

    With `at`, only those that could be used then (for a day, at any time of it), as they were then.
    """
    return KeyList(data=[key_detail(key) for key in keys.list_keys(services(), caller(), scope, at)])
