"""The types of reply check. Each is a function, and a line in `_FAMILY`."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from domain.checks import fields
from domain.checks.excerpts import Excerpts
from domain.checks.judging import EXACT, CannotCheck, Check, CheckType, Family, Finding, folding_for, folds
from domain.checks.folding import fold, fold_caseless
from domain.checks.patterns import folded_pattern, found_at, read_pattern
from domain.checks.pii import PiiType, find_pii
from domain.checks.schemas import first_fault, read_schema
from domain.checks.selections import missing_list
from domain.checks.values import all_equal
from domain.common.json_paths import parse_path
from domain.common.json_values import NotJson, read_json, well_formed
from domain.common.verdicts import CheckResult


@dataclass(frozen=True)
class _Reply:
    text: str
    latency_ms: int

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def document(self) -> Any:
        try:
            return read_json(self.text)
        except ValueError as error:
            raise CannotCheck(str(error)) from error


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


def _equals(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    value, text = _comparable(check, check["value"].strip(), reply)
    return Finding(text.strip() == value.strip(), show.text(reply.text))


def _contains(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    return Finding(_has(check, check["value"], reply), show.text(reply.text, partial(_place_of, check["value"])))


def _icontains(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    part, text = _comparable(check, check["value"], reply)
    lower = fold_caseless if folds(check, check["value"]) else str.casefold
    shown = show.text(reply.text, lambda whole: _place_of(check["value"].casefold(), whole.casefold()))
    return Finding(lower(part) in lower(text), shown)


def _contains_all(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    missing = [part for part in check["value"] if not _has(check, part, reply)]
    lead = f"{show.value(missing)} missing from " if missing else ""
    return Finding(not missing, lead + show.text(reply.text))


def _contains_any(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    present = [part for part in check["value"] if _has(check, part, reply)]
    lead = f"{show.value(present)} found in " if present else ""
    return Finding(bool(present), lead + show.text(reply.text))


def _starts_with(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    value, text = _comparable(check, check["value"].lstrip(), reply)
    return Finding(text.lstrip().startswith(value.lstrip()), show.text(reply.text))


def _regex(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    """The reply is stripped, because RE2's `$` does not match before a last line break.

    It is searched both unfolded and folded, so that a pattern can still look for a character that folding changes.
    """
    pattern = check["value"]
    searches = {(pattern, reply.text)}
    if folds(check, pattern):
        searches = {(pattern, unicodedata.normalize("NFC", reply.text)), (folded_pattern(pattern), reply.folded)}
    found = any(found_at(each, text.strip()) >= 0 or found_at(each, text) >= 0 for each, text in searches)
    return Finding(found, show.text(reply.text, partial(found_at, pattern)))


def _is_json(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    """JSON that is nested too deeply to be read is neither JSON nor not JSON."""
    try:
        read_json(reply.text)
    except ValueError as error:
        return Finding(False if isinstance(error, NotJson) else None, f"{error}: {show.text(reply.text)}")
    return Finding(True, show.text(reply.text))


def _json_schema(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    fault = first_fault(check["value"], reply.document, show)
    return Finding(fault is None, fault or show.text(reply.text))


def _json_path(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    matches = parse_path(check["path"]).find(reply.document)
    if "value" in check:
        return Finding(all_equal(matches, check["value"], folding_for(check)), show.matches(matches))
    if not matches and (stem := missing_list(check["path"], reply.document)):
        raise CannotCheck(f"nothing at {stem} to select from")
    return Finding(bool(matches), show.matches(matches))


def _latency(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    return Finding(reply.latency_ms <= check["value"], f"{reply.latency_ms} ms")


def _no_pii(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    found = sorted(find_pii(reply.text).intersection(check.get("value", PiiType)))
    return Finding(not found, f"found {', '.join(found)}" if found else "none found")


def _comparable(check: Check, value: str, reply: _Reply) -> tuple[str, str]:
    """The value and the reply, both folded or neither. The line break that ends a YAML block is no part of a value."""
    if not folds(check, value):
        return value, reply.text
    folded = fold(value)
    return folded.rstrip("\n") or folded, reply.folded


def _has(check: Check, value: str, reply: _Reply) -> bool:
    part, text = _comparable(check, value, reply)
    return part in text


def _place_of(value: str, text: str) -> int:
    """Near enough to show it: folding can move a piece by a few characters."""
    return text.find(value) if value in text else fold(text).find(fold(value))


_TEXT, _VISIBLE, _TEXTS = {"value": fields.text}, {"value": fields.visible_text}, {"value": fields.texts}
_FAMILY = Family[_Reply](
    {
        "equals": CheckType(_equals, "equals {value}", "does not equal {value}", _VISIBLE, EXACT),
        "contains": CheckType(_contains, "contains {value}", "does not contain {value}", _TEXT, EXACT),
        "icontains": CheckType(
            _icontains, "contains {value}, in any case", "does not contain {value}, in any case", _TEXT, EXACT
        ),
        "contains-all": CheckType(
            _contains_all, "contains all of {value}", "lacks one or more of {value}", _TEXTS, EXACT
        ),
        "contains-any": CheckType(_contains_any, "contains any of {value}", "contains none of {value}", _TEXTS, EXACT),
        "starts-with": CheckType(_starts_with, "starts with {value}", "does not start with {value}", _VISIBLE, EXACT),
        "regex": CheckType(_regex, "matches {value}", "does not match {value}", {"value": read_pattern}, EXACT),
        "is-json": CheckType(_is_json, "is JSON", "is not JSON"),
        "json-schema": CheckType(
            _json_schema, "is JSON that fits {value}", "is JSON that does not fit {value}", {"value": read_schema}
        ),
        "json-path": CheckType(
            _json_path,
            "is JSON with {path} [equal to {value}]",
            "is JSON without {path} [equal to {value}]",
            {"path": fields.path},
            {"value": fields.json_value, **EXACT},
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
TEXT_CHECK_TYPES = _FAMILY.taking("exact")
