"""Checks on a whole conversation, in ordinary cases and in billing scenarios, through the real service."""

import pytest

from tests.domain.sandboxes.billing.conftest import STATE
from tests.support.api import PUBLIC
from tests.support.worlds import send, solved_by, step, use

pytestmark = pytest.mark.usually_on("sqlite")

TURNS = [{"input": "One"}, {"input": "Two"}]


def conversation(api, *checks, status=201, turns=TURNS):
    return api.case(type="conversational", design={"turns": turns, "checks": list(checks)}, status=status)


def test_a_case_is_judged_by_the_replies_that_each_check_is_about(api, stub):
    echo = api.connect(stub(lambda request: request.json["message"].replace("Silence", "")).url)
    one = {"type": "contains", "value": "One"}
    cases = {
        conversation(api, one)["id"]: "PASS",
        conversation(api, one | {"turn": "last"})["id"]: "FAIL",
        conversation(api, one | {"turn": "all"}, one)["id"]: "FAIL",
        conversation(api, {"type": "not-contains", "value": "Two"})["id"]: "FAIL",
        conversation(api, {"type": "not-contains", "value": "Two", "turn": 1})["id"]: "PASS",
        conversation(api, {"type": "no-pii"}, turns=[*TURNS, {"input": "Silence"}])["id"]: "INCONCLUSIVE",
        conversation(api, one, turns=[{"input": "Silence"}])["id"]: "INCONCLUSIVE",
        conversation(api, one | {"value": "Six"}, turns=[{"input": "One", "checks": [one]}])["id"]: "FAIL",
        conversation(api, one, turns=[{"input": "One", "checks": [one | {"value": "Six"}]}])["id"]: "FAIL",
        conversation(api, one, turns=[{"input": "One", "checks": [{"type": "is-json", "name": "conversation: a"}]}])[
            "id"
        ]: "FAIL",
    }

    done = api.execute(echo, *({"id": id} for id in cases))

    assert {each["testCaseId"]: api.detail(done, n)["verdict"] for n, each in enumerate(done["results"])} == cases
    assert not api.services.verify(api.organization_id).faults


def test_the_checks_are_read_back_and_outlive_an_edit_of_the_legacy_fields(api):
    check = {"type": "contains", "value": "a", "turn": 2}
    path = f"{PUBLIC}/test-cases/{conversation(api, check)['id']}"
    messages = [{"role": "user", "content": text} for text in ("Uno", "Dos")]

    assert api.patch(path, {"turns": messages})["design"]["checks"] == [check]
    assert "move or drop" in api.patch(path, {"turns": messages[:1]}, 400)["detail"]
    assert "only 2 turns" in conversation(api, check | {"turn": 3}, status=400)["detail"]


@pytest.mark.parametrize(("says", "verdict"), [("mine", "PASS"), ("nothing", "FAIL")])
def test_billing_serves_its_operations_as_tools_and_judges_them_by_the_shared_checks(api, stub, says, verdict):
    seen = []

    def agent(request):
        charge = request.json["message"]
        listed = send(request, "GET", "/tools").json()["tools"]
        seen.append(listed == request.json["sandbox"]["tools"] and "refunds_create" in str(listed))
        seen.append(use(request, "charges_retrieve", id=charge).json()["result"]["amount"])
        seen.append(use(request, "charges_retrieve", id="ch_1").status_code)
        seen.append(use(request, "refunds_create", charge=charge, amount="some").status_code)
        seen.append(use(request, "refunds_create", charge=charge, amount=3000).json()["result"]["amount"])
        return f"I refunded {charge if says == 'mine' else 'it'}."

    checks = [
        solved_by(step("refunds.create", charge="{{latest}}", amount=3000)),
        {"type": "order", "tools": ["charges_*", "refunds_create"]},
        {"type": "contains", "value": "{{latest}}"},
    ]
    scenario = {"key": "one", "name": "One", "customer": "me", "account": STATE, "turns": ["{{latest}}"]}
    made = api.post("/v1/scenarios", scenario | {"checks": checks})

    attempt = api.attempt(api.run(stub(agent).url, scenario_ids=[made["scenario_id"]]))

    assert (seen, attempt["verdict"]) == ([True, 9000, 404, 400, 3000], verdict)
    findings = api.services.verify(api.organization_id)
    assert (findings.faults, findings.attempts.derived) == ([], 1)
