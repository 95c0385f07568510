"""A data set, from the console's preview or the API to the request that the agent gets."""

import json

import pytest

from interface.demo.agents.server import serve_agent
from tests.interface.console.test_authoring import Form, fill, id_in
from tests.support.api import PUBLIC
from tests.support.people import Person, words

pytestmark = pytest.mark.usually_on("sqlite")

ROW = {"question": "<b>Where</b> is {{order}}?", "answers": ["Lugo"], "the passage": "In {{input}}", "input": "x"}


def test_a_data_set_is_previewed_imported_and_gives_the_agent_its_variables(api):
    person = Person(api, "tester")
    path, asked = f"{person.project}/cases/import", []
    first = {"step": "preview", "suiteId": "new", "name": "FAQ"}
    page = person.send(path, first, files={"file": ("d.jsonl", json.dumps(ROW))}).text
    assert "Say which field is which" in page and Form(page).fields["expected_output"] == ""

    picked = {"input": "question", "check": "contains-any", "check_field": "answers"}
    page = person.send(path, Form(page).fields | picked).text  # It has not been shown like this, so it is not imported.
    assert "Cases found: 1." in words(page) and "&lt;b&gt;Where" in page
    assert not api.get(f"{PUBLIC}/test-cases")["data"]
    assert "added: 1" in words(person.send(path, Form(page).fields).text)

    [suite] = api.get(f"{PUBLIC}/test-suites")["data"]
    plan = id_in(fill(person, "/plans/new", {"name": "Nightly"}))
    person.send(f"{person.project}/plans/{plan}/suites", {"testSuiteId": suite["id"]})
    with serve_agent(lambda body: asked.append(body) or "In Lugo") as address:
        api.connect(address, messageConfig={"body": {"q": "{{input}}", "passage": "{{the_passage}}"}})
        assert api.ended({"executionId": id_in(fill(person, f"/plans/{plan}/run", {}))})["verdict"] == "PASS"
    assert asked == [{"q": ROW["question"], "passage": "In {{input}}"}]


def test_the_api_maps_rows_and_names_those_that_lack_a_field(api):
    body = {"items": [ROW, {"question": "Why?"}], "mapping": {"input": "question", "expectedOutput": "answers[0]"}}
    done = api.post(f"{PUBLIC}/test-cases/import", body, 207)
    assert [(each["index"], "no field 'answers[0]'" in each["detail"]) for each in done["errors"]] == [(1, True)]
    [unmapped] = api.post(f"{PUBLIC}/test-cases/import", {"items": [{"question": "Why?", "answer": "So."}]}, 207)[
        "errors"
    ]
    assert "question, answer" in unmapped["detail"] and '"mapping": {"input": "FIELD"}' in unmapped["detail"]
    case = api.get(f"{PUBLIC}/test-cases/{done['createdIds'][0]}")
    assert (case["expectedOutput"], case["metadata"]["the passage"]) == ("Lugo", "In {{input}}")
    assert "the passage In {{input}}" in words((person := Person(api)).open(f"{person.project}/cases/{case['id']}"))
    api.post(f"{PUBLIC}/test-cases", {"type": "simple", "input": "a", "metadata": {"a": "a" * 100_001}}, 400)
