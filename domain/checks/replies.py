"""The types of reply check. Each is a function, and a line in `_FAMILY`."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from domain.checks import fields
from domain.checks.family import Check, CheckType, Family, Finding, Unjudgeable
from domain.checks.patterns import found_at, read_pattern
from domain.checks.schemas import first_fault, read_schema
from domain.checks.showing import Showing
from domain.checks.values import all_equal
from domain.json_paths import parse_path
from domain.json_values import read_json, well_formed
from domain.pii import PiiType, find_pii
from domain.verdicts import CheckResult


@dataclass(frozen=True)
class _Reply:
    text: str
    latency_ms: int

    @cached_property
    def document(self) -> Any:
        try:
            return read_json(self.text)
        except ValueError as error:
            raise Unjudgeable(str(error)) from error


def parse_checks(documents: Sequence[object], field: str) -> tuple[dict[str, Any], ...]:
    """The checks as they are stored. Raises Invalid for one that is misspelt, cannot be run or could never fail."""
    return _FAMILY.parse(documents, field)


def check_reply(
    checks: Sequence[dict[str, Any]],
    reply: str,
    latency_ms: int,
    *,
    prefix: str = "",
    scrub: Callable[[str], str] = str,
) -> tuple[CheckResult, ...]:
    """A result for each check, in order. The raw reply is judged; only what the results show is scrubbed."""
    return _FAMILY.results(checks, _Reply(well_formed(reply), latency_ms), prefix, scrub)


def _equals(check: Check, reply: _Reply, show: Showing) -> Finding:
    return Finding(reply.text.strip() == check["value"].strip(), show.text(reply.text))


def _contains(check: Check, reply: _Reply, show: Showing) -> Finding:
    return Finding(check["value"] in reply.text, show.text(reply.text, lambda text: text.find(check["value"])))


def _icontains(check: Check, reply: _Reply, show: Showing) -> Finding:
    part = _folded(check["value"])
    return Finding(part in _folded(reply.text), show.text(reply.text, lambda text: _folded(text).find(part)))


def _contains_all(check: Check, reply: _Reply, show: Showing) -> Finding:
    missing = [part for part in check["value"] if part not in reply.text]
    lead = f"{show.value(missing)} missing from " if missing else ""
    return Finding(not missing, lead + show.text(reply.text))


def _contains_any(check: Check, reply: _Reply, show: Showing) -> Finding:
    present = [part for part in check["value"] if part in reply.text]
    lead = f"{show.value(present)} found in " if present else ""
    return Finding(bool(present), lead + show.text(reply.text))


def _starts_with(check: Check, reply: _Reply, show: Showing) -> Finding:
    return Finding(reply.text.lstrip().startswith(check["value"].lstrip()), show.text(reply.text))


def _regex(check: Check, reply: _Reply, show: Showing) -> Finding:
    """The reply is stripped, because RE2's `$` does not match before a last line break."""
    locate = partial(found_at, check["value"])
    return Finding(locate(reply.text.strip()) >= 0 or locate(reply.text) >= 0, show.text(reply.text, locate))


def _is_json(check: Check, reply: _Reply, show: Showing) -> Finding:
    """JSON that is nested too deeply to be read is neither JSON nor not JSON."""
    try:
        read_json(reply.text)
    except ValueError as error:
        return Finding(False if str(error).startswith("not valid") else None, f"{error}: {show.text(reply.text)}")
    return Finding(True, show.text(reply.text))


def _json_schema(check: Check, reply: _Reply, show: Showing) -> Finding:
    fault = first_fault(check["value"], reply.document, show)
    return Finding(fault is None, fault or show.text(reply.text))


def _json_path(check: Check, reply: _Reply, show: Showing) -> Finding:
    matches = parse_path(check["path"]).find(reply.document)
    return Finding(all_equal(matches, check["value"]) if "value" in check else bool(matches), show.matches(matches))


def _latency(check: Check, reply: _Reply, show: Showing) -> Finding:
    return Finding(reply.latency_ms <= check["value"], f"{reply.latency_ms} ms")


def _no_pii(check: Check, reply: _Reply, show: Showing) -> Finding:
    found = sorted(find_pii(reply.text).intersection(check.get("value", PiiType)))
    return Finding(not found, f"found {', '.join(found)}" if found else "none found")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


_TEXT, _VISIBLE, _TEXTS = {"value": fields.text}, {"value": fields.visible_text}, {"value": fields.texts}
_FAMILY = Family[_Reply](
    {
        "equals": CheckType(_equals, "equals {value}", "does not equal {value}", _VISIBLE),
        "contains": CheckType(_contains, "contains {value}", "does not contain {value}", _TEXT),
        "icontains": CheckType(
            _icontains, "contains {value}, in any case", "does not contain {value}, in any case", _TEXT
        ),
        "contains-all": CheckType(_contains_all, "contains all of {value}", "lacks one or more of {value}", _TEXTS),
        "contains-any": CheckType(_contains_any, "contains any of {value}", "contains none of {value}", _TEXTS),
        "starts-with": CheckType(_starts_with, "starts with {value}", "does not start with {value}", _VISIBLE),
        "regex": CheckType(_regex, "matches {value}", "does not match {value}", {"value": read_pattern}),
        "is-json": CheckType(_is_json, "is JSON", "is not JSON"),
        "json-schema": CheckType(
            _json_schema, "is JSON that fits {value}", "is JSON that does not fit {value}", {"value": read_schema}
        ),
        "json-path": CheckType(
            _json_path,
            "is JSON with {path} [equal to {value}]",
            "is JSON without {path} [equal to {value}]",
            {"path": fields.path},
            {"value": fields.json_value},
        ),
        "latency": CheckType(_latency, "at most {value} ms", "more than {value} ms", {"value": fields.milliseconds}),
        "no-pii": CheckType(
            _no_pii,
            "has no personal data [of the kinds {value}]",
            "has personal data [of the kinds {value}]",
            optional={"value": fields.pii_kinds},
        ),
    }
)
CHECK_TYPES = _FAMILY.names
