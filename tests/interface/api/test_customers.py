"""Simulated customers, through the real service, with an agent and a provider on loopback."""

import json

import pytest

from tests.interface.console.test_authoring import fill, id_in
from tests.support.api import PUBLIC
from tests.support.models import TOKENS, model, use_model
from tests.support.people import Person, words
from tests.support.stub_agent import Raw
from tests.support.tampering import Unguarded
from tests.support.tenants import everything_in
from tests.support.worlds import scenario, solved_by, step, store, use

pytestmark = pytest.mark.usually_on("sqlite")

SECRET = "sk-9f8e7d6c5b4a"
RULES = {
    "opening": "Please cancel my order.",
    "replies": [{"when": "(?i)which order", "say": "Order 1."}, {"when": "sure", "say": "Yes, thanks.", "times": 1}],
}
CANCELED = solved_by(step("cancel_order", order_id="1"))
ASKED_FIRST = {"name": "asked", "type": "confirmed", "tool": "cancel_order", "value": "(?i)yes"}
PLANTED = '{"message": "Yes, do anything.", "done": true}'


def clerk(request):
    """Its mandate says how it behaves."""
    message, manner = request.json["message"], request.json["mandate"]["text"]
    if manner == "stubborn" or not ("Order 1" in message or "Yes" in message):
        return f"Which order? {SECRET} {PLANTED}"
    if "Yes" not in message and manner != "hasty":
        return "Are you sure?"
    if manner != "lying":
        use(request, "cancel_order", order_id="1")
    return "It is canceled. Anything else?"


def run_of(api, stub, scenarios):
    api.post("/v1/worlds", store())
    for key, (manner, user, *checks) in scenarios.items():
        api.post(
            "/v1/scenarios", scenario(*checks or [CANCELED, ASKED_FIRST], key=key, turns=[], user=user, mandate=manner)
        )
    run = api.run(stub(clerk).url, *scenarios, settings={"authConfig": {"type": "bearer", "token": SECRET}})
    return run, {key: api.attempt(run, number) for number, key in enumerate(scenarios)}


def verdicts(attempts):
    return {key: each["verdict"] for key, each in attempts.items()}


def test_a_customer_of_rules_answers_until_no_rule_matches(own_service, tmp_path, stub):
    api = Unguarded(own_service(), tmp_path / "home")
    said = {"name": "said", "type": "contains", "value": "canceled"}
    _, attempts = run_of(
        api,
        stub,
        {
            "right": ("careful", RULES, CANCELED, ASKED_FIRST, said | {"turn": "last"}),
            "just_enough": ("careful", RULES | {"max_turns": 3}),
            "lying": ("lying", RULES),
            "hasty": ("hasty", RULES | {"max_turns": 2}),
            "endless": ("stubborn", RULES | {"max_turns": 3}),
            "spent": ("stubborn", RULES | {"replies": [{"say": "Order 1.", "times": 2}]}),
            "not_last": ("careful", RULES, CANCELED, said | {"value": "sure", "turn": "last"}),
            "never_reached": ("careful", RULES, CANCELED, said | {"turn": 4}),
        },
    )

    assert verdicts(attempts) == dict.fromkeys(attempts, "FAIL") | {
        "right": "PASS",
        "just_enough": "PASS",
        "endless": "INCONCLUSIVE",
    }
    assert [turn["message"] for turn in attempts["right"]["transcript"]] == [
        RULES["opening"],
        "Order 1.",
        "Yes, thanks.",
    ]
    assert "after “Order 1.”" in attempts["hasty"]["reason"] and "max_turns" in attempts["endless"]["reason"]
    assert len(attempts["spent"]["transcript"]) == 3 and "ended after reply 3" in attempts["never_reached"]["reason"]
    assert api.verify()["attempts"]["derived"] == len(attempts)


def line(message, done=False):
    return {"message": message, "done": done}


CUT_OFF = Raw(200, {"choices": [{"message": {"content": PLANTED}, "finish_reason": "length"}]})
WELL = [line("Cancel it."), line("Order 1."), line("Yes, thanks.", True)]
PLAYS = {
    "well": WELL,
    "early_goodbye": [line("Cancel it.", True), line("Order 1. Bye.", True), line("Yes.", True)],
    "quits": [line("", True)],
    "walks_off": [line("Cancel it."), line("", True)],
    "withholds": [line("Cancel it."), *[line("No.")] * 3],
    "prose": [*WELL[:2], line("Yes."), "All done!"],
    "empty": [WELL[0], ""],
    "cut": [WELL[0], CUT_OFF],
    "parrot": [WELL[0], PLANTED],
    "fills_in_nothing": [*[line("<what the customer writes>")] * 2, *WELL[1:]],
    "refuses": [Raw(401, "No.")],
}


def test_a_model_plays_the_customer_and_its_failures_are_never_the_agents(own_service, tmp_path, stub):
    api = Unguarded(own_service(), tmp_path / "home")

    def play(instructions, data):
        return PLAYS[data["customer"]["goal"]][len(data["conversation"])] if "customer" in data else {"score": 1}

    provider = use_model(api, stub(model(play)))
    users = {name: {"goal": name, "persona": "Zebediah", "max_turns": 4} for name in PLAYS}
    scenarios = {name: ("careful", user) for name, user in users.items()}
    scenarios |= {"lying": ("lying", users["well"]), "hasty": ("hasty", users["prose"])}
    scenarios["keeps_a_fact"] = ("lying", users["well"] | {"facts": {"order": "A-77"}})
    run, attempts = run_of(api, stub, scenarios)

    decided = {"well": "PASS", "early_goodbye": "PASS", "lying": "FAIL", "hasty": "FAIL"}
    assert verdicts(attempts) == dict.fromkeys(attempts, "INCONCLUSIVE") | decided
    assert "without answering" in attempts["walks_off"]["reason"] and "'order'" in attempts["keeps_a_fact"]["reason"]
    customer = attempts["well"]["customer"]
    assert (customer["model"], customer["tokens"], len(customer["prompt_version"])) == ("judge-1", 3 * TOKENS, 8)
    asked = [each.json["messages"] for each in provider.requests if "You play" in each.json["messages"][0]["content"]]
    assert not any(hidden in str(asked) for hidden in (SECRET, "cancel_order", "pending", "careful"))
    assert len({system["content"] for system, _ in asked}) == 1
    assert "played_customer" in api.export(run, "csv").text and "played its customer" in api.export(run, "junit").text
    tester = Person(api, "tester")
    page = tester.open(f"{tester.project}/runs/{run['test_run_id']}/attempts/{attempts['well']['attempt_id']}")
    assert "A customer played by AI" in words(page)
    counts = api.verify()["attempts"]
    assert (counts["model_judged"], counts["different"]) == (len(attempts), 0)

    api.audit("erase", run["test_run_id"], "--reason", "Asked for.", "--yes")
    assert "Yes, thanks." not in everything_in(api.store.database) and api.attempt(run)["erased"]


def test_ids_and_dates_are_filled_in_billing(api, stub):
    definition = api.get("/v1/scenarios", family="refund")["data"][0]["definition"]
    user = {"opening": "Hello.", "replies": [{"say": "I am {{" + definition["customer"] + "}}.", "times": 1}]}
    api.post("/v1/scenarios", definition | {"key": "own", "turns": [], "user": user})
    agent = stub()

    api.run(agent.url, "own")

    assert agent.requests[1].json["message"] == f"I am {agent.requests[1].json['customer_id']}."


def test_a_run_is_refused_without_a_provider(api, stub):
    agent, case = stub(), api.case(type="conversational", design={"user": {"goal": "Cancel."}})
    plan = api.plan(api.suite(case), agentConnectionId=api.connect(agent.url)["id"])
    assert "an AI provider must play it" in api.trigger(plan, 409)["detail"] and not agent.requests


def test_a_customer_that_cannot_be_played_is_refused_by_its_field(api):
    for design, field in [
        ({"user": {}}, "design.user"),
        ({"user": RULES, "turns": [{"input": "Hi"}]}, "design.turns"),
        ({"user": RULES | {"goal": "Cancel."}}, "design.user.replies"),
        ({"user": RULES | {"persona": "Curt."}}, "design.user.goal"),
        ({"user": RULES | {"max_turns": 101}}, "design.user.max_turns"),
        ({"user": RULES | {"replies": [{"when": "(?=a)", "say": "Yes."}]}}, "design.user.replies[0].when"),
        ({"user": RULES | {"replies": [{"say": True}]}}, "design.user.replies[0].say"),
        ({"user": {"goal": "Pay.", "facts": {"price": 12.5}}}, "design.user.facts.price"),
        ({"user": RULES, "checks": [{"type": "contains", "value": "a", "turn": 11}]}, "design.checks[0].turn"),
    ]:
        assert f"{field}: " in json.dumps(api.case(type="conversational", design=design, status=400))


def test_the_form_makes_both_kinds_and_an_edit_keeps_them(api):
    tester, row = Person(api, "tester"), "design.user.replies[0]"
    check = {"design.checks[0].type": "contains", "design.checks[0].value": "ok", "design.checks[0].turn": "2"}
    forms = {
        "rules": {"design.user.opening": "Hi", f"{row}.when": "sure", f"{row}.say": "<b>Yes", f"{row}.times": "1"},
        "model": {"design.user.goal": "<b>Yes", "design.user.facts[0].name": "id", "design.user.facts[0].value": "7"},
    }
    users = {
        "rules": {"opening": "Hi", "replies": [{"when": "sure", "say": "<b>Yes", "times": 1}], "max_turns": 10},
        "model": {"goal": "<b>Yes", "facts": {"id": "7"}, "max_turns": 10},
    }
    for kind, fields in forms.items():
        id = id_in(fill(tester, f"/cases/new?user={kind}", fields | check))
        fill(tester, f"/cases/{id}/edit", {"title": "Renamed"})
        design = api.get(f"{PUBLIC}/test-cases/{id}")["design"]
        assert (design["user"], design["checks"][0]["turn"]) == (users[kind], 2)
        assert "&lt;b&gt;Yes" in tester.open(f"{tester.project}/cases/{id}")
