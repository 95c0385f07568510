import io
import json

import pytest

from domain.common.errors import Invalid
from infrastructure.files import log_files

MESSAGES = [{"role": "user", "content": 'Sí ]} "quoted" \\ \u2028'}]
ROWS = [{"id": number, "messages": MESSAGES} for number in range(3)]
LINES = "\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)


def read(data):
    return list(log_files.read_log(io.BytesIO(data.encode() if isinstance(data, str) else data)))


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        (LINES, [1, 2, 3]),
        (LINES.replace("\n", "\r\n\r\n").encode("utf-16"), [1, 3, 5]),
        (json.dumps(ROWS).encode("utf-8-sig"), [1, 1, 1]),
        (json.dumps(ROWS, indent=1), [2, 11, 20]),
        ("\n".join(json.dumps(row, indent=1) for row in ROWS), [1, 10, 19]),
    ],
)
def test_rows_and_their_lines_are_found_wherever_a_chunk_ends(data, lines, monkeypatch):
    for size in range(40, 140):
        monkeypatch.setattr(log_files, "_CHUNK", size)
        assert [(row.line, json.loads(row.text)) for row in read(data)] == list(zip(lines, ROWS, strict=True))


@pytest.mark.parametrize("indent", [None, 1])
def test_a_list_of_messages_is_one_conversation(indent):
    assert [json.loads(row.text) for row in read(json.dumps(MESSAGES, indent=indent))] == [MESSAGES]


def test_a_bad_line_takes_no_other_with_it():
    rows = read(b'{"messages": [{"ro\n{"a": "\xff"}\n' + LINES.encode())
    assert "UTF-8" in rows[1].problem
    assert [json.loads(row.text) for row in rows[2:]] == ROWS


@pytest.mark.parametrize("shape", ["{}\n{}\n{}", "[{},\n{},\n{}]"])
def test_a_row_over_the_limit_is_refused_alone(shape):
    rows = read(shape.format("{}", json.dumps({"a": "x" * (5 << 20)}), "{}"))
    assert [(row.line, row.text, bool(row.problem)) for row in rows] == [
        (1, "{}", False),
        (2, "", True),
        (3, "{}", False),
    ]


@pytest.mark.parametrize("cut", [1, 20])
def test_a_list_that_was_cut_off_ends_in_a_refusal(cut):
    assert "cut off" in read(json.dumps(ROWS)[:-cut])[-1].problem


def test_what_is_no_row_in_a_list_is_not_passed_over():
    assert [row.text for row in read("[null, {}, 5]")] == ["null", "{}", "5"]


@pytest.mark.parametrize("data", ["", "role,content\nuser,Hi\n"])
def test_a_file_that_is_no_log_is_refused_whole(data):
    with pytest.raises(Invalid, match="It needs rows such as"):
        read(data)
