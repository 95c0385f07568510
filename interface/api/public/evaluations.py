"""/api/v1/public/evaluators and /evaluations"""

from typing import Any

from marshmallow import fields, validate

from application.common.idempotency import Created
from application.evaluations import evaluators, reading, starting
from domain.evaluations.evaluation import Evaluation
from interface.api.routes import Routes
from interface.views.evaluations import (
    EvaluationAccepted,
    EvaluationDetail,
    EvaluationSummary,
    EvaluatorSummary,
    evaluation_detail,
    evaluation_summary,
    evaluator_summary,
)
from interface.web.context import caller, idempotency_key, own_url, services
from interface.web.inputs import ExactDecimal, Flag, Id, Items, Patch, PublicInput, name_field, note_field
from interface.web.problems import PUBLIC_API

route = Routes("Evaluations", PUBLIC_API)

_MAX_WEIGHT = 1000
_MAX_PROMPT = 20_000


class EvaluationTerms(PublicInput):
    evaluator_ids = Items(Id(), allow_none=True, validate=validate.Length(max=200))
    evaluator_weights = fields.Dict(keys=Id(), values=ExactDecimal(_MAX_WEIGHT))
    case_threshold = ExactDecimal(1)
    pass_rate_threshold = ExactDecimal(1)


class EvaluatorFilters(PublicInput):
    include_blocked = fields.Boolean(load_default=True)


class RubricFields(PublicInput):
    description = note_field()
    weight = ExactDecimal(_MAX_WEIGHT)
    threshold = ExactDecimal(1)
    needs_expected_output = Flag()


class CreateRubric(RubricFields):
    name = name_field(required=True)
    slug = fields.String(validate=validate.Regexp(r"^[a-z0-9_-]{1,80}$"))
    prompt = note_field(_MAX_PROMPT, 1, allow_none=False, required=True)


class UpdateRubric(RubricFields, Patch):
    name = name_field()
    prompt = note_field(_MAX_PROMPT, 1, allow_none=False)


@route("GET", "/evaluators", query=EvaluatorFilters)
def list_evaluators(include_blocked: bool) -> list[EvaluatorSummary]:
    """List the built-in evaluators and the organisation's own"""
    offers = evaluators.list_evaluators(services(), caller())
    return [evaluator_summary(offer) for offer in offers if include_blocked or not offer.blocked]


@route("POST", "/evaluators", body=CreateRubric, status=201, refusals=(409,))
def create_evaluator(**given: Any) -> Created[EvaluatorSummary]:
    """Add a rubric, for every project of the organisation

    `prompt` is the question that the judge scores. It is encrypted, and never shown again.
    """
    return evaluators.create_rubric(services(), caller(), given, idempotency_key()).map(evaluator_summary)


@route("PATCH", "/evaluators/<id>", body=UpdateRubric, refusals=(409,))
def update_evaluator(id: str, **changes: Any) -> EvaluatorSummary:
    """Change a rubric that this project added"""
    return evaluator_summary(evaluators.update_rubric(services(), caller(), id, changes))


@route("DELETE", "/evaluators/<id>")
def delete_evaluator(id: str) -> None:
    """Delete a rubric that this project added. Its scores stay"""
    evaluators.delete_rubric(services(), caller(), id)


@route("POST", "/executions/<id>/evaluations", body=EvaluationTerms, status=202, refusals=(402, 409))
def start_evaluation(id: str, **terms: Any) -> Created[EvaluationAccepted]:
    """Score an execution that has completed

    Without `evaluatorIds`, every evaluator that is not blocked is used.
    """
    asked = starting.EvaluationRequest(**terms)
    return starting.start_evaluation(services(), caller(), id, asked, idempotency_key()).map(_accepted)


@route("GET", "/executions/<id>/evaluations")
def list_evaluations(id: str) -> list[EvaluationSummary]:
    """List an execution's evaluations, newest first"""
    return [evaluation_summary(each) for each in reading.list_evaluations(services(), caller(), id)]


@route("GET", "/evaluations/<id>", polled=True)
def get_evaluation(id: str) -> EvaluationDetail:
    """Read an evaluation, with each score so far"""
    return evaluation_detail(reading.read_evaluation(services(), caller(), id))


def _accepted(evaluation: Evaluation) -> EvaluationAccepted:
    status = evaluation_summary(evaluation).status
    return EvaluationAccepted(evaluation.id, status, own_url(f"{PUBLIC_API}/evaluations/{evaluation.id}"))
