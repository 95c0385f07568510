import json

import pytest

from interface.client.log_import import import_log
from interface.client.remote import open_remote
from tests.support.api import PUBLIC
from tests.support.mcp_client import mcp_of
from tests.support.people import Person, words

IMPORTS = "/v1/conversation-imports"
MARKUP = "<script>alert(1)</script> {{ 7 * 7 }} \x00"


def row(id, said="I am ana@example.org."):
    return {"id": id, "messages": [{"role": "user", "content": said}, {"role": "assistant", "content": "Noted."}]}


def rows_of(api, id, **filters):
    return api.get(f"{IMPORTS}/{id}/conversations", **filters)["data"]


@pytest.mark.usually_on("sqlite")
def test_a_file_reaches_a_server_in_batches_with_its_refusals(api, tmp_path):
    lines = [
        json.dumps(row("same")).encode(),
        b"{oops",
        b'{"a": "\xff"}',
        *[json.dumps(row("same", "Hi")).encode()] * 200,
    ]
    (path := tmp_path / "march.jsonl").write_bytes(b"\n\n".join(lines))
    with open_remote(api.url, api.key) as backend:
        done = import_log(backend, path)
    assert (done.finished, done.imported, done.refused, done.pii_types) == (True, 201, 2, ["email"])
    assert [each.line for each in done.refusals] == [3, 5]
    assert [each["row"] for each in rows_of(api, done.conversation_import_id, status="refused")] == [2, 3]


def test_a_batch_is_neither_lost_nor_taken_twice(api):
    id = api.post(IMPORTS, {"name": "March"})["conversation_import_id"]
    path, batch = f"{IMPORTS}/{id}", {"first_row": 1, "rows": [{"conversation": row("a")}]}
    assert [api.post(f"{path}/rows", batch, 200, key="first")["rows"] for _ in range(2)] == [1, 1]
    api.post(f"{path}/rows", batch | {"first_row": 3}, 409)
    api.post(f"{path}/finish", {"rows": 2}, 409)
    assert "never finished" in api.get(f"/v1/conversations/{rows_of(api, id)[0]['conversation_id']}")["gap"]
    assert api.post(f"{path}/finish", {"rows": 1}, 200)["finished"]
    api.post(f"{path}/rows", batch | {"first_row": 2}, 409)


def test_erasing_takes_the_saved_cases_and_their_attempts_too(api, stub):
    admin, log = Person(api), {"name": "ana.jsonl", "conversations": [row("ana-1"), row("other", MARKUP)]}
    id = api.post(IMPORTS, log)["conversation_import_id"]
    first, second = (each["conversation_id"] for each in rows_of(api, id))
    case = {"id": api.post(f"/v1/conversations/{first}/case")["test_case_id"]}
    run = api.get(f"/v1/test-runs/{api.execute(api.connect(stub(lambda request: 'Hello.').url), case)['id']}")
    attempt = f"/v1/test-runs/{run['test_run_id']}/attempts/{run['scenarios'][0]['attempts'][0]['attempt_id']}"
    copy = api.get(f"{PUBLIC}/test-cases/{api.post(f'{attempt}/case')['test_case_id']}")
    assert (copy["input"], copy["expectedOutput"]) == ("I am ana@example.org.", None)
    assert copy["description"].endswith("Turn 1: Hello.")

    def export():
        return admin.request("GET", "/v1/audit/export", params={"format": "jsonl"}).text

    assert "ana@example.org" in export()
    admin.post("/v1/audit/erasures", {"subject_id": first, "reason": "Asked."})
    assert "ana@example.org" not in export()
    assert api.get(f"/v1/conversations/{second}")["steps"][0]["text"] == MARKUP
    for path in (f"/v1/conversations/{first}", attempt):
        api.post(f"{path}/case", status=409)
    admin.post("/v1/audit/erasures", {"subject_id": id, "reason": "Asked."})
    assert [(each["id"], each["erased"]) for each in rows_of(api, id)] == [("row-1", True), ("row-2", True)]
    assert "ana.jsonl" not in export()
    assert "Erased" in words(admin.open(f"{admin.project}/conversation-imports/{id}"))


@pytest.mark.usually_on("sqlite")
def test_personal_data_in_a_saved_cases_notes_is_shown_for_as_long_as_it_is_there(api):
    messages = [{"role": "user", "content": "Which card?"}, {"role": "assistant", "content": "4111 1111 1111 1111"}]
    id = api.post(IMPORTS, {"name": "March", "conversations": [messages]})["conversation_import_id"]
    saved = api.post(f"/v1/conversations/{rows_of(api, id)[0]['conversation_id']}/case")
    path = f"{PUBLIC}/test-cases/{saved['test_case_id']}"

    assert api.get(path)["piiTypes"] == api.patch(path, {"tags": ["cards"]})["piiTypes"] == ["card"]
    assert api.patch(path, {"description": "From March."})["piiTypes"] == []


@pytest.mark.usually_on("sqlite")
def test_the_console_imports_shows_and_saves(api):
    admin = Person(api)
    upload = {"file": ("march.jsonl", json.dumps(row("<b>a</b>", MARKUP)) + "\n{oops")}
    page = admin.send(f"{admin.project}/conversation-imports/new", files=upload)
    assert "cannot pass a grading" in words(page.text)
    path = f"{admin.project}/conversations/{rows_of(api, page.url.rpartition('/')[2])[0]['conversation_id']}"
    shown = admin.open(path)
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ 7 * 7 }}" in shown
    assert "<b>a</b>" not in shown + page.text
    assert "Turn 1: Noted." in words(admin.send(f"{path}/case", {"title": "From March"}).text)
    assert "From March" in words(admin.open(path))


@pytest.mark.usually_on("sqlite")
def test_the_tools_import_read_and_save(api):
    mcp = mcp_of(api)
    id = mcp("import_conversations", name="March", conversations=[row("a"), None])["conversationImportId"]
    assert mcp("list_conversation_imports")["data"][0]["refused"] == 1
    conversation = mcp("list_conversations", id=id, status="imported")["data"][0]["conversationId"]
    assert mcp("get_conversation", id=conversation)["steps"][1]["text"] == "Noted."
    assert mcp("save_as_case", id=conversation)["savedFrom"] == conversation
