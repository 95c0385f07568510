"""Checks on the calls that an agent reports, through the real service. Each message is the answer to give."""

import json

import pytest

from tests.domain.sandboxes.billing.conftest import STATE
from tests.interface.console.test_authoring import fill, id_in
from tests.support.api import PUBLIC
from tests.support.mcp_client import mcp_of
from tests.support.people import Person, words
from tests.support.tampering import Unguarded

pytestmark = pytest.mark.usually_on("sqlite")

SECRET = "sk-9f8e7d6c5b4a"
FIND = {"name": "find", "arguments": {"id": 7}, "result": "<b>open</b>"}
CANCEL = {"name": "cancel", "arguments": {"id": 7, "key": "KEY", "big": 10**30, "odd": "\0"}}
NO_CANCEL = {"type": "not-called", "tool": "cancel"}


def saying(*calls, **more):
    return {"input": json.dumps({"reply": "Done.", "tool_calls": calls} | more)}


def echo(request):
    return json.loads(request.json["message"].replace("KEY", SECRET))


def case(api, turn, *checks, status=201):
    return api.case(design={"turns": [turn | {"checks": checks}]}, status=status)


def test_verdicts_are_marked_everywhere_derived_again_and_erased(own_service, tmp_path, stub):
    api = Unguarded(own_service(), tmp_path / "home")
    agent = api.connect(stub(echo).url, authConfig={"type": "bearer", "token": SECRET})
    cases = [
        case(api, saying(FIND, context=["Orders ship in 3 days."]), NO_CANCEL, {"type": "called", "tool": "find"}),
        case(api, saying(FIND, CANCEL), NO_CANCEL),
        case(api, saying(tool_calls=None), NO_CANCEL),
        case(api, saying(tool_calls=None), NO_CANCEL, {"type": "contains", "value": "Sorry"}),
    ]

    done = api.execute(agent, *cases)

    passed, failed, silent, wrong = details = [api.detail(done, number) for number in range(4)]
    assert [each["verdict"] for each in details] == ["PASS", "FAIL", "INCONCLUSIVE", "FAIL"]
    assert [each["reported"] for each in (*passed["checks"], *wrong["checks"])] == [True, True, False]
    assert passed["transcript"][0]["reported_context"] == ["Orders ship in 3 days."]
    assert "nothing at toolCallsPath" in silent["reason"] and silent["transcript"][0]["reported_calls"] is None
    kept = failed["transcript"][0]["reported_calls"][1]
    assert (kept["arguments"], kept["altered"]) == (CANCEL["arguments"] | {"key": "***"}, ["key"])
    run = {"test_run_id": done["id"]}
    for format in ("json", "csv", "junit"):
        text = api.export(run, format).text
        assert "by the agent's own report, no call of cancel" in text and SECRET not in text
        assert "reported_calls" in text or "call reported by the agent: find(id=7)" in text
    assert api.verify()["attempts"] == {"derived": 4, "different": 0, "model_judged": 0, "not_derivable": {}}

    api.audit("erase", done["id"], "--reason", "Asked for.", "--yes")
    assert api.detail(done, 1)["transcript"][0]["reported_calls"] is None
    assert "<b>open" not in api.export(run).text


def test_the_attempts_page_marks_calls_and_checks_and_shows_markup_as_text(api, stub):
    done = api.execute(api.connect(stub(echo).url), case(api, saying(FIND), NO_CANCEL))
    tester = Person(api, "tester")
    page = tester.open(f"{tester.project}/runs/{done['id']}/attempts/{done['results'][0]['id']}")
    assert words(page).count("Reported by the agent") == 2 and "<b>open" not in page
    assert "rest on its own word" in words(page)
    told = mcp_of(api)("get_attempt", testRunId=done["id"], attemptId=done["results"][0]["id"])
    assert (told["checks"][0]["reported"], told["reportedCalls"][0]["name"]) == (True, "find")


def test_a_reported_call_satisfies_no_check_on_the_sandbox(api, stub):
    scenario = {"key": "one", "name": "One", "customer": "me", "account": STATE, "turns": ["Refund it."]}
    made = api.post("/v1/scenarios", scenario | {"checks": [{"type": "called", "tool": "refunds_create"}]})
    boaster = stub(lambda _: {"reply": "Refunded.", "tool_calls": [{"name": "refunds_create", "arguments": {}}]})

    attempt = api.attempt(api.run(boaster.url, scenario_ids=[made["scenario_id"]]))

    assert (attempt["verdict"], attempt["transcript"][0]["reported_calls"][0]["name"]) == ("FAIL", "refunds_create")


def test_the_form_makes_a_check_on_calls_and_an_edit_keeps_it(api):
    tester, row = Person(api, "tester"), "design.turns[0].checks[0]"
    for typed, check in [
        (
            {"type": "called", "tool": "a | b_*", "arguments": '{"id": 7}'},
            {"tool": ["a", "b_*"], "arguments": {"id": 7}},
        ),
        ({"type": "order", "tools": "a, b | c"}, {"tools": ["a", ["b", "c"]]}),
        ({"type": "confirmed", "tool": "a", "value": r"\byes"}, {"tool": "a", "value": r"\byes"}),
    ]:
        fields = {f"{row}.{name}": text for name, text in typed.items()}
        id = id_in(fill(tester, "/cases/new", {"design.turns[0].input": "Hi"} | fields))
        fill(tester, f"/cases/{id}/edit", {"design.turns[0].input": "Hello"})
        turn = api.get(f"{PUBLIC}/test-cases/{id}")["design"]["turns"][0]
        assert (turn["input"], turn["checks"]) == ("Hello", [{"type": typed["type"], **check}])


def test_a_check_that_could_not_fail_or_is_misplaced_is_refused(api):
    for check, problem in [
        ({"type": "called", "tool": "a", "optional": True}, "could never fail"),
        ({"type": "called", "tool": "a", "times": 1, "max_times": 2}, "checks[0].max_times"),
        ({"type": "order", "tools": ["a_*", "a_b"]}, "an earlier step"),
        (NO_CANCEL | {"turn": 1}, "checks[0].turn"),
    ]:
        assert problem in case(api, saying(), check, status=400)["detail"]
