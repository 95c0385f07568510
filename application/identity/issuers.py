"""Whether whoever made a link still has access. A link never works for longer than its maker's access lasts."""

from application.common.access import Permission
from application.identity.oauth.grants import why_ended
from application.identity.permissions import access_of
from application.ports.store import EventQuery, Query, Reader
from domain.common import clock
from domain.common.actors import Actor
from domain.common.aggregates import Aggregate
from domain.identity.keys import ApiKey
from domain.identity.oauth.grants import Grant


def issuer_still_may(log: Reader, link: Aggregate, permission: Permission) -> bool:
    """This is asked each time that a link is used, so it holds however the access was lost, and in older stores."""
    made, now = next(log.records(EventQuery(stream=link.id, limit=1))).envelope, clock.now()
    if made.actor.startswith("service:"):
        keys = log.search(ApiKey, Query(lookup=made.actor.removeprefix("service:"))).items
        return any(key.is_valid(now) for key in keys)
    if (user_id := Actor(made.actor).user_id) is None:
        return True  # The operator made it.
    access = access_of(log, user_id)
    if access is None or not access.covers(link) or permission not in access.permissions:
        return False
    return made.client is None or any(
        (grant.client_id, grant.project_id) == (made.client, link.project)
        and grant.created_on <= link.created_on
        and not why_ended(log, grant, now)
        for grant in log.search(Grant, Query(parent_id=user_id, active=True)).items
    )
