from datetime import date
from enum import StrEnum
from typing import Annotated, Any, Literal

import pytest
from msgspec import Meta, Struct

from domain.common.errors import Invalid
from domain.common.fields import Fields, not_blank, read, whole

SECRET = "hunter2-very-secret"


class Method(StrEnum):
    GET = "get"
    POST = "post"


class Route(Struct, rename="camel"):
    path: Annotated[str, Meta(max_length=10), not_blank, str.strip]
    method: Method = Method.GET
    timeout_ms: Annotated[int, Meta(ge=1, le=5000)] | None = None
    style: Literal["json", "text"] = "json"
    cached: bool = False


class Site(Struct):
    routes: dict[Annotated[str, not_blank], Annotated[list[Route], Meta(min_length=1, max_length=2)]]
    label: str | int = ""
    extra: Any = None


def site(**route):
    return {"routes": {"a.b": [{"path": "/"}, {"path": "/x", **route}]}}


def test_a_declared_shape_is_read_with_its_defaults_and_null_counts_as_left_out():
    given = site(path=" /x ", method="post", timeoutMs=5, cached=None) | {"extra": [date(2020, 1, 1)]}

    assert read(given, Site) == Site({"a.b": [Route("/"), Route("/x", Method.POST, 5)]}, "", [date(2020, 1, 1)])


@pytest.mark.parametrize(
    ("route", "refusal"),
    [
        ({"path": None}, "path: is required."),
        ({"path": " "}, "path: cannot be blank."),
        ({"path": 7}, "path: must be text. Put it in quotes."),
        ({"path": SECRET}, "path: must be text of at most 10 characters."),
        ({"method": "pots"}, "method: must be one of get, post. Did you mean 'post'?"),
        ({"method": SECRET}, "method: must be one of get, post."),
        ({"style": "\ud800"}, "style: must be one of json, text."),
        ({"cached": 1}, "cached: must be true or false."),
        *(
            ({"timeoutMs": bad}, "timeoutMs: must be a whole number from 1 to 5,000.")
            for bad in (0, True, 1.0, "one", 10**30, -(10**30))
        ),
        ({"timeoutMs": "1"}, "timeoutMs: must be a whole number from 1 to 5,000, without quotes."),
        ({"timeoutMS": None}, "timeoutMS: is not a known field. Did you mean 'timeoutMs'?"),
        ({"zzz": SECRET}, "zzz: is not a known field. The fields are path, method, timeoutMs, style, cached."),
    ],
)
def test_a_refusal_names_the_place_and_quotes_no_value(route, refusal):
    with pytest.raises(Invalid) as refused:
        read(site(**route), Site, "site")

    assert str(refused.value) == f"site.routes.a.b[1].{refusal}"


@pytest.mark.parametrize(
    ("given", "refusal"),
    [
        ([], "must be a mapping, with keys and values."),
        ({"": 1}, "cannot have an empty key."),
        (None, "routes: is required."),
        ({"routes": {1: []}}, "routes: must have only valid text as keys. Put them in quotes."),
        ({"routes": {"": []}}, "routes: has a key that cannot be blank."),
        ({"routes": {"a": []}}, "routes.a: must be a list of 1 to 2 entries."),
        ({"routes": {}, "label": []}, "label: must be text or a whole number."),
        ({"ROUTES": {}}, "ROUTES: is not a known field. Did you mean 'routes'?"),
    ],
)
def test_containers_are_refused_at_their_own_place(given, refusal):
    with pytest.raises(Invalid) as refused:
        read(given, Site)

    assert str(refused.value) == refusal


def test_fields_can_be_read_one_at_a_time():
    fields = Fields({"method": "Post", "retry": {"times": 9}, "gone": None}, "agent").only(("method", "retry"))

    assert "gone" not in fields
    assert fields.get("gone", str, None) is None
    assert fields.choice("method", ("GET", "POST"), any_case=True) == "POST"
    assert fields.choice("verb", ("get", "post"), Method.GET) == "get"
    assert read(Method.GET, str) == "get"
    with pytest.raises(Invalid, match=r"agent\.method: must be one of GET, POST"):
        fields.choice("method", ("GET", "POST"))
    with pytest.raises(Invalid, match=r"agent\.retry\.times: must be a whole number from 0 to 5"):
        fields.child("retry").get("times", whole(0, 5))
    with pytest.raises(Invalid, match=r"agent\.retry: is not a known field"):
        fields.only(("method",))
