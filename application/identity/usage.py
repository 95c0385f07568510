"""What has been used this month, as far as the caller may know of it."""

from collections import Counter
from datetime import datetime

from application.common.access import Caller
from application.common.past import first_position
from application.common.services import Services
from application.ports.store import EventQuery, Query, Reader
from domain.audit.moments import Period
from domain.common import clock
from domain.common.events import EVENTS, Event, Meter
from domain.identity.projects import Project


def usage_seen_by(services: Services, log: Reader, caller: Caller) -> dict[Meter, int]:
    """A caller who is held to some projects gets the sum of those projects, and learns nothing of the others."""
    now, seen = clock.now(), caller.visible_projects
    if seen is None or all(each.id in seen for each in log.search(Project, Query()).items):
        return {meter: log.used(meter, now) for meter in Meter}
    used = [_used_by_project(services, log, project_id, now) for project_id in seen]
    return {meter: sum(each[meter] for each in used) for meter in Meter}


def _used_by_project(services: Services, log: Reader, project_id: str, now: datetime) -> Counter[Meter]:
    """The store keeps only the organisation's totals, so this adds up the events since the process last did."""
    month, size = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0), log.size()
    counted, before = services.project_usage.last((project_id, month)) or (0, Counter())
    topics = [topic for topic, event in EVENTS.items() if event.consumes is not Event.consumes]
    first = max(counted + 1, first_position(log, Period(month, now)))
    used = before.copy()
    for record in log.records(EventQuery(project_id=project_id, topics=topics, first=first, last=size)):
        used.update(record.event.consumes())
    if size > counted:
        services.project_usage.keep((project_id, month), size, used)
    return used
