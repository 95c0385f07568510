"""What goes to an agent and what comes back: templates, URLs, events, JSON and paths into it."""

import json
from contextlib import suppress
from itertools import pairwise
from urllib.parse import unquote

from hypothesis import example, given
from hypothesis import strategies as st

from domain.agents.connections.templates import TemplateError, compile_value
from domain.agents.connections.urls import read_url
from domain.common.errors import Invalid
from domain.common.json_paths import parse_path
from domain.common.json_values import read_json
from infrastructure.agents.sse import EventReader
from tests.support.fuzzing import fuzz, texts, values

TEMPLATE = texts("{{", "}}", "{{input}}", "{{list.", "...", "input", "list", *". 0-")
DOCUMENT = {"a": [1, 2.5, "b", None, {"a": {"b": [True]}, "b": "c"}], "b": {}, "": 0}


def events_in(*chunks):
    reader = EventReader("The agent")
    return [event for chunk in (*filter(None, chunks), b"") for event in reader.feed(chunk)]


@fuzz
@given(texts("data:", "data: a", "event: b", "data", ":", "\n", "\n\n", "\r", "\r\n", "é"), st.sets(st.integers(0, 40)))
def test_events_are_the_same_however_the_network_cuts_them(text, cuts):
    stream = text.encode()
    assert events_in(*(stream[start:end] for start, end in pairwise([0, *sorted(cuts), None]))) == events_in(stream)


@fuzz
@given(
    st.lists(texts("data:", " ", ":", "a", "\n").map(lambda text: text.replace("\r", "")), max_size=4),
    st.sampled_from(["\n", "\r", "\r\n"]),
)
def test_events_are_read_as_they_were_sent(sent, end):
    stream = "".join("".join(f"data: {line}{end}" for line in data.split("\n")) + end for data in sent)
    assert events_in(stream.encode()) == [("message", data) for data in sent]


@fuzz
@given(values(TEMPLATE))
def test_any_template_is_filled_or_says_which_variable_it_lacks(template):
    with suppress(TemplateError):
        assert json.dumps(compile_value(template)({"input": "hi", "list": [1, {"a": None}]}), allow_nan=False)


@fuzz
@given(TEMPLATE)
def test_a_value_is_never_read_as_a_template(text):
    fill = compile_value({"whole": "{{input}}", "within": "<{{input}}>"})
    assert fill({"input": text, "list": []}) == {"whole": text, "within": f"<{text}>"}


@fuzz
@given(texts("127.0.0.1", "[::1]", "{{input}}", "xn--", "%2f", *"a:/?#@[].%0 "), texts(*"/?#&=%@ ", ".."))
def test_any_url_is_refused_or_can_be_sent_and_a_value_stays_in_its_place(rest, value):
    with suppress(Invalid):
        endpoint = read_url("baseUrl", f"http://{rest}")
        with suppress(TemplateError):
            sent = endpoint.origin + endpoint.target({"input": value})
            assert sent.isascii() and sent.isprintable() and " " not in sent
    with suppress(TemplateError):
        query = read_url("baseUrl", "http://127.0.0.1/?q={{input}}").target({"input": value}).removeprefix("/?q=")
        assert unquote(query) == value and not set(query) & set("&#")


@fuzz
@given(st.binary() | texts(*'[]{},:"1e.- ', "\\ud800", "\\u0000", "null", '"a"', "Infinity").map(str.encode))
def test_any_bytes_are_refused_or_are_json_that_can_be_stored(data):
    try:
        value = read_json(data)
    except ValueError as error:
        assert "JSON" in str(error)
    else:
        assert read_json(json.dumps(value, ensure_ascii=False, allow_nan=False).encode()) == value


@fuzz
@given(
    st.sampled_from(["", "$", "$.a[{}]", "$..[?{}]", "$.a[?@.a {}]"]),
    texts(
        *".[]*@$,:()!<01ab'|&~#^_ ",
        "..",
        "==",
        " in ",
        " contains ",
        "length(",
        "count(",
        "value(",
        "typeof(",
        "isinstance(",
        "startswith(",
        "'a'",
        most=6,
    ),
)
@example("$", "[*,*,*,*]" * 40)
def test_any_path_is_refused_or_can_be_followed(frame, text):
    try:
        path = parse_path(frame.format(text) if "{}" in frame else frame + text)
    except ValueError:
        return
    for document in (DOCUMENT, [DOCUMENT], json.loads("[" * 60 + "]" * 60), "text", None):
        assert json.dumps(path.find(document), allow_nan=False).startswith("[")
