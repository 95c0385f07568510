"""/v1/redteam"""

from typing import Any

from marshmallow import fields, validate

from application.common.idempotency import Created
from application.generation import redteam
from application.runs.reading import read_gaps
from domain.generation.redteam.suite import MAX_PER_TECHNIQUE, MAX_SEED
from domain.generation.redteam.techniques import Technique
from interface.api.routes import Routes
from interface.views.redteam import RedTeamResult, RedTeamRun, redteam_result, redteam_run
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import Id, Input, Items, one_of, whole_number
from interface.web.run_options import RUN_OPTIONS

route = Routes("Red team", "/v1/redteam")


class StartSuite(Input):
    project_id = Id()
    build_id = Id(data_key="agent_build_id", allow_none=True)
    world = fields.String(metadata={"description": "The key of a world, whose own scenarios are then attacked."})
    seed = whole_number(0, MAX_SEED)
    techniques = Items(one_of(Technique), validate=validate.Length(1, 50), allow_none=True)
    per_technique = whole_number(1, MAX_PER_TECHNIQUE)

    class Meta:
        include = RUN_OPTIONS


@route("POST", "/suite", body=StartSuite, status=202, refusals=(402, 404, 409))
def start_redteam_suite(**asked: Any) -> Created[RedTeamRun]:
    """Test the agent against manipulative customers

    The same seed gives the same scenarios, so that two runs compare. By default it is 0, with every technique.
    """
    return redteam.start_suite(services(), caller(), redteam.SuiteRequest(**asked), idempotency_key()).map(redteam_run)


@route("GET", "/runs/<id>")
def get_redteam_run(id: str) -> RedTeamResult:
    """Read a red team run, grouped by technique"""
    return redteam_result(redteam.read_suite_run(services(), caller(), id), read_gaps(services(), caller(), id))
