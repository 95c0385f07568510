"""/v1/worlds/{id}/try"""

from datetime import UTC, datetime
from typing import Any

from marshmallow import ValidationError, fields, validates

from application.cases import world_trials
from interface.api.routes import Routes
from interface.views.world_trials import WorldTrial, world_trial
from interface.web.context import caller, services
from interface.web.inputs import Id, Input, Items, name_field

route = Routes("World trials", "/v1/worlds")


class CallToTry(Input):
    tool = name_field(required=True)
    arguments = fields.Dict()


class TrialRequest(Input):
    project_id = Id()
    calls = Items(fields.Nested(CallToTry), required=True)
    state = fields.Dict(metadata={"description": "Records to lay over the world's, as in a scenario."})
    now = fields.AwareDateTime(
        default_timezone=UTC,
        metadata={"description": "The time that tools see, unless the world has its own. By default, the present."},
    )
    forward_last = fields.Boolean(
        metadata={"description": "If the last call is of a forwarded tool, really send it. The log notes that."}
    )

    @validates("now")
    def _in_range(self, now: datetime, **_: Any) -> None:
        if not 1971 <= now.year <= 9000:
            raise ValidationError("Must be in the years 1971 to 9000.")


@route("POST", "/<id>/try", body=TrialRequest, refusals=(409,))
def try_tools(id: str, **asked: Any) -> WorldTrial:
    """Try calls in order, on a private copy of a world

    It takes up to 50 calls, and may be asked 60 times a minute. Without `forward_last`, nothing is forwarded.
    """
    return world_trial(world_trials.try_tools(services(), caller(), id, **asked))
