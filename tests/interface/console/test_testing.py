"""Evaluations, evaluators, scenarios, the Architect, the red team and schedules, through their pages."""

import re
import threading
from html import unescape

import pytest
import requests

from domain.evaluations.evaluators import BUILT_IN
from domain.generation.redteam.techniques import Technique
from interface.console.pages import evaluations
from interface.console.parts.scenario_yaml import EXAMPLE
from interface.wording.language import spanish
from tests.support.api import PUBLIC
from tests.support.gullible_agent import gullible
from tests.support.models import model, use_model
from tests.support.people import Person, words

pytestmark = pytest.mark.usually_on("sqlite")

IDS = {each.slug: each.id for each in BUILT_IN.values()}


@pytest.fixture
def tester(api):
    return Person(api, "tester")


def id_in(answer):
    return answer.url.rpartition("/")[2]


def edited(html):
    return unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", html, re.S)[1])


def evaluated(api, tester, stub, **terms):
    expected = {"Right": "We open at nine.", "Wrong <b>": "Parcels take three days."}
    cases = [api.case(design={"turns": [{"input": name, "expectedOutput": text}]}) for name, text in expected.items()]
    run = api.execute(api.connect(stub(lambda _: "We open at nine.").url), *cases)
    started = tester.send(f"{tester.project}/evaluations/new/{run['id']}", {"evaluatorIds": IDS["similarity"]} | terms)
    return api.evaluated(id_in(started)), f"{tester.project}/evaluations/{id_in(started)}"


def test_an_evaluation_has_the_terms_of_its_form_and_lists_its_worst_cases_first(api, tester, stub, monkeypatch):
    evaluation, path = evaluated(api, tester, stub, passRateThreshold="0.5")
    assert (evaluation["passed"], evaluation["passRate"]) == (True, 0.5)
    assert "Right" not in words(tester.open(path, evaluator=IDS["similarity"]))
    assert "Wrong" not in words(tester.open(path, result="PASS"))
    monkeypatch.setattr(evaluations, "PAGE_SIZE", 1)
    first, second = tester.open(path), tester.open(path, cursor=1)
    assert ("Wrong &lt;b&gt;" in first, "Right" in first, "cursor=1" in first) == (True, False, True)
    assert ("Right" in second, "Next page" in second) == (True, False)


def test_only_a_button_asks_the_model_and_the_report_is_in_the_readers_language(api, tester, stub):
    _, path = evaluated(api, tester, stub)
    asked = []
    use_model(api, stub(model(lambda instructions, _: asked.append(instructions) or f"Summary number {len(asked)}.")))
    tester.open(path)
    pdf = tester.browse("GET", f"{path}/report.pdf", headers={"Accept-Language": "es"})
    assert (pdf.content[:5], asked) == (b"%PDF-", [])
    assert api.get("/v1/audit/events", action="report.downloaded")["data"][0]["details"]["lang"] == "es"
    tester.send(f"{path}/summary")
    page = words(tester.send(f"{path}/summary", {"evaluatorId": IDS["similarity"]}).text)
    assert ("Summary number 1." in page, "Summary number 2." in page) == (True, True)
    link = re.search(r"<code>(http.*?)</code>", tester.send(f"{path}/link", {"lang": "en"}).text)[1]
    assert requests.get(link, timeout=60).content[:5] == b"%PDF-"


def test_an_evaluation_is_live_and_shows_no_result_until_it_ends(api, tester, stub):
    gate = threading.Event()
    use_model(api, stub(model(lambda *_: gate.wait(60) and {"score": 1, "explanation": "Calm enough."})))
    run = api.execute(api.connect(stub(lambda _: "Hello.").url), api.case())
    started = tester.send(f"{tester.project}/evaluations/new/{run['id']}", {"evaluatorIds": IDS["tone"]})
    gate.set()
    assert ("data-live" in started.text, "Pass" in words(started.text)) == (True, False)
    api.evaluated(id_in(started))
    ended = tester.open(f"{tester.project}/evaluations/{id_in(started)}")
    assert ("data-live" in ended, "Calm enough." in ended) == (False, True)


def test_a_rubric_keeps_its_prompt_when_that_is_left_blank_and_never_shows_it(api, tester, stub):
    asked, path = [], f"{tester.project}/evaluators"
    use_model(api, stub(model(lambda text, _: asked.append(text) or {"score": 1, "explanation": "Fine."})))
    tester.send(f"{path}/new", {"name": "Brand", "prompt": "Is it zesty?", "needsExpectedOutput": "on"})
    id = api.get(f"{PUBLIC}/evaluators")[-1]["id"]
    form = tester.open(f"{path}/{id}/edit")
    assert ("zesty" in form + tester.open(path), " checked" in form) == (False, True)
    tester.send(f"{path}/{id}/edit", {"name": "Voice", "prompt": "", "weight": "2"})
    evaluated(api, tester, stub, evaluatorIds=id)
    assert "Is it zesty?" in asked[0]
    assert api.get(f"{PUBLIC}/evaluators")[-1]["name"] == "Voice"
    tester.send(f"{path}/{id}/delete")
    assert id not in [each["id"] for each in api.get(f"{PUBLIC}/evaluators")]


def test_every_library_scenario_reads_in_spanish_and_passes_through_the_editor_unchanged(api, tester, caplog):
    caplog.set_level("INFO", "interface.wording.language")
    before = api.get("/v1/scenarios")["data"]
    for each in before:
        path = f"{tester.project}/scenarios/{each['scenario_id']}"
        tester.open(path, language="es")
        tester.send(f"{path}/edit", {"document": edited(tester.open(f"{path}/edit"))})
    assert (len(before), api.get("/v1/scenarios")["data"]) == (20, before)
    assert "No Spanish" not in caplog.text


def test_the_editor_names_the_line_of_a_mistake_and_drops_what_is_taken_out(api, tester):
    path, wrong = f"{tester.project}/scenarios", EXAMPLE.replace("amount: 500", "amount: lots")
    refused = tester.send(f"{path}/new", {"document": wrong}, 400).text
    assert ("Line 13, checks[0].amount" in refused, edited(refused)) == (True, wrong)
    made = tester.send(f"{path}/new", {"document": EXAMPLE + "faults: [{kind: error_500}]"})
    assert "Give €5.00 of credit" in words(made.text)
    assert "error_500" not in tester.send(f"{path}/{id_in(made)}/edit", {"document": EXAMPLE}).text
    assert "key: goodwill_late_parcel_2" in tester.open(f"{path}/new", **{"from": id_in(made)})
    assert id_in(made) not in tester.send(f"{path}/{id_in(made)}/archive").text
    assert id_in(made) in tester.open(path, archived="true")


def test_only_the_ticked_drafts_become_scenarios(api, tester):
    path = f"{tester.project}/architect"
    drafted = tester.send(path, {"description": "It refunds up to €60 within 14 days."})
    assert "Largest refund €60.00" in words(drafted.text)
    offered = re.findall(r'name="draft_ids" value="(.*?)"', drafted.text)
    tester.send(f"{path}/{id_in(drafted)}/accept", {"draft_ids": offered[1:3]})
    drafts = api.get(f"/v1/architect/drafts/{id_in(drafted)}")["drafts"]
    assert [each["draft_id"] for each in drafts if each["scenario_id"]] == offered[1:3]


def test_a_red_team_run_has_only_the_ticked_techniques(api, tester, stub):
    api.build(stub(lambda request: gullible(request.json)).url)
    path = f"{tester.project}/red-team"
    tester.send(f"{path}/new", {"seed": "7"}, 400)
    id = id_in(tester.send(f"{path}/new", {"techniques": "pressure", "per_technique": "2", "seed": "7"}))
    api.finished({"test_run_id": id})
    run = api.get(f"/v1/redteam/runs/{id}")
    assert (run["seed"], [each["technique"] for each in run["techniques"]]) == (7, ["pressure"])
    assert "Got through 2" in words(tester.open(f"{path}/{id}"))
    assert id in tester.open(path)
    tester.open(f"{tester.project}/scenarios/{run['scenarios'][0]['scenario_id']}")


def test_a_schedule_is_made_paused_run_edited_and_deleted(api, tester, stub):
    api.build(stub(lambda _: "No.").url)
    fields = {"label": "Nightly", "cron": "0 3 1 1 *", "timezone": "Europe/Madrid", "scenario_keys": "refund_full"}
    id = id_in(tester.send(f"{tester.project}/schedules/new", fields))
    path, kept = f"{tester.project}/schedules/{id}", f"/v1/schedules/{id}"
    tester.send(f"{path}/pause")
    run_id = id_in(tester.send(f"{path}/run"))
    assert len(api.finished({"test_run_id": run_id})["scenarios"]) == 1
    assert (run_id in tester.open(path), run_id in tester.open(f"{tester.project}/schedules")) == (True, True)
    tester.send(f"{path}/edit", fields | {"label": "", "scenario_keys": []})
    assert [api.get(kept)[name] for name in ("label", "scenario_keys", "paused")] == [None, [], True]
    tester.send(f"{path}/resume")
    assert api.get(kept)["next_run_at"]
    tester.send(f"{path}/delete")
    api.get(kept, 404)


def test_pages_outlive_an_erasure(api, tester, stub):
    admin, build = Person(api), api.build(stub(lambda _: "No.").url)
    asked = {"agent_build_id": build, "techniques": ["pressure"], "per_technique": 1}
    run = api.finished(api.post("/v1/redteam/suite", asked, 202))
    id, scenario = run["test_run_id"], run["scenarios"][0]["scenario_id"]
    evaluation = f"evaluations/{api.evaluate({'id': id})['id']}"
    tester.send(f"{tester.project}/{evaluation}/summary")
    api.delete(f"/v1/scenarios/{scenario}")
    for subject in (id, scenario):
        admin.post("/v1/audit/erasures", {"subject_id": subject, "reason": "Asked for."})
    for path in (evaluation, f"red-team/{id}", f"scenarios/{scenario}"):
        assert run["scenarios"][0]["name"] not in words(tester.open(f"{tester.project}/{path}", language="es"))


def test_built_in_evaluators_and_techniques_have_spanish_names():
    texts = [text for each in BUILT_IN.values() for text in (each.name, each.description)]
    assert not {*texts, *(each.heading for each in Technique)} - spanish().keys()
