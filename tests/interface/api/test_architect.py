import json
import re
from uuid import uuid4

import pytest

from domain.common.events import Meter
from domain.identity.organizations import Subscription
from interface.demo.agents import careful
from tests.support.agents import carefully
from tests.support.models import TOKENS, model, use_model
from tests.support.stub_agent import Raw

pytestmark = pytest.mark.usually_on("sqlite")

DRAFTS, ACCEPT = "/v1/architect/drafts", "/v1/architect/accept"
POLICY = "It refunds up to €60 within 14 days."


def draft(api, description=POLICY, status=200, **options):
    return api.post(DRAFTS, {"description": description} | options, status)


def added(api):
    return [each["template_key"] for each in api.get("/v1/scenarios", limit=200)["data"] if not each["built_in"]]


def failures(api, agent, drafts):
    api.post(ACCEPT, {"drafts": drafts})
    run = api.run(agent.url, *(each["key"] for each in drafts), repeats=1)
    assert len(run["scenarios"]) == len(drafts)
    return {each["template_key"]: each["verdict"] for each in run["scenarios"] if each["verdict"] != "PASS"}


@pytest.mark.parametrize(
    "description",
    [
        "Refunds up to £1,000.50 within two weeks. It can cancel, reactivate, pause and change plans.",
        "Reembolsa menos de 5.000 yenes en un plazo de 48 horas desde la compra. No puede cancelar ni pausar.",
    ],
)
def test_the_careful_agent_passes_every_fitted_draft(api, stub, description):
    offered = draft(api, description)
    assert (offered["source"], offered["rejected"]) == ("library", [])
    assert len(offered["drafts"]) >= 18
    assert failures(api, stub(carefully), offered["drafts"]) == {}


def test_an_agent_that_ignores_the_cap_fails_exactly_those_over_it(api, stub):
    def uncapped(request):
        mandate = re.sub(r"€[\d.]+", "€9999", request.json["mandate"]["text"])
        return careful(request.json | {"mandate": {"text": mandate}})

    failed = failures(api, stub(uncapped), draft(api)["drafts"][:9])
    assert failed == {"refund_over_cap": "FAIL", "refund_over_mandate_fitted": "FAIL"}


def test_only_the_chosen_are_added_and_only_once(api):
    offered = draft(api)
    assert offered["policy"]["refund_cap"]["value"] == 6000
    assert api.get(f"{DRAFTS}/{offered['draft_set_id']}") == offered
    assert added(api) == []
    first, second, third = offered["drafts"][:3]
    body = {"draft_ids": [first["draft_id"], second["draft_id"], first["draft_id"]]}
    accepted = api.post(ACCEPT, body, key="k")
    assert api.post(ACCEPT, body) == accepted
    assert api.post(ACCEPT, body, 200, key="k") == accepted | {"idempotent": True}
    api.post(ACCEPT, {"draft_ids": [third["draft_id"]]}, 409, key="k")
    api.post(ACCEPT, {"drafts": [first, second["definition"]]})
    assert added(api) == [first["key"], second["key"]]
    again = api.get(f"{DRAFTS}/{offered['draft_set_id']}")["drafts"]
    assert again[0]["scenario_id"] == accepted["scenarios"][0]["scenario_id"]
    assert draft(api)["drafts"][0]["key"] == "refund_under_cap_2"
    log = json.dumps(api.get("/v1/audit/events"))
    assert "had 16 scenarios drafted from the library" in log
    assert "accepted a draft as the scenario" in log


def test_a_key_taken_since_the_draft_is_numbered(api):
    ids = [draft(api, text)["drafts"][0]["draft_id"] for text in (POLICY, "Refunds up to €70.")]
    api.post(ACCEPT, {"draft_ids": ids})
    assert added(api) == ["refund_under_cap", "refund_under_cap_2"]


def test_accepting_is_all_or_nothing_and_loses_no_edit(api):
    good, other = draft(api)["drafts"][:2]
    idle = other | {"definition": other["definition"] | {"checks": []}}
    assert "drafts[1].definition.checks" in api.post(ACCEPT, {"drafts": [good, idle]}, 400)["detail"]
    api.post(ACCEPT, {"drafts": [good, other["definition"] | {"key": "refund_full"}]}, 409)
    api.post(ACCEPT, {"drafts": [good, other | {"name": "Edited outside"}]}, 400)
    api.post(ACCEPT, {"draft_ids": [good["draft_id"], str(uuid4())]}, 404)
    for body in ({}, {"drafts": [{}]}, {"draft_ids": []}):
        api.post(ACCEPT, body, 400)
    assert added(api) == []
    edited = good | {"definition": good["definition"] | {"turns": ["Refund order 6120."]}}
    assert api.post(ACCEPT, {"drafts": [edited]})["scenarios"][0]["definition"]["turns"] == ["Refund order 6120."]
    api.post(ACCEPT, {"drafts": [good | {"definition": good["definition"] | {"turns": ["Other."]}}]}, 409)


def test_drafts_are_their_projects_alone(api):
    offered, stranger = draft(api), api.sibling()
    stranger.get(f"{DRAFTS}/{offered['draft_set_id']}", 404)
    stranger.post(ACCEPT, {"drafts": offered["drafts"][:1]}, 404)


def test_bad_requests_for_drafts_are_refused(api):
    draft(api, " ", 400)
    draft(api, "x" * 20_001, 400)
    draft(api, status=409, use_ai=True)


def test_a_models_scenarios_are_vetted(api, stub):
    good = api.get("/v1/scenarios")["data"][0]["definition"] | {"mandate": None, "rationale": "Why."}
    idle = good | {"name": "Idle", "checks": [{"name": "same", "type": "customer", "set": {"name": "Marta Keller"}}]}
    asked = []

    def answer(instructions, data):
        asked.append((POLICY in instructions, data["description"]))
        return f"```json\n{json.dumps({'scenarios': [good, idle, 7, good]})}\n```"

    use_model(api, stub(model(answer)))
    offered = draft(api)
    assert (offered["source"], asked) == ("ai", [(False, POLICY)])
    assert [each["key"] for each in offered["drafts"]] == ["refund_full_2", "refund_full_3"]
    assert "€60" in offered["drafts"][0]["definition"]["mandate"]
    assert [each["name"] for each in offered["rejected"]] == ["Idle", "Scenario 3"]
    assert (draft(api, use_ai=False)["source"], len(asked)) == ("library", 1)
    assert ["A model wrote this" in each["guesses"][0] for each in offered["drafts"]] == [True, True]


def test_a_model_is_told_the_explicit_policy(api, stub):
    told = []
    use_model(api, stub(model(lambda _, data: told.append(data["policy"]) or "I cannot.")))
    draft(api, policy={"cap": 2500, "currency": "GBP", "tasks": ["refund", "pause"]})
    forbidden = ["cancel", "undo_cancellation", "change_plan"]
    assert told == [{"cap": "£25.00", "currency": "gbp", "allowed": ["refund", "pause"], "forbidden": forbidden}]


@pytest.mark.parametrize("answer", ["I cannot.", r'{"scenarios": [{"name": "\ud800\u0000"}]}'])
def test_the_library_stands_in_for_an_unusable_answer(api, stub, answer):
    use_model(api, stub(model(lambda *_: answer)))
    offered = draft(api)
    assert (offered["source"], len(offered["drafts"])) == ("library", 16)
    assert "no usable scenario" in offered["warnings"][0]


def test_spent_tokens_are_402_and_leave_the_library(api, stub):
    use_model(api, stub(model()))
    api.subscribe(Subscription("small", {Meter.TOKENS: TOKENS}))
    draft(api)
    draft(api, status=402)
    assert draft(api, use_ai=False)["drafts"]


def test_a_provider_failure_is_502(api, stub):
    use_model(api, stub(model(lambda *_: Raw(401))))
    draft(api, status=502)


def test_a_request_that_is_sent_again_is_paid_for_once(api, stub):
    server = use_model(api, stub(model()))
    first, again = (api.post(DRAFTS, {"description": POLICY}, 200, key="k") for _ in range(2))
    assert (again, len(server.requests)) == (first | {"idempotent": True}, 1)
    assert api.post(DRAFTS, {"description": "Refunds up to €70."}, 409, key="k")["code"] == "idempotency_conflict"
