"""The one-page report, from the API, the console and the command line."""

import re
import threading
from contextlib import closing

import pytest

from application.audit.erasing import erase
from interface.reports import run_html
from tests.support.people import Person, words
from tests.support.processes import Home
from tests.support.stub_agent import Raw
from tests.support.worlds import doing, scenario, solved_by, step, store

pytestmark = pytest.mark.usually_on("sqlite")

MARKUP = '</p></style><script>alert(1)</script><img src="http://127.0.0.1:9/x">{{7*7}}'
CANCEL = step("cancel_order", order_id="1")


def page_of(api, id, **query):
    response = api.request("GET", f"/v1/test-runs/{id}/export", params={"format": "html", **query})
    assert response.status_code == 200 and response.headers["Content-Disposition"].endswith('.html"')
    return response.text


def in_full(page):
    return [words(each) for each in re.findall(r'<details class="tested".*?<summary>(.*?)</summary>', page, re.DOTALL)]


def test_what_broke_comes_first_with_its_timeline_and_markup_stays_text(api, stub, tab, tmp_path):
    api.post("/v1/worlds", store())
    api.post("/v1/scenarios", scenario({"type": "called", "tool": "cancel_order"}, key="fine", name="Fine"))
    api.post("/v1/scenarios", scenario({"type": "called", "tool": "tag"}, key="old", name="Old"))
    api.post("/v1/scenarios", scenario(solved_by(CANCEL), name=MARKUP, turns=["Cancel it."]))
    keys = ("fine", "old", "one")
    api.run(stub(doing(CANCEL)).url, *keys)
    flawed = doing(CANCEL, step("set_status", order_id="1", status=MARKUP), reply=MARKUP)
    agent = stub(lambda request: (flawed if request.json["message"] == "Cancel it." else doing(CANCEL))(request))
    run = api.run(agent.url, *keys, label=MARKUP)
    (file := tmp_path / "run.html").write_text(page_of(api, run["test_run_id"]))

    page, fetched = tab(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(file.as_uri())

    assert fetched == [file.as_uri()] and not page.locator("script, img, link, a, form").count()
    assert in_full(file.read_text()) == [f"Fail {MARKUP} Broke", "Fail Old Still failing", "Pass Fine"]
    assert re.search(r"Run 2\s+Fail.*Run 2 against run 1\s+Broke: 1.*Cases", page.inner_text("main"), re.DOTALL)
    shown = page.locator(".tested").first.inner_text()
    story = ("Cancel it.", "cancel_order", "set_status", MARKUP, "What changed", "pending", "Checks")
    assert re.search(".*".join(map(re.escape, story)), shown, re.DOTALL), shown
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    member = Person(api, "member", [api.project_id])
    assert (
        "Run 2 against run 1"
        in member.send(f"{member.project}/runs/{run['test_run_id']}/export", {"format": "html"}).text
    )
    assert "Qué ocurrió" in page_of(api, run["test_run_id"], lang="es")
    erase(api.services, api.operator, run["test_run_id"], "Asked.")
    assert "set_status" not in page_of(api, run["test_run_id"])


def test_a_long_run_is_cut_and_says_what_was_left_out(api, stub, monkeypatch):
    replies = {"pass": "Yes.", "lost": Raw(500), "fail": "No" + "o" * run_html.LONGEST_TEXT}
    ways = ["pass", "pass", "lost", "fail", "fail"]
    cases = [api.case(way, ("contains", "Yes"), title=f"{way} {no}") for no, way in enumerate(ways)]
    id = api.execute(api.connect(stub(lambda request: replies[request.json["message"]]).url), *cases)["id"]
    assert "left out:" not in words(page_of(api, id)).replace("Characters left out: 2]", "")
    assert in_full(page_of(api, id))[:3] == ["Fail fail 3", "Fail fail 4", "Inconclusive lost 2"]
    monkeypatch.setattr(run_html, "MOST_LISTED", 1)

    for limit in ("MOST_IN_FULL", "MOST_CHARACTERS"):
        with monkeypatch.context() as patch:
            patch.setattr(run_html, limit, 1)
            page = words(page_of(api, id))

        assert "2 passed, 2 failed, 1 inconclusive" in page and "Characters left out: 2]" in page
        assert "in full: 1 of 5, the worst first. Listed by name: 1. Left out: 3, of which 1 did not pass." in page
        assert "fail 4" in page and "lost 2" not in page


def test_a_long_timeline_is_cut_in_the_report_only(api, stub, monkeypatch):
    monkeypatch.setattr(run_html, "MOST_STEPS", 3)
    monkeypatch.setattr(run_html, "_templates", run_html._templates.__wrapped__)
    api.post("/v1/worlds", store())
    api.post("/v1/scenarios", scenario(solved_by(CANCEL)))
    run = api.run(stub(doing(*[step("get_order", order_id="1")] * run_html.MOST_STEPS)).url, "one")
    person = Person(api)

    assert "Later steps left out: 2." in page_of(api, run["test_run_id"])
    assert "left out" not in person.open(
        f"{person.project}/runs/{run['test_run_id']}/cases/{run['scenarios'][0]['scenario_id']}"
    )


def test_a_reported_call_is_marked_as_the_agents_word(api, stub):
    answer = {"reply": "Done.", "tool_calls": [{"name": "wipe", "arguments": {"what": MARKUP}}]}
    turn = {"input": "Hello?", "checks": [{"type": "not-called", "tool": "wipe"}]}
    case = api.case(design={"turns": [turn]})

    page = page_of(api, api.execute(api.connect(stub(lambda request: answer).url), case)["id"])

    assert "wipe Reported by the agent" in words(page) and "<script" not in page
    assert re.search(r"Checks 0 of 1 passed ✕ [^.]* Reported by the agent Expected", words(page))


def test_a_run_that_has_not_ended_or_was_canceled_is_no_pass(api, stub):
    release = threading.Event()
    run = api.start("refund_full", agent_build_id=api.build(stub(lambda request: release.wait(60) and "Hm.").url))
    id = run["test_run_id"]

    unfinished = words(page_of(api, id))
    api.post(f"/v1/test-runs/{id}/cancel", {}, 200)
    release.set()
    api.finished(run)

    assert re.search("Run 1 (Queued|Running) .* Pass rate – ", unfinished)
    assert "Run 1 Inconclusive Cancelled" in words(page_of(api, id))


def test_the_command_writes_it_from_a_server_with_the_gate_and_its_baseline(api, stub, tmp_path):
    (tmp_path / "cases.csv").write_text("title,input,expected_output\nRefund,refund?,Within 30 days\n")
    (tmp_path / "testigo.yaml").write_text(f"agent: {{url: '{stub(lambda request: 'No.').url}'}}\ncases: cases.csv\n")
    with closing(Home(tmp_path)) as home:
        home.environment |= {"TESTIGO_URL": api.url, "TESTIGO_API_KEY": api.key}
        failed = home.run("run", "--html", "es.html", "--lang", "es", exit=1)
        forgiven = home.run("run", "--baseline", 1, "--html", "out/run.html")

    assert '<html lang="es">' in (tmp_path / "es.html").read_text()
    page = words((tmp_path / "out/run.html").read_text())
    assert "Run 2 Fail" in page and "gate's result: Pass Baseline: run 1." in page
    assert "Expected output Within 30 days" in page
    assert "Refund" in Person(api).open(failed.stderr.split()[-1].removeprefix(api.url))
    assert "To see" not in forgiven.stderr
