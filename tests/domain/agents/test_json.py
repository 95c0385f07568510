import pytest

from domain.common.json_paths import parse_path
from domain.common.json_values import read_json

DOCUMENT = {"choices": [{"text": "a", "kind": "x"}, {"text": "b", "kind": "y"}], "none": None, "7": "seven"}


@pytest.mark.parametrize(
    ("data", "value"),
    [
        (b'\xef\xbb\xbf{"a": 1}', {"a": 1}),
        ('\ufeff{"a": 1}', {"a": 1}),
        ('{"a": "ñ"}'.encode("utf-16"), {"a": "ñ"}),
        (r'{"\udc00": ["\ud83d", "\ud83d\ude00"]}', {"\ufffd": ["\ufffd", "😀"]}),
        ('"\ud800"', "\ufffd"),
        ('"' + "[" * 100 + '"', "[" * 100),
        (str(10**30), 10**30),
    ],
    ids=range(7),
)
def test_json_is_read_as_well_formed_values(data, value):
    assert read_json(data) == value


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "line 1, column 1"),
        ('{"a":\n}', "line 2"),
        ("[NaN]", "NaN"),
        ("-Infinity", "Infinity"),
        ("1e999", "too large"),
        ("9" * 5000, "digits"),
        (b'"\xff"', "UTF-8"),
        ("[" * 65 + "]" * 65, "64 levels"),
        ('{"a":' * 100_000, "64 levels"),
    ],
    ids=range(9),
)
def test_bad_json_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read_json(data)


def test_64_levels_are_allowed():
    assert len(read_json("[[]," + "[" * 63 + "]" * 64)) == 2


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("choices.0.text", ["a"]),
        ("choices[-1].text", ["b"]),
        ("choices.2.text", []),
        ("choices.text", []),
        ("none", [None]),
        ("7", ["seven"]),
        ("$..text", ["a", "b"]),
        ("$.choices[?@.kind == 'y'].text", ["b"]),
    ],
)
def test_a_path_finds_its_values(path, found):
    assert parse_path(path).find(DOCUMENT) == found


def test_a_string_is_a_value_and_not_a_document():
    assert parse_path("$.a").find('{"a": 1}') == []
    assert parse_path("$").find("{") == ["{"]


@pytest.mark.parametrize(
    "path",
    ["", "a..b", "a[", "a[*]", "$[", "$[?@.a =~ /(a+)+/]", "$[?match(@, 'a')]", "$[?search(@, 'a')]", "$..*..*..*"],
)
def test_broken_paths_and_costly_ones_are_refused(path):
    with pytest.raises(ValueError, match="Path"):
        parse_path(path)
