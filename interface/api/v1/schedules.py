"""/v1/schedules"""

from typing import Any

from marshmallow import fields, post_load, validate

from application.common.idempotency import Created
from application.ports.store import Query
from application.schedules import editing, firing, reading
from domain.cases.scenario_parsing import MAX_KEY
from domain.common.errors import Invalid
from domain.runs.run import MAX_CASES, MAX_REPEATS
from interface.api.routes import Routes
from interface.views.base import PageOf, page_of
from interface.views.run_shapes import TestRun
from interface.views.runs import test_run
from interface.views.schedules import ScheduleDetail, schedule_detail
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import Flag, Id, Input, Items, Paged, note_field, whole_number
from interface.web.run_options import policy_ids_field

route = Routes("Schedules", "/v1/schedules")


class ScheduleEdit(Input):
    project_id = Id()
    label = note_field(200)
    cron = note_field(200, allow_none=False)
    timezone = note_field(100, allow_none=False, metadata={"description": "An IANA name. By default, UTC."})
    build_id = Id(data_key="agent_build_id", allow_none=True)
    scenario_keys = Items(fields.String(), validate=validate.Length(max=MAX_CASES), allow_none=True)
    world = note_field(MAX_KEY, least=1, metadata={"description": "A world's key. Only its scenarios run."})
    repeats = whole_number(1, MAX_REPEATS)
    policy_ids = policy_ids_field(allow_none=True)
    paused = Flag()
    enabled = Flag(metadata={"description": "The opposite of `paused`."})

    @post_load
    def _in_one_spelling(self, given: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "enabled" in given:
            paused = not given.pop("enabled")
            if given.setdefault("paused", paused) != paused:
                raise Invalid("enabled", "It is the opposite of `paused`. Give only one of them.")
        for name in given.keys() & {"scenario_keys", "policy_ids"}:
            given[name] = tuple(dict.fromkeys(given[name] or ()))
        return given


class NewSchedule(ScheduleEdit):
    cron = note_field(200, allow_none=False, required=True)


@route("GET", "", query=Paged)
def list_schedules(**paging: Any) -> PageOf[ScheduleDetail]:
    """List the project's schedules, newest first"""
    return page_of(reading.list_schedules(services(), caller(), Query(**paging)).map(schedule_detail))


@route("POST", "", body=NewSchedule, status=201, refusals=(402, 404, 409))
def create_schedule(paused: bool = False, **given: Any) -> Created[ScheduleDetail]:
    """Add a schedule

    With no `agent_build_id` it tests the project's default build, and with no `scenario_keys` it runs all scenarios,
    or all of those in `world`.
    """
    return editing.create_schedule(services(), caller(), given, paused, idempotency_key()).map(schedule_detail)


@route("GET", "/<id>")
def get_schedule(id: str) -> ScheduleDetail:
    """Read a schedule"""
    return schedule_detail(reading.read_schedule(services(), caller(), id))


@route("PATCH", "/<id>", body=ScheduleEdit, refusals=(402, 409))
def update_schedule(id: str, paused: bool | None = None, **changes: Any) -> ScheduleDetail:
    """Change, pause or resume a schedule"""
    return schedule_detail(editing.update_schedule(services(), caller(), id, changes, paused))


@route("DELETE", "/<id>", refusals=(409,))
def delete_schedule(id: str) -> None:
    """Delete a schedule. Its runs stay"""
    editing.delete_schedule(services(), caller(), id)


@route("POST", "/<id>/run", body=Input, status=202, refusals=(402, 409))
def run_schedule(id: str) -> Created[TestRun]:
    """Run a schedule now, whether or not it is paused"""
    return firing.run_now(services(), caller(), id, idempotency_key()).map(test_run)
