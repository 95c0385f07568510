"""Starting and cancelling runs."""

from typing import Any

from marshmallow.validate import Length

from application.common.idempotency import Created
from application.evaluations.starting import EvaluationRequest
from application.runs import ending, plan_runs, starting
from domain.runs.run import Run, RunOptions
from interface.api.v1.runs import StartRun
from interface.mcp.answers import Answer, answer
from interface.mcp.tool import ById, Call, Effect, Idempotent, Tools, about
from interface.mcp.tools.results import brief_run
from interface.web.inputs import Id, Items
from interface.web.run_options import PLAN_RUN_OPTIONS, RUN_OPTIONS

tool = Tools()


class RunScenarios(StartRun, Idempotent):
    build_id = Id(data_key="agentBuildId", **about("By default, the project's default build."))


class RunPlan(ById, Idempotent):
    connection_id = Id(data_key="agentConnectionId", **about("By default, the plan's."))

    class Meta:
        include = PLAN_RUN_OPTIONS


class RunPlanAndEvaluate(RunPlan):
    evaluator_ids = Items(Id(), validate=Length(1, 200), **about("These then score the replies. See list_evaluators."))


class RunSuite(RunPlan):
    connection_id = Id(data_key="agentConnectionId", required=True)

    class Meta:
        include = RUN_OPTIONS


@tool(Effect.CALLS_AGENT, RunScenarios)
def run_scenarios(call: Call, idempotency_key: str | None = None, **asked: Any) -> Answer:
    """Start a run of billing scenarios on a build: all of them, unless scenarioKeys or scenarioIds choose some."""
    started = starting.start_run(call.services, call.caller, starting.RunRequest(**asked), idempotency_key)
    return _accepted(started.map(lambda state: state.run))


@tool(Effect.CALLS_AGENT, RunSuite)
def run_suite(call: Call, id: str, connection_id: str, idempotency_key: str | None = None, **asked: Any) -> Answer:
    """Start a run of a suite's cases. Their messages go to the real agent behind the connection."""
    options = RunOptions(**asked)
    return _accepted(starting.start_suite_run(call.services, call.caller, id, connection_id, options, idempotency_key))


@tool(Effect.CALLS_AGENT, RunPlanAndEvaluate)
def run_plan(call: Call, id: str, idempotency_key: str | None = None, **asked: Any) -> Answer:
    """Start a run of a plan. Its messages go to the real agent behind the connection."""
    evaluation = EvaluationRequest(asked.pop("evaluator_ids")) if "evaluator_ids" in asked else None
    request = plan_runs.ExecutionRequest(**asked, evaluation=evaluation)
    return _accepted(plan_runs.start_execution(call.services, call.caller, id, request, idempotency_key))


@tool(Effect.OVERWRITES, ById)
def cancel_run(call: Call, id: str) -> Answer:
    """Cancel a run. It cannot be resumed. Attempts that have finished keep their verdicts."""
    return brief_run(ending.cancel_run(call.services, call.caller, id))


def _accepted(started: Created[Run]) -> Answer:
    run = started.value
    return answer(
        test_run_id=run.id,
        number=run.number,
        status=run.status,
        cases=len(run.cases),
        provider_calls=run.provider_calls.total if run.provider_calls else None,
        idempotent=started.replayed or None,
        next="Call get_run with waitSeconds.",
    )
