import subprocess
import sys

import pytest

from domain.cases.drafting import draft
from domain.cases.reply_case import CaseType, Difficulty
from domain.common.errors import Invalid
from infrastructure.files.case_files import read_cases, require_distinct, values

CLEAN = 'title,input,expected_output,not-contains\nAño,"¿Qué tal, señor? Son 5 €\n""Sí""",Bien,error\n'
SEMICOLONS = 'title;input;expected_output;not-contains\nAño;"¿Qué tal, señor? Son 5 €\n""Sí""";Bien;error\n'
TURN = {
    "input": '¿Qué tal, señor? Son 5 €\n"Sí"',
    "expected_output": "Bien",
    "checks": [{"type": "not-contains", "value": "error"}],
}
SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "windows": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "sep": "sep=;\n" + SEMICOLONS,
    "title rows": "Inputs;;;\nSupport, March\n;;;\n" + SEMICOLONS + ";;;\n\n",
    "headings": CLEAN.replace("title,input,expected_output,not-contains", "TITLE, Input ,expectedOutput,Not Contains"),
    "empty columns": CLEAN.replace("title,", ",title,,").replace("Año,", ",Año,,"),
    "remarks": CLEAN.replace("title,", "ID,Notes,title,").replace("Año,", "7,ask first,Año,"),
    "joined": CLEAN + CLEAN.partition("\n")[0],
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_is_saved(read, way):
    assert read("cases.csv", SAVED[way]) == [{"title": "Año", "design": {"turns": [TURN]}}]


@pytest.mark.parametrize(
    ("column", "cell", "fields"),
    [
        ("contains-all", "a, b", {"value": ["a", "b"]}),
        ("not-contains-any", "a; b", {"value": ["a", "b"]}),
        ("contains-any", "1,000 | b, c", {"value": ["1,000", "b, c"]}),
        ("contains-any", "a, b\nc", {"value": ["a, b", "c"]}),
        ("contains-all", '["a|b", 30]', {"value": ["a|b", "30"]}),
        ("is-json", "TRUE", {}),
        ("is-json", "no", None),
        ("no-pii", "Card, iban", {"value": ["card", "iban"]}),
        ("latency", "2000 ms", {"value": 2000}),
        ("json-path", "$.a[?@.b == 1].c = 2", {"path": "$.a[?@.b == 1].c", "value": 2}),
        ("json-path", "state = open", {"path": "state", "value": "open"}),
        ("json-schema", '{"required": ["id"]}', {"value": {"required": ["id"]}}),
    ],
)
def test_a_cell_is_read_as_its_check_needs(turns, column, cell, fields):
    [turn] = turns("cases.csv", f'input,{column}\nhi,"' + cell.replace('"', '""') + '"')
    assert turn["checks"] == ([] if fields is None else [{"type": column, **fields}])


def test_a_check_can_have_several_columns(turns):
    [turn] = turns("cases.tsv", "input\tcontains\tcontains\tContains 3\nhi, you\ta\tb\tc")
    assert [check["value"] for check in turn["checks"]] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        ("input,contians\nhi,a", "line 1, column B (contians)", "Did you mean 'contains'?"),
        ("input,!contains\nhi,a", "line 1, column B", "not a known column"),
        ("inptu,contains\nhi,a", "line 1, column A (inptu)", "Did you mean 'input'?"),
        ("input,Input\na,b", "line 1, column B", "repeats column A"),
        ("notes\na", "line 1", "header with `input`"),
        ("input\nHello, world", "line 2, column B", "more cells than the header"),
        ("input,,title\na,b,c", "line 2, column B", "under none"),
        ('input,regex\n"a\nb",x\nc,(', "line 4, column B (regex)", "RE2"),
        ('input,contains\n"open,a\nnext,b\n', "line 2", "quote"),
        ("input,contains\n ,a", "line 2, column A (input)", "not blank"),
        ("input,is-json\na,maybe", "line 2, column B", "yes or no"),
        ("input,latency\na,2.000", "line 2, column B", "plain digits"),
        ('input,contains-any\na,"1,000"', "line 2, column B", "unclear"),
        ("input,json-path\na,b != 1", "line 2, column B", "path = value"),
        ("input,title\na," + "t" * 201, "line 2, column B", "at most 200"),
        ("input,tags\na," + "|".join(map(str, range(51))), "line 2, column B", "at most 50"),
        ("input\n" + "a" * 100_001, "line 2, column A", "at most 100,000"),
        ("input,title\n", "", "no cases"),
        ("", "", "empty"),
        (b"\0\1\2", "", "UTF-8"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_fault_is_named_with_its_place(refusal, content, place, cause):
    text = refusal("cases.csv", content)
    assert text.startswith(f"cases.csv, {place}" if place else "cases.csv:")
    assert cause in text


def test_twenty_bad_rows_are_told_at_once(refusal):
    *faults, last = refusal("cases.csv", "input,latency\n" + "a,soon\n" * 30).split("\n")
    assert [fault.split(", ")[1] for fault in faults] == [f"line {number}" for number in range(2, 22)]
    assert "more faults" in last


def test_a_file_has_at_most_50_000_cases(read, refusal):
    assert len(read("cases.csv", "input\n" + "a\n" * 50_000)) == 50_000
    assert "more than 50,000" in refusal("cases.csv", "input\n" + "a\n" * 50_001)


def test_a_row_can_be_drafted(read):
    [given] = read("cases.csv", "input,difficulty,tags\nhi,Edge case,a|b|a")
    content = draft(CaseType.SIMPLE, given)
    assert (content.difficulty, list(content.tags)) == (Difficulty.EDGE_CASE, ["a", "b"])
    assert [values.LABELS["difficulty"](each.value) for each in Difficulty] == list(Difficulty)


def test_a_case_is_known_by_its_title_else_by_its_input(save):
    require_distinct(read_cases(save("cases.csv", "title,input\nA,hi\nB,hi\n,hi\n,A")))
    with pytest.raises(Invalid) as raised:
        require_distinct(read_cases(save("cases.csv", "title,input\nA,one\n,hi\nA,two\n,hi")))
    title, message = str(raised.value).split("\n")
    assert title.startswith("cases.csv, line 4: It has the same title 'A' as cases.csv, line 2.")
    assert message.startswith("cases.csv, line 5: It has the same input as cases.csv, line 3.")


def test_a_plain_csv_imports_no_heavy_library(save):
    script = "import sys, pathlib, infrastructure.files.case_files as c; c.read_cases(pathlib.Path(sys.argv[1])); "
    command = [sys.executable, "-c", script + "print(*sys.modules)", save("cases.csv", CLEAN)]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"openpyxl", "yaml", "charset_normalizer", "jsonschema", "eventsourcing"}.isdisjoint(loaded)


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("text", ["Un café", "Cancela mi suscripción", "El año pasado", "Es ist zu spät"])
def test_a_file_in_a_mac_or_dos_encoding_is_refused_rather_than_garbled(refusal, text, encoding):
    message = refusal("cases.csv", f"input\nHello\n{text}\n".encode(encoding))

    assert message.startswith("cases.csv, line 3: ") and "Save the file as UTF-8" in message


@pytest.mark.parametrize(
    "text",
    ["It’s “fine” – thanks…", "wait—what", "Jan–Mar", "¡Sí! Son 5\xa0€ o £4 al mes, sin permanencia", "Škoda, Ñandú"],
)
def test_the_punctuation_of_windows_is_not_taken_for_another_encoding(turns, text):
    assert [turn["input"] for turn in turns("cases.csv", f'input\n"{text}"\n'.encode("cp1252"))] == [text]
