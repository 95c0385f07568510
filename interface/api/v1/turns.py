"""What the CI client calls while it runs the agent itself: /v1/test-runs/{id}/turns."""

from typing import Any

from marshmallow import fields, validate

from application.runs.relay import serving
from application.runs.relay.messages import AnswerKind, RelayedAnswer
from interface.api.routes import Routes
from interface.views.turns import FetchedTurns, fetched_turns
from interface.web.context import caller, services
from interface.web.inputs import Id, Input, Items, note_field, one_of, whole_number

route = Routes("Relay", "/v1/test-runs")

_BATCH = validate.Length(max=serving.MAX_BATCH)


class FetchTurns(Input):
    received = Items(
        Id(),
        load_default=list,
        validate=_BATCH,
        metadata={"description": "The ids of the turns and results that the last fetch gave."},
    )


class TurnAnswer(Input):
    turn_id = Id(required=True)
    kind = one_of(AnswerKind, required=True)
    text = fields.String()
    problem = note_field(5000)
    latency_ms = whole_number(0, 2**31 - 1)
    step = whole_number(0, 2**31 - 1)


class AnswerTurns(Input):
    answers = Items(fields.Nested(TurnAnswer), required=True, validate=_BATCH)


@route("POST", "/<id>/turns/fetch", body=FetchTurns, refusals=(409,), relayed=True)
def fetch_turns(id: str, received: list[str]) -> FetchedTurns:
    """Take the turns that are waiting for the client that runs the agent

    It waits up to two seconds for one. No turn is given twice. Only the credential that started the run may fetch,
    and it must go on fetching, one request at a time, while the agent works.
    """
    return fetched_turns(serving.fetch_turns(services(), caller(), id, received))


@route("POST", "/<id>/turns/answers", body=AnswerTurns, status=204, refusals=(409,), relayed=True)
def answer_turns(id: str, answers: list[dict[str, Any]]) -> None:
    """Give the agent's answers to turns that were fetched

    An answer that comes twice, or to a turn that is over, is ignored, so a request can be sent again.
    """
    serving.post_answers(services(), caller(), id, [RelayedAnswer(**each) for each in answers])
