"""Test cases."""

from datetime import timedelta

import pytest

from domain.common import clock
from tests.support.api import PUBLIC

CASES = f"{PUBLIC}/test-cases"
NOWHERE = "00000000-0000-4000-8000-000000000000"
SIMPLE = {"type": "simple", "input": "What is my balance?"}
MESSAGES = [
    {"role": "user", "content": "Hi"},
    {"role": "assistant", "content": "Hello"},
    {"role": "user", "content": "Bye"},
]


def ids(api, **filters):
    return [case["id"] for case in api.get(CASES, **filters)["data"]]


def log_size(api):
    return api.request("GET", "/v1/audit/checkpoint").text


def test_either_shape_is_written_and_both_are_read(api):
    simple = api.post(CASES, SIMPLE | {"expectedOutput": "€5", "projectId": api.project_id})
    talk = api.post(CASES, {"type": "conversational", "turns": MESSAGES})
    both = api.post(CASES, SIMPLE | {"design": {"turns": [{"input": "Designed"}]}})

    assert simple["design"] == {"turns": [{"input": "What is my balance?", "expectedOutput": "€5"}]}
    assert (simple["source"], simple["reviewStatus"], simple["title"]) == ("manual", "approved", SIMPLE["input"])
    assert talk["design"] == {"turns": [{"input": "Hi", "expectedOutput": "Hello"}, {"input": "Bye"}]}
    assert api.post(CASES, {"type": "conversational", "design": talk["design"]})["turns"] == talk["turns"] == MESSAGES
    assert both["input"] == "Designed"
    assert api.get(f"{CASES}/{simple['id']}") == simple


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"input": "x"}, "type"),
        ({"type": "agent_task", "input": "x"}, "type"),
        ({"type": "simple"}, "input"),
        ({"type": "conversational", "input": "x"}, "turns"),
        ({"type": "conversational", "turns": []}, "turns"),
        ({"type": "conversational", "turns": MESSAGES[1:]}, "turns[0]"),
        ({"type": "simple", "turns": MESSAGES}, "turns"),
        ({"type": "conversational", "design": {"turns": [{"input": "x"}] * 101}}, "design.turns"),
        (SIMPLE | {"source": "imported"}, "source"),
        (SIMPLE | {"difficulty": "brutal"}, "difficulty"),
        (SIMPLE | {"projectId": NOWHERE}, "projectId"),
    ],
)
def test_a_bad_case_names_its_field(api, body, field):
    assert api.post(CASES, body, 400)["field"] == field


def test_a_misspelt_check_is_refused_with_its_place_and_the_nearest_name(api):
    problem = api.case("Hi", ("contians", "x"), status=400)

    assert (problem["field"], "'contains'" in problem["detail"]) == ("design.turns[0].checks[0].type", True)


def test_a_patch_changes_only_what_it_names_and_scans_again(api):
    case = api.case("Hi", ("contains", "x"), title="Greeting", tags=["a"])
    path = f"{CASES}/{case['id']}"

    changed = api.patch(path, {"input": "My card is 4111 1111 1111 1111, mail ana@example.com"})

    assert (case["piiDetected"], changed["piiDetected"], changed["piiTypes"]) == (False, True, ["card", "email"])
    assert changed["design"]["turns"][0]["checks"] == case["design"]["turns"][0]["checks"]
    assert api.patch(path, {"title": "Card"})["piiTypes"] == api.get(CASES)["data"][0]["piiTypes"] == ["card", "email"]
    assert api.patch(path, {"input": "Hi"})["piiTypes"] == []
    for body in ({}, {"type": "conversational"}, {"source": "imported"}, {"reviewStatus": "pending"}):
        api.patch(path, body, 400)


def test_deleting_archives_once(api):
    case = api.case()
    path = f"{CASES}/{case['id']}"
    api.delete(path)
    size = log_size(api)

    api.delete(path)

    assert log_size(api) == size
    assert (api.get(path)["isActive"], api.get(path)["lifecycleStatus"]) == (False, "archived")
    assert (ids(api), ids(api, isActive="false"), ids(api, lifecycleStatus="archived")) == (
        [],
        [case["id"]],
        [case["id"]],
    )
    assert api.patch(path, {"isActive": True})["lifecycleStatus"] == "active"


def test_each_filter_finds_its_cases(api):
    industry = api.get(f"{PUBLIC}/industries")[0]["id"]
    first = api.case("Ñandú at 100%", tags=["red"], difficulty="hard", industryId=industry)
    second = api.post(CASES, {"type": "conversational", "turns": MESSAGES, "tags": ["Red", "blue"]})
    (third,) = api.post(f"{CASES}/import", {"items": [SIMPLE | {"input": "ana@example.com"}]}, 200)["createdIds"]
    suite = api.suite(first)
    edited = api.patch(f"{CASES}/{first['id']}", {"title": "Bird"})

    only_first = [{"tags": "red"}, {"difficulty": "hard"}, {"industryId": industry}, {"suiteId": suite["id"]}]
    only_first += [{"search": "ñANDÚ"}, {"search": "%"}, {"updatedSince": edited["updatedAt"]}]
    for filters in only_first:
        assert ids(api, **filters) == [first["id"]], filters
    assert ids(api, type="conversational") == [second["id"]]
    assert ids(api, tags=["red", "blue"]) == ids(api, source="manual") == [second["id"], first["id"]]
    assert (
        ids(api, source="imported")
        == ids(api, piiDetected="true")
        == ids(api, createdAfter=second["createdAt"])
        == [third]
    )
    assert (len(ids(api, reviewStatus="approved")), ids(api, reviewStatus="pending")) == (3, [])
    api.get(CASES, 400, limit=201)


def test_a_cursor_stays_good_under_writes(api):
    made = api.post(f"{CASES}/import", {"items": [SIMPLE] * 60}, 200)["createdIds"]

    first = api.get(CASES)
    api.case()
    api.delete(f"{CASES}/{first['data'][-1]['id']}")
    api.patch(f"{CASES}/{made[0]}", {"title": "Edited"})
    second = api.get(CASES, cursor=first["nextCursor"])

    assert [case["id"] for case in first["data"] + second["data"]] == made[::-1]
    assert (len(first["data"]), second["nextCursor"]) == (50, None)


def test_rows_of_an_import_are_independent_and_it_replays_for_a_day(api, monkeypatch):
    body = {"items": [SIMPLE, {"type": "simple"}, SIMPLE | {"industryId": NOWHERE}, 7, SIMPLE]}

    done = api.post(f"{CASES}/import", body, 207, key="batch")
    size = log_size(api)

    assert (len(done["createdIds"]), done["idempotent"]) == (2, False)
    assert [(each["index"], each["code"]) for each in done["errors"]] == [
        (1, "validation_failed"),
        (2, "not_found"),
        (3, "validation_failed"),
    ]
    assert api.post(f"{CASES}/import", body, 207, key="batch") == done | {"idempotent": True}
    assert log_size(api) == size
    tomorrow = clock.now() + timedelta(hours=24, seconds=1)
    monkeypatch.setattr(clock, "now", lambda: tomorrow)
    again = api.post(f"{CASES}/import", body, 207, key="batch")
    assert (again["idempotent"], len(ids(api))) == (False, 4)
    assert api.post(f"{CASES}/import", body, 207, key="batch")["createdIds"] == again["createdIds"]


def test_an_import_has_at_most_500_rows(api):
    assert len(api.post(f"{CASES}/import", {"items": [SIMPLE] * 500}, 200)["createdIds"]) == 500
    assert "500" in api.post(f"{CASES}/import", {"items": [SIMPLE] * 501}, 400)["detail"]


def test_a_scenario_is_not_a_test_case(api):
    api.get(f"{CASES}/{api.get('/v1/scenarios')['data'][0]['scenario_id']}", 404)


def test_legacy_fields_never_lose_an_input_or_move_a_check(api):
    turns = [{"input": text, "checks": [{"type": "contains", "value": text}]} for text in "ab"]
    path = f"{PUBLIC}/test-cases"
    case = api.post(path, {"type": "conversational", "design": {"turns": turns}})
    only_b = [{"role": "user", "content": "b"}]

    assert "design" in api.patch(f"{path}/{case['id']}", {"turns": only_b}, 400)["detail"]
    assert api.post(path, {"type": "simple", "input": "a", "turns": only_b}, 400)["field"] == "input"
    assert api.post(path, {"type": "simple", "input": " "}, 400)["field"] == "input"
    assert api.post(path, {"type": "simple", "input": "a", "turns": []})["input"] == "a"
