"""A reply check as a row of a form: its kind in words, and its value as text."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from domain.errors import Invalid
from domain.json_values import read_json
from interface.console.forms import Field
from interface.console.language import _
from interface.console.parts.authoring import is_unedited
from interface.console.rendering import pretty

_LISTS = ("contains-all", "contains-any", "no-pii")
_JSON = ("json-schema", "json-path", "latency")


def check_names() -> dict[str, str]:
    """Each goes on from "The reply…"."""
    return {
        "contains": _("Contains"),
        "icontains": _("Contains, in any case"),
        "contains-all": _("Contains all of"),
        "contains-any": _("Contains one of"),
        "equals": _("Is exactly"),
        "starts-with": _("Starts with"),
        "regex": _("Matches the regular expression"),
        "is-json": _("Is JSON"),
        "json-schema": _("Fits the JSON Schema"),
        "json-path": _("Has the JSON path"),
        "latency": _("Takes at most (ms)"),
        "no-pii": _("Has no personal data"),
        "not-contains": _("Does not contain"),
        "not-icontains": _("Does not contain, in any case"),
        "not-contains-all": _("Lacks one of"),
        "not-contains-any": _("Contains none of"),
        "not-equals": _("Is not exactly"),
        "not-starts-with": _("Does not start with"),
        "not-regex": _("Does not match the regular expression"),
        "not-is-json": _("Is not JSON"),
        "not-json-schema": _("Does not fit the JSON Schema"),
        "not-json-path": _("Does not have the JSON path"),
        "not-latency": _("Takes more than (ms)"),
        "not-no-pii": _("Has personal data"),
    }


def check_fields(place: str, stored: Mapping[str, Any]) -> list[Field]:
    names, chooser = check_names(), f"{place}.type"
    valued = [name for name in names if not name.endswith("is-json")]
    return [
        Field(chooser, _("The reply…"), "select", choices={"": _("No check")} | names),
        Field(f"{place}.path", _("Path"), when=(chooser, ["json-path", "not-json-path"])),
        Field(f"{place}.value", _("Value"), "area", when=(chooser, valued), attributes={"rows": 1}),
        *([Field(f"{place}.name", _("Name"), when=(chooser, list(names)))] if "name" in stored else []),
    ]


def check_values(check: Mapping[str, Any]) -> dict[str, Any]:
    return {**check, "value": _text(check)}


def read_check(place: str, sent: dict[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    text, kind = sent.pop("value", None), _kind(sent)
    if kind == _kind(stored) and is_unedited(text, _text(stored), "area"):
        return sent | ({"value": stored["value"]} if "value" in stored else {})
    if text is None:
        return sent
    if kind in _LISTS:
        with suppress(ValueError):
            if isinstance(items := read_json(text), list):
                return sent | {"value": items}
        return sent | {"value": [line.strip() for line in text.split("\n") if line.strip()]}
    try:
        return sent | {"value": read_json(text) if kind in _JSON else text}
    except ValueError as error:
        advice = _('Write it as JSON, such as 2 or "open". {cause}', cause=error)
        raise Invalid(f"{place}.value", _("It must be a number.") if kind == "latency" else advice) from None


def _kind(check: Mapping[str, Any]) -> str:
    return str(check.get("type", "")).removeprefix("not-")


def _text(check: Mapping[str, Any]) -> str | None:
    if "value" not in check:
        return None
    value = check["value"]
    if isinstance(value, list | tuple) and _kind(check) in _LISTS:
        plain = all(isinstance(item, str) and [item] == item.strip().splitlines() and item[0] != "[" for item in value)
        return "\n".join(value) if plain else pretty(value)
    return value if isinstance(value, str) and _kind(check) not in _JSON else pretty(value)
