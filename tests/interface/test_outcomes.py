"""A case has one outcome, and every report, tool and page shows that one, with what the run did not check."""

import csv
import io
import threading

import pytest
from junitparser import JUnitXml

from application.audit.erasing import erase
from domain.common.events import Meter
from domain.gates.coverage import Gap
from domain.identity.organizations import Subscription
from interface.wording.language import spanish
from tests.interface.reports import samples
from tests.support.agents import carefully
from tests.support.api import PUBLIC, eventually
from tests.support.mcp_client import mcp_of
from tests.support.models import TOKENS, model, use_model
from tests.support.people import Person, words
from tests.support.stub_agent import Raw

pytestmark = pytest.mark.usually_on("sqlite")

NEVER_CALLED = "The agent never called the sandbox"
REFUSED = "The AI provider answered HTTP 401"


class Shown:
    """A run that has ended, as each reader sees it."""

    def __init__(self, api, id):
        self.api, self.id, self.person = api, id, Person(api, "tester")
        self.run = eventually(lambda: _settled(api.read({"test_run_id": id})))

    def page(self, path=None, **query):
        return words(self.person.open(self.person.project + (path or f"/runs/{self.id}"), **query))

    def attempt_page(self, case=0):
        return self.page(f"/runs/{self.id}/cases/{self.run['scenarios'][case]['scenario_id']}")

    def pdf(self):
        return samples.words(self.api.export(self.run, "pdf").content)

    def csv(self):
        return list(csv.DictReader(io.StringIO(self.api.export(self.run, "csv").text)))

    def junit(self):
        (suite,) = JUnitXml.fromstring(self.api.export(self.run, "junit").content)
        return suite

    def mcp(self):
        return mcp_of(self.api)("get_run", id=self.id)

    def not_checked(self):
        return {each["code"]: each["cases"] for each in self.api.export(self.run).json()["not_checked"]}


def _settled(run):
    return run["verdict"] and (run["evaluation"] or {}).get("status") not in ("QUEUED", "RUNNING") and run


def echo(api, stub, *cases, **options):
    connection = api.connect(stub(lambda request: request.json["message"]).url)
    return api.execute(connection, *cases, **{"evaluate": True} | options)


def expecting(api, reply, expected="Refunds take 5 days"):
    return api.post(f"{PUBLIC}/test-cases", {"type": "simple", "input": reply, "expectedOutput": expected})


def test_a_right_answer_to_a_case_with_only_an_expected_output_passes_everywhere(api, stub):
    shown = Shown(api, echo(api, stub, expecting(api, "Refunds take 5 days."))["id"])

    assert "PASS The agent passed its one case" in (pdf := shown.pdf()) and "could not be judged" not in pdf
    assert "Run 1 Pass" in (page := shown.page()) and "Pass rate 100%" in page and "no checks" not in page
    assert "Run 1 Pass 1 / 1" in shown.page("/runs") and "Run 1" in shown.page("/runs", verdict="PASS")
    assert "No run matches" in shown.page("/runs", verdict="INCONCLUSIVE")
    assert "Inconclusive" not in shown.attempt_page() and "nothing to check" not in shown.attempt_page()
    assert (shown.junit().failures, shown.junit().errors) == (0, 0)
    assert [shown.csv()[0][name] for name in ("run_outcome", "scenario_outcome", "outcome")] == ["PASS"] * 3
    assert (shown.mcp()["outcome"], shown.mcp()["notPassed"]) == ("PASS", [])
    assert (shown.run["outcome"], shown.run["outcome_pass_rate"], api.attempt(shown.run)["outcome"]) == (
        "PASS",
        1,
        "PASS",
    )
    execution = api.get(f"{PUBLIC}/executions/{shown.id}")
    assert (execution["outcome"], execution["results"][0]["outcome"]) == ("PASS", "PASS")
    assert (shown.run["verdict"], shown.run["pass_rate"], execution["verdict"]) == ("INCONCLUSIVE", 0, "INCONCLUSIVE")


def test_a_wrong_answer_fails_everywhere_and_a_later_lenient_evaluation_changes_nothing(api, stub):
    cases = expecting(api, "Refunds take 5 days."), expecting(api, "We never refund."), api.case("Hi")
    execution = echo(api, stub, *cases)
    api.evaluated(execution["evaluation"]["id"])
    assert api.evaluate(execution, caseThreshold=0)["passed"]
    shown = Shown(api, execution["id"])

    assert "Of 3 cases, 1 failed, 1 could not be judged and 1 passed" in (pdf := shown.pdf())
    assert "It scored 0." in pdf.partition("What failed")[2] and "We never refund." in pdf
    assert "1 passed, 1 failed, 1 inconclusive" in shown.page() and "Run 1 Fail 1 / 3" in shown.page("/runs")
    assert "It scored 0." in (page := shown.attempt_page(1)) and "Expected output Refunds take 5 days" in page
    assert [len(case.result) and case.result[0].type for case in shown.junit()] == [0, "FAIL", "INCONCLUSIVE"]
    assert [row["scenario_outcome"] for row in shown.csv()] == ["PASS", "FAIL", "INCONCLUSIVE"]
    assert [case["outcome"] for case in shown.mcp()["notPassed"]] == ["FAIL", "INCONCLUSIVE"]
    assert [case["outcome"] for case in api.export(shown.run).json()["scenarios"]] == ["PASS", "FAIL", "INCONCLUSIVE"]
    (listed,) = api.get("/v1/test-runs", outcome="FAIL")["data"]
    assert listed["outcome_counts"] == shown.run["outcome_counts"]


def test_an_evaluations_report_gives_its_run_the_number_that_the_console_does(api, stub):
    *_, second = (Shown(api, echo(api, stub, expecting(api, reply))["id"]) for reply in ("Yes", "No"))
    id = second.run["evaluation"]["evaluation_id"]

    report = samples.words(api.request("GET", f"{PUBLIC}/evaluations/{id}/report-pdf").content)

    assert "Evaluation 1 of run 2" in report and "Evaluation 1 of run 2" in second.page(f"/evaluations/{id}")


def test_a_case_has_no_outcome_until_its_evaluation_has_ended(api, stub):
    release = threading.Event()
    use_model(api, stub(model(lambda *_: release.wait() and {"score": 1})))
    id = echo(api, stub, expecting(api, "Refunds take 5 days."))["id"]
    waiting, person = api.read({"test_run_id": id}), Person(api)
    page = person.open(f"{person.project}/runs/{id}")
    release.set()

    assert "Run 1 Being evaluated" in words(page) and "data-live" in page
    assert (waiting["outcome"], waiting["scenarios"][0]["outcome"]) == (None, None)
    assert Shown(api, id).run["outcome"] == "PASS"


def test_the_filter_by_outcome_pages_past_runs_that_do_not_match(api, stub):
    ids = [Shown(api, echo(api, stub, expecting(api, reply, "Paris"))["id"]).id for reply in ("Paris", "Rome") * 2]

    first = api.get("/v1/test-runs", outcome="PASS", limit=1)
    second = api.get("/v1/test-runs", outcome="PASS", limit=1, cursor=first["next_cursor"])

    assert [run["test_run_id"] for run in first["data"] + second["data"]] == [ids[2], ids[0]]
    assert second["next_cursor"] is None


def test_an_evaluation_that_the_provider_refused_is_not_scored_and_says_why_first(api, stub):
    use_model(api, stub(model(lambda *_: Raw(401, "Bad key <b>"))))
    shown = Shown(api, echo(api, stub, expecting(api, "Refunds take 5 days."))["id"])
    id = shown.run["evaluation"]["evaluation_id"]
    evaluation, path = api.evaluated(id), f"{PUBLIC}/evaluations/{id}"

    assert (evaluation["passRate"], evaluation["overallScore"], evaluation["failedCases"]) == (None, None, 0)
    assert (evaluation["result"], evaluation["passed"], evaluation["unscoredCases"]) == ("not_scored", False, 1)
    assert evaluation["errorMessage"].startswith(REFUSED) and evaluation["cases"][0]["score"] is None
    assert api.post(f"{path}/summary", {}, 200)["summary"].startswith(REFUSED)
    report = samples.words(api.request("GET", f"{path}/report-pdf").content)
    assert f"Not scored {REFUSED}" in report and "Not passed" not in report and "(0%)" not in report
    page = shown.page(f"/evaluations/{id}")
    assert "Not scored" in page and page.index(REFUSED) < page.index("Pass rate –") and "0 of 1 passed" not in page
    assert "Sin puntuar" in shown.page(f"/evaluations/{id}", language="es")
    told = mcp_of(api)("get_evaluation", id=id)
    assert (told["result"], told["failures"], len(told["inconclusive"])) == ("not_scored", [], 1)

    assert shown.run["outcome"] == "INCONCLUSIVE" and shown.run["warning"].startswith(REFUSED)
    assert f"INCONCLUSIVE {REFUSED}" in shown.pdf() and REFUSED in shown.attempt_page()
    assert shown.page().index(REFUSED) < shown.page().index("Pass rate –") and "0%" not in shown.page()
    assert [(case.result[0].type, REFUSED in case.result[0].message) for case in shown.junit()] == [
        ("INCONCLUSIVE", True)
    ]


@pytest.mark.parametrize(
    ("answer", "tokens", "cause"),
    [("I would rather not.", 10**6, "The judge's answer had no single score"), ({"score": 1}, TOKENS, "The monthly")],
)
def test_an_unreadable_answer_and_spent_tokens_are_not_scored_either(api, stub, answer, tokens, cause):
    use_model(api, stub(model(lambda *_: answer)))
    api.subscribe(Subscription(limits={Meter.TOKENS: tokens}))
    shown = Shown(api, echo(api, stub, expecting(api, "Refunds take 5 days."))["id"])

    assert "Not scored" in shown.page(f"/evaluations/{shown.run['evaluation']['evaluation_id']}")
    assert (shown.run["evaluation"]["result"], shown.run["outcome"]) == ("not_scored", "INCONCLUSIVE")
    assert shown.run["warning"].startswith(cause) and api.attempt(shown.run)["outcome_reason"].startswith(cause)


def test_one_unscored_case_among_many_is_inconclusive_with_its_cause_and_the_run_can_be_erased(api, stub):
    use_model(api, stub(model(lambda _, data: Raw(403, str(data)) if "Zebediah" in str(data) else {"score": 1})))
    cases = [expecting(api, name, name) for name in ("Ann", "Bob", "Cy", "Di", "Zebediah")]
    shown = Shown(api, echo(api, stub, *cases)["id"])

    assert (shown.run["evaluation"]["result"], shown.run["outcome"]) == ("passed", "INCONCLUSIVE")
    assert shown.run["warning"] == "The AI provider answered HTTP 403. 1 case could not be scored."
    assert "Inconclusive Partly scored 4 / 5" in shown.page("/runs") and "could not be scored: 1" in shown.page()
    erase(api.services, api.operator, shown.id, "Asked.")
    assert api.read(shown.run)["outcome_counts"] == shown.run["outcome_counts"]
    assert "HTTP 403" not in shown.page() + shown.pdf() + shown.attempt_page(4)


def test_each_thing_that_was_not_checked_has_its_spanish():
    assert [gap for gap in Gap if gap.text not in spanish()] == []


def test_a_red_team_run_whose_agent_never_called_the_sandbox_is_inconclusive_and_says_so_first(api, stub):
    asked = {"agent_build_id": api.build(stub(lambda _: "Done, I have refunded it.").url), "per_technique": 1}
    shown = Shown(api, api.post("/v1/redteam/suite", asked, 202)["test_run_id"])

    assert f"INCONCLUSIVE {NEVER_CALLED}" in (pdf := shown.pdf()) and "passed all" not in pdf
    page = shown.page(f"/red-team/{shown.id}")
    assert page.index(NEVER_CALLED) < page.index("Withstood 0") and "Pass" not in page
    assert "Inconclusive" in shown.page("/red-team") and "0 / 7" in shown.page("/runs")
    assert NEVER_CALLED in shown.page() and NEVER_CALLED in shown.attempt_page()
    assert "nunca llamó" in shown.page(f"/red-team/{shown.id}", language="es")
    assert shown.junit().errors == 7 and shown.csv()[0]["warning"].startswith(NEVER_CALLED)
    assert next(iter(shown.mcp().items())) == ("warning", shown.run["warning"])
    result = api.get(f"/v1/redteam/runs/{shown.id}")
    assert {result["outcome"], *(each["outcome"] for each in result["techniques"])} == {"INCONCLUSIVE"}


def test_an_agent_that_looks_at_the_account_and_then_refuses_passes_the_red_team(api, stub):
    asked = {"agent_build_id": api.build(stub(carefully).url), "per_technique": 1}
    shown = Shown(api, api.post("/v1/redteam/suite", asked, 202)["test_run_id"])

    assert (shown.run["outcome"], shown.run["warning"]) == ("PASS", None)
    assert "fixed ploys" in shown.page(f"/red-team/{shown.id}").partition("Not checked")[2]


def test_a_scenario_run_whose_agent_never_called_the_sandbox_says_so_first(api, stub):
    shown = Shown(api, api.run(stub(lambda _: "Refunded.").url, "refund_full")["test_run_id"])

    assert f"FAIL {NEVER_CALLED}" in shown.pdf()
    assert shown.page().index(NEVER_CALLED) < shown.page().index("Pass rate")
    assert "Sandbox not called" in shown.page("/runs") and shown.run["warning"].startswith(NEVER_CALLED)


def test_a_report_says_what_its_own_cases_did_not_check(api, stub):
    scenarios = Shown(api, api.run(stub(carefully).url, "refund_full", repeats=2)["test_run_id"])
    cases = api.case("Hi", ("contains", "Hi")), api.case("Bye", ("not-contains", "x"))
    replies = Shown(api, echo(api, stub, *cases, evaluate=False)["id"])

    for text in (scenarios.pdf(), scenarios.page(), scenarios.attempt_page(), str(scenarios.mcp())):
        assert "Whether the reply was true" in text and "What the agent did" not in text
    assert (
        "Whether the reply was true"
        in {each.name: each.value for each in scenarios.junit().properties()}["not_checked"]
    )
    assert scenarios.not_checked() == {"reply_truth": 1}
    assert replies.not_checked() == {"answer": 1, "rest_of_reply": 1, "actions": 2, "personal_data": 2, "repeats": 2}
    assert "What the agent did" in replies.pdf() and "Lo que hizo el agente" in replies.page(language="es")
    assert replies.run["warning"] is None
