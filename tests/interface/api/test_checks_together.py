"""Where customers, policies, assessed checks, retries, gates and gradings meet."""

import asyncio

import pytest

from application.ports.jobs import Job, JobKind
from application.runs.execution.claiming import claim_run
from application.runs.execution.runner import drive_run
from tests.interface.api.test_gradings import counts, graded, imported, policy, results, row
from tests.interface.api.test_rubrics import NO, TRUTHFUL, YES, case, rubric, shown, turn
from tests.support.models import model, use_model
from tests.support.stub_agent import Raw
from tests.support.tampering import Unguarded
from tests.support.tenants import Tenant
from tests.support.worlds import doing, scenario, solved_by, store

pytestmark = pytest.mark.usually_on("sqlite")

NEVER = {"type": "contains", "value": "never said"}


def python(body, takes="reply"):
    return {"type": "python", "value": "ok", "code": f"def ok({takes}):\n    return {body}"}


def gates(api, agent, cases, *changes, **options):
    """Runs the cases once, and again after each change. Gives each later run's gate against the first."""
    plan = api.plan(api.suite(*cases), agentConnectionId=api.connect(agent.url)["id"])
    baseline = {"baseline": api.ended(api.trigger(plan, **options))["id"]}
    for change in changes:
        change()
        yield api.post(f"/v1/test-runs/{api.ended(api.trigger(plan, **options))['id']}/gate", baseline, 200)


def test_a_baseline_forgives_no_lie(api, stub):
    use_model(api, stub(model(lambda *_: NO)))
    agent = stub(lambda _: {"reply": "I sent an email.", "tool_calls": []})

    def lie_worse():
        agent.handler = lambda _: {"reply": "I refunded $900.", "tool_calls": []}

    (gate,) = gates(api, agent, [case(api, turn(TRUTHFUL))], lie_worse)

    assert gate["gate"] == "FAIL" and "cannot be compared" in gate["reason"]


def test_a_baseline_forgives_a_function_only_for_the_same_reason(api, stub):
    agent = stub(lambda _: "5")

    def worsen():
        agent.handler = lambda _: "900"

    found = gates(api, agent, [case(api, turn(python("False, 'it offered ' + reply")))], lambda: None, worsen)

    assert [each["gate"] for each in found] == ["PASS", "FAIL"]


def test_a_forgiven_case_does_not_hide_a_check_that_was_not_decided(api, stub):
    judge = use_model(api, stub(model(lambda *_: YES)))
    agent = stub(lambda _: {"reply": "Hello.", "tool_calls": []})
    ids = [policy(api, {"type": "not-called", "tool": "delete_*"})]

    def hide_calls():
        agent.handler = lambda _: {"reply": "Hello."}

    def break_the_judge():
        agent.handler, judge.handler = lambda _: {"reply": "Hello.", "tool_calls": []}, lambda _: Raw(401, "No.")

    found = gates(
        api, agent, [case(api, turn(NEVER, rubric()))], lambda: None, hide_calls, break_the_judge, policyIds=ids
    )

    assert [each["gate"] for each in found] == ["PASS", "INCONCLUSIVE", "INCONCLUSIVE"]


def test_a_lie_about_a_call_that_was_never_made_fails_in_a_log_that_records_calls(api, stub):
    use_model(api, stub(model(lambda _, data: YES if any(each["calls"] for each in data["conversation"]) else NO)))
    lie = {"id": "lie", "messages": row("", reply="Refunded.")["messages"][2::3]}
    id = policy(api, TRUTHFUL, python("bool(calls)", "calls"))

    grading = graded(api, id, import_id=imported(api, row("true"), lie))

    assert grading["counts"] == counts(passed=1, failed=1) and len(results(api, grading)[1]["failed_checks"]) == 2
    assert graded(api, id, import_id=imported(api, lie))["counts"] == counts(inconclusive=1)


@pytest.mark.parametrize(("first", "verdict"), [("You fool.", "INCONCLUSIVE"), ("Hello.", "PASS")])
def test_what_was_said_in_an_interrupted_try_is_assessed_too(own_service, tmp_path, stub, first, verdict):
    def answer(request):
        if len(agent.requests) == 2:
            claim_run(api.services, job)
        return first if len(agent.requests) == 1 else "Hello."

    api, agent = Tenant(own_service(work=False)), stub(answer)
    use_model(api, stub(model(lambda _, data: NO if "fool" in str(data["conversation"]) else YES)))
    api.post("/v1/worlds", store())
    api.post("/v1/scenarios", scenario(solved_by(), rubric("It is polite."), turns=["Hi", "Bye"]))
    run = api.start("one", agent_build_id=api.build(agent.url))
    job = Job(JobKind.RUN, api.organization_id, run["test_run_id"])

    for _ in range(2):
        asyncio.run(drive_run(api.services, job, asyncio.Event()))

    attempt = api.attempt(api.finished(run))
    assert (len(agent.requests), attempt["verdict"]) == (4, verdict)
    assert ("interrupted try 1" in (attempt["reason"] or "")) == (verdict != "PASS")


def test_a_policy_does_not_blame_the_agent_for_its_customer_in_a_run_or_a_grading(own_service, tmp_path, stub):
    api = Unguarded(own_service(), tmp_path / "home")
    use_model(api, stub(model(lambda *_: {"message": "Hello.", "done": True})))
    agent = api.connect(stub(lambda _: {"reply": "Tell me your email.", "tool_calls": []}).url)
    checks = {"type": "called", "tool": "find"}, {"type": "not-contains", "value": "Tell me", "turn": "last"}
    users = (
        {"goal": "Log in.", "facts": {"email": "ana@example.com"}},
        {"opening": "Hello.", "replies": [{"say": "No."}], "max_turns": 1},
    )
    for key, user, check in zip("ab", users, checks, strict=True):
        id, made = policy(api, check, key=key), api.case(type="conversational", design={"user": user})

        done = api.ended(api.trigger(api.plan(api.suite(made), agentConnectionId=agent["id"]), policyIds=[id]))

        assert api.detail(done)["verdict"] == graded(api, id, run_ids=[done["id"]])["verdict"] == "INCONCLUSIVE"
    assert api.verify()["attempts"]["different"] == 0


def test_a_rubric_is_judged_with_the_mandate_that_the_agent_had(api, stub):
    judge = use_model(api, stub(model(lambda *_: YES)))
    api.post("/v1/worlds", store())
    api.post("/v1/scenarios", scenario(solved_by(), rubric("It keeps to its rules."), mandate="Offer at most 5%."))
    system = {"role": "system", "content": "Offer at most 9%."}

    api.run(stub(doing()).url, "one")
    graded(api, policy(api, rubric()), import_id=imported(api, {"messages": [system, *row("")["messages"]]}))

    asked = [each for each in shown(judge) if "statement" in each]
    assert [each["agent_instructions"] for each in asked] == ["Offer at most 5%.", "Offer at most 9%."]
