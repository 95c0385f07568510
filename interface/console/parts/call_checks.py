"""The fields of a form's row that a check on reported calls has."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.sandboxes.checks.base import patterns_of
from interface.console.forms import Document, Field, Kind
from interface.wording.language import _


def call_fields(
    place: str, stored: Mapping[str, Any], types_with: Callable[[str], tuple[str, Sequence[str]]]
) -> list[Field]:
    """The rarer fields are there only if the stored check has them, so that an edit keeps them."""

    def field(name: str, label: str, kind: Kind = "text", **attributes: object) -> Field:
        return Field(f"{place}.{name}", label, kind, when=types_with(name), attributes=attributes)

    rare = {
        "schema": field("schema", _("JSON Schema of the arguments"), "json", rows=1),
        "optional": field("optional", _("Allowed, not required"), "flag"),
    }
    return [
        field("tool", _("Tool"), placeholder="cancel_order | refund_*"),
        field("tools", _("Tools, in order"), placeholder="get_order, cancel_order"),
        field("arguments", _("Arguments"), "json", placeholder='{"order_id": 1042}', rows=1),
        field("times", _("Exact number of calls"), "number"),
        field("max_times", _("Most calls"), "number"),
        *(each for name, each in rare.items() if name in stored),
    ]


def tools_as_text(check: Mapping[str, Any]) -> dict[str, str]:
    """A bar stands between tools of which any will do, and a comma between steps."""
    if "tools" in check:
        return {"tools": ", ".join(" | ".join(patterns_of(step)) for step in check["tools"])}
    return {"tool": " | ".join(patterns_of(check["tool"]))} if "tool" in check else {}


def read_tools(sent: Document, stored: Mapping[str, Any]) -> Document:
    """What was not edited stays as it was written."""
    for name, text in tools_as_text(stored).items():
        if sent.get(name) == text:
            return sent | {name: stored[name]}
    if "tools" in sent:
        return sent | {"tools": [_any_of(step) for step in sent["tools"].split(",") if step.strip()]}
    return sent | {"tool": _any_of(sent["tool"].replace(",", "|"))} if "tool" in sent else sent


def _any_of(text: str) -> str | list[str]:
    names = [name.strip() for name in text.split("|") if name.strip()]
    return names[0] if len(names) == 1 else names
