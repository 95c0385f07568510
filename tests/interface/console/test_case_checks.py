"""What is typed into a check, or sent for one, becomes a check that can match."""

import openpyxl
import pytest

from tests.infrastructure.files.case_files.test_workbooks import saved
from tests.interface.console.test_authoring import fill, id_in, upload
from tests.support.api import PUBLIC
from tests.support.people import Person, words

pytestmark = pytest.mark.usually_on("sqlite")

ROW = "design.turns[0].checks[0]"


def typed(kind, value, **more):
    fields = {"type": kind, "value": value, **more}
    return {"design.turns[0].input": "Hi"} | {f"{ROW}.{name}": text for name, text in fields.items()}


def checks_of(api, id):
    return api.get(f"{PUBLIC}/test-cases/{id}")["design"]["turns"][0]["checks"]


def test_a_value_is_trimmed_or_split(api):
    tester = Person(api, "tester")
    for kind, text, value in [
        ("not-contains", "refund\r\n", "refund"),
        ("not-regex", " a|b\r\n", "a|b"),
        ("equals", "one\r\ntwo\r\n", "one\ntwo"),
        ("not-contains-any", "a|b", ["a", "b"]),
        ("not-contains-any", "a | b\r\nc, d\r\n", ["a", "b", "c, d"]),
        ("contains-all", '["a|b", 10.50]', ["a|b", "10.50"]),
        ("no-pii", "card, iban", ["card", "iban"]),
    ]:
        assert checks_of(api, id_in(fill(tester, "/cases/new", typed(kind, text)))) == [{"type": kind, "value": value}]


def test_a_value_that_may_be_several_is_refused(api):
    tester = Person(api, "tester")
    for kind, text, advice in [
        ("not-contains", "sorry\r\nerror", "Write one line."),
        ("not-regex", "sorry\r\nerror", "Write one line."),
        ("contains-any", "2,500, available", "It is unclear"),
    ]:
        assert advice in words(fill(tester, "/cases/new", typed(kind, text), 400).text)
    assert not api.get(f"{PUBLIC}/test-cases")["data"]


def test_an_edit_keeps_what_a_check_means(api):
    tester, check = Person(api, "tester"), {"type": "contains-any", "value": ["a|b"], "exact": True}
    made = api.case(design={"turns": [{"input": "Hi", "checks": [check]}]})
    page = tester.open(f"{tester.project}/cases/{made['id']}/edit")
    assert "[\n  &#34;a|b&#34;\n]" in page
    fill(tester, f"/cases/{made['id']}/edit", {"design.turns[0].input": "Hello"})
    assert checks_of(api, made["id"]) == [check]
    assert "Character for character" in tester.open(f"{tester.project}/cases/{made['id']}")


def test_a_tolerance_and_code_are_typed_and_outlive_an_edit(api):
    tester, code = Person(api, "tester"), "def ok(reply):\n    return '<b>' in reply\n"
    number = {"type": "number", "value": 19.99, "tolerance": 0.01, "decimal_mark": ","}
    for check in (number, {"type": "python", "value": "ok", "code": code}):
        fields = {name: str(value).replace("\n", "\r\n") for name, value in check.items()}
        id = id_in(fill(tester, "/cases/new", typed(fields.pop("type"), **fields)))
        fill(tester, f"/cases/{id}/edit", {"design.turns[0].input": "Hello"})
        assert checks_of(api, id) == [check]


def test_each_type_shows_its_own_hint_in_a_browser(api, tab):
    tester = Person(api, "tester")
    page = tab(tester)
    page.goto(f"{tester.url}{tester.project}/cases/new")
    hints = set()
    for kind in ("contains", "contains-any", "equals", "regex", "json-schema", "json-path", "latency", "no-pii"):
        page.select_option(f'[name="{ROW}.type"]', kind)
        (hint,) = page.locator(".check-row > .help:visible").all_inner_texts()
        hints.add(hint)
    assert len(hints) == 8
    page.select_option(f'[name="{ROW}.type"]', "not-contains")
    page.fill('[name="design.turns[0].input"]', "Hi")
    page.locator(f'[name="{ROW}.value"]').press_sequentially("refund\n")
    page.get_by_label("Character for character").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_text("The case is saved.").wait_for()
    assert checks_of(api, id_in(page)) == [{"type": "not-contains", "value": "refund", "exact": True}]


def test_an_upload_names_the_sheets_that_it_skipped(api):
    book = openpyxl.Workbook()
    for sheet, header in ((book.active, "input"), (book.create_sheet("Returns"), "question")):
        sheet.append([header])
        sheet.append(["hi"])
    assert "sheet 'Returns' was skipped" in upload(Person(api, "tester"), "a.xlsx", saved(book))


def test_an_edit_keeps_the_checks_on_the_whole_conversation_with_their_turns(api):
    tester, checks = Person(api, "tester"), [{"type": "no-pii"}, {"type": "contains", "value": "a", "turn": 3}]
    turns = [{"input": text} for text in ("One", "Two", "Three")]
    id = api.case(type="conversational", design={"turns": turns, "checks": checks})["id"]

    def after(fields):
        fill(tester, f"/cases/{id}/edit", fields)
        return api.get(f"{PUBLIC}/test-cases/{id}")["design"]["checks"]

    shown = words(tester.open(f"{tester.project}/cases/{id}"))
    assert "The whole conversation Every reply" in shown and "nothing to check" not in shown
    assert after({"design.turns[0].input": "Uno"}) == checks
    assert "blank or removed" in fill(tester, f"/cases/{id}/edit", {"design.turns[2].remove": "on"}, 400).text
    assert after({"design.turns[0].remove": "on"}) == [checks[0], checks[1] | {"turn": 2}]
    assert after({"design.checks[0].type": "", "design.checks[1].turn": "last"}) == [checks[1] | {"turn": "last"}]
