"""A reply check as a row of a form: its kind in words, and its value as text."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from domain.checks import TEXT_CHECK_TYPES
from domain.common.errors import Invalid
from domain.common.json_values import read_json
from infrastructure.files.case_files import values
from interface.console.forms import Field
from interface.console.parts.authoring import is_unedited
from interface.console.rendering import pretty
from interface.wording.language import _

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


def check_hints() -> dict[str, str]:
    """How to write the value, by the types that it is about, with spaces between them."""
    hints = {
        ("contains", "icontains", "starts-with"): _("One piece of text, on one line."),
        ("contains-all", "contains-any"): _("One item on each line, or | between the items."),
        ("equals",): _("The whole reply."),
        ("regex",): _("One RE2 pattern, on one line, such as (?i)order #[0-9]+"),
        ("is-json",): _("The whole reply is looked at, so JSON in a code fence is not JSON."),
        ("json-schema",): _('A JSON Schema, such as {"required": ["id"]}'),
        ("json-path",): _('A path, such as items[0].id. The value is optional, and is JSON, such as 2 or "open".'),
        ("latency",): _("Whole milliseconds, such as 2000."),
        ("no-pii",): _("Leave it blank for every kind, or list some: email, card, iban, phone, national_id."),
    }
    return {" ".join(f"{kind} not-{kind}" for kind in kinds): hint for kinds, hint in hints.items()}


def check_fields(place: str, stored: Mapping[str, Any]) -> list[Field]:
    names, chooser = check_names(), f"{place}.type"
    valued = [name for name in names if not name.endswith("is-json")]
    return [
        Field(chooser, _("The reply…"), "select", choices={"": _("No check")} | names),
        Field(f"{place}.path", _("Path"), when=(chooser, ["json-path", "not-json-path"])),
        Field(f"{place}.value", _("Value"), "area", when=(chooser, valued), attributes={"rows": 1}),
        Field(f"{place}.exact", _("Character for character"), "flag", when=(chooser, TEXT_CHECK_TYPES)),
        *([Field(f"{place}.name", _("Name"), when=(chooser, list(names)))] if "name" in stored else []),
    ]


def check_values(check: Mapping[str, Any]) -> dict[str, Any]:
    return {**check, "value": _text(check)}


def read_check(place: str, sent: dict[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    text, kind = sent.pop("value", None), _kind(sent)
    sent = {name: value for name, value in sent.items() if value is not False}
    if kind == _kind(stored) and is_unedited(text, _text(stored), "area"):
        return sent | ({"value": stored["value"]} if "value" in stored else {})
    if text is None:
        return sent
    if kind in _LISTS:
        return sent | {"value": _items(f"{place}.value", text.strip())}
    if kind not in _JSON:
        # Two lines are most often meant as two texts, and as one they would never be found.
        if "\n" in text.strip() and sent["type"] != "equals" and "\n" not in str(stored.get("value")).strip():
            raise Invalid(f"{place}.value", _("Write one line. For several texts, choose a check that takes a list."))
        return sent | {"value": text.strip()}
    try:
        return sent | {"value": read_json(text)}
    except ValueError as error:
        advice = _('Write it as JSON, such as 2 or "open". {cause}', cause=error)
        raise Invalid(f"{place}.value", _("It must be a number.") if kind == "latency" else advice) from None


def _items(place: str, text: str) -> list[Any]:
    """One line is read as a table's cell is."""
    with suppress(ValueError):
        return values.json_items(text)
    if "\n" in text:
        return [item.strip() for item in text.replace("|", "\n").split("\n") if item.strip()]
    try:
        return values.items(text)
    except ValueError:
        advice = _('It is unclear where the items divide. Write one on each line, or JSON such as ["2,500", "sold"].')
        raise Invalid(place, advice) from None


def _kind(check: Mapping[str, Any]) -> str:
    return str(check.get("type", "")).removeprefix("not-")


def _text(check: Mapping[str, Any]) -> str | None:
    if "value" not in check:
        return None
    value = check["value"]
    if isinstance(value, list | tuple) and _kind(check) in _LISTS:
        plain = all(isinstance(item, str) and [item] == item.strip().splitlines() and item[0] != "[" for item in value)
        dividers = '|,;"' if len(value) == 1 else "|"
        return "\n".join(value) if plain and not set(dividers) & set("".join(value)) else pretty(value)
    return value if isinstance(value, str) and _kind(check) not in _JSON else pretty(value)
