"""/api/v1/public/executions"""

from typing import Any

from marshmallow import fields, validate

from application.common.idempotency import Created
from application.evaluations.starting import EvaluationRequest
from application.ports.store import Query
from application.runs import plan_runs, reading
from domain.common.errors import Invalid
from domain.runs.results import Ending
from domain.runs.run import Run, RunStatus
from interface.api.public.evaluations import EvaluationTerms
from interface.api.routes import Routes
from interface.views.executions import (
    ExecutionAccepted,
    ExecutionDetail,
    ExecutionSummary,
    execution_detail,
    execution_status,
    execution_summary,
)
from interface.web.context import caller, idempotency_key, own_url, services
from interface.web.inputs import Flag, Id, PublicInput, limit_field
from interface.web.problems import PUBLIC_API
from interface.web.run_options import PLAN_RUN_OPTIONS

route = Routes("Executions", PUBLIC_API)

_STATUSES: dict[str, dict[str, Any]] = {
    "pending": {"statuses": [RunStatus.QUEUED]},
    "running": {"statuses": [RunStatus.RUNNING]},
    "completed": {"facets": {"ending": [Ending.COMPLETED]}},
    "failed": {"facets": {"ending": [ending for ending in Ending if ending is not Ending.COMPLETED]}},
}


class StartExecution(EvaluationTerms):
    evaluate = Flag()
    project_id = Id()
    connection_id = Id(data_key="agentConnectionId", allow_none=True)
    runtime_vars = fields.Dict()

    class Meta:
        include = PLAN_RUN_OPTIONS


class ExecutionFilters(PublicInput):
    project_id = Id()
    test_plan_id = Id()
    status = fields.String(validate=validate.OneOf(_STATUSES))
    limit = limit_field()


@route("POST", "/test-plans/<id>/executions", body=StartExecution, status=202, refusals=(402, 409))
def start_execution(id: str, evaluate: bool | None = None, **asked: Any) -> Created[ExecutionAccepted]:
    """Run a plan, with its cases and its connection as they now are"""
    terms = {name: asked.pop(name) for name in EvaluationTerms().fields if name in asked}
    if evaluate is None and any(terms.values()):
        raise Invalid("evaluate", "The request says how to evaluate, so say whether to: true or false.")
    request = plan_runs.ExecutionRequest(**asked, evaluation=EvaluationRequest(**terms) if evaluate else None)
    return plan_runs.start_execution(services(), caller(), id, request, idempotency_key()).map(_accepted)


@route("GET", "/executions", query=ExecutionFilters)
def list_executions(limit: int, test_plan_id: str | None = None, status: str = "") -> list[ExecutionSummary]:
    """List executions, newest first"""
    query = Query(limit=limit, parent_id=test_plan_id, **_STATUSES.get(status, {}))
    return [execution_summary(run) for run in reading.list_runs(services(), caller(), query).items]


@route("GET", "/executions/<id>", polled=True)
def get_execution(id: str) -> ExecutionDetail:
    """Read an execution, with each result"""
    return execution_detail(reading.read_run(services(), caller(), id))


def _accepted(run: Run) -> ExecutionAccepted:
    return ExecutionAccepted(run.id, execution_status(run), own_url(f"{PUBLIC_API}/executions/{run.id}"))
