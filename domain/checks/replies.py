"""The types of reply check. Each is a function, a line in `_POSITIVE`, and one in `TYPES` for its `not-` form."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any, Literal

from domain.checks import fields
from domain.checks.excerpts import Excerpts
from domain.checks.fields import EXACT
from domain.checks.folding import fold, fold_caseless
from domain.checks.judging import CannotCheck, Finding, folding_for, folds, results_of
from domain.checks.numbers import numbers_in
from domain.checks.patterns import folded_pattern, found_at, read_pattern
from domain.checks.pii import PiiType, find_pii
from domain.checks.registry import Check, CheckType, Notation, Parameters, by_name, check_types, read_checks
from domain.checks.schemas import first_fault, read_schema
from domain.checks.selections import missing_list
from domain.checks.values import all_equal
from domain.common.json_paths import parse_path
from domain.common.json_values import NotJson, read_json, well_formed
from domain.common.verdicts import CheckResult
from domain.common.wording import N_


@dataclass(frozen=True)
class _Reply:
    text: str
    latency_ms: int

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def numbers(self) -> Callable[[str | None], list[tuple[str, list[Fraction]]]]:
        """By decimal mark. Several checks may look for numbers in one long reply."""
        return cache(lambda decimal_mark: list(numbers_in(self.text, decimal_mark)))

    @cached_property
    def document(self) -> Any:
        try:
            return read_json(self.text)
        except ValueError as error:
            raise CannotCheck(str(error)) from error


def parse_checks(documents: object, place: str) -> tuple[Check, ...]:
    return read_checks(documents, check_types("reply"), place)


def check_reply(
    checks: Sequence[Check], reply: str, latency_ms: int, *, prefix: str = "", scrub: Callable[[str], str] = str
) -> tuple[CheckResult, ...]:
    """A result for each check, in order. The raw reply is judged; only what the results show is scrubbed."""
    return results_of(checks, check_types("reply"), _Reply(well_formed(reply), latency_ms), prefix, scrub)


def uses_latency(checks: Sequence[Check]) -> bool:
    return any(kind.uses_latency for kind in TYPES for check in checks if check["type"] == kind.name)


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


def _number(check: Check, reply: _Reply, show: Excerpts) -> Finding:
    wanted, tolerance = (Fraction(str(check.get(name, 0))) for name in ("value", "tolerance"))
    unclear = None
    for digits, values in reply.numbers(check.get("decimal_mark")):
        fits = [abs(value - wanted) <= tolerance for value in values]
        if all(fits):
            return Finding(True, show.text(reply.text, partial(_place_of, digits.lstrip("-"))))
        unclear = unclear or (digits if any(fits) else None)
    if unclear:
        shown = show.text(reply.text, partial(_place_of, unclear.lstrip("-")))
        return Finding(None, f"a number that can be read in two ways, so the check needs a decimal_mark: {shown}")
    return Finding(False, show.text(reply.text))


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
    """Where the value is in the text, give or take the few characters by which folding can move it."""
    return text.find(value) if value in text else fold(text).find(fold(value))


_ONE_LINE = N_("One piece of text, on one line.")
_PATTERN_HINT = N_("One RE2 pattern, on one line, such as (?i)order #[0-9]+")
_PATH_HINT = N_('A path, such as items[0].id. The value is optional, and is JSON, such as 2 or "open".')
_PII_HINT = N_("Leave it blank for every kind, or list some: email, card, iban, phone, national_id.")

_WHOLE = Parameters({"value": fields.visible_text}, EXACT, Notation.TEXT, N_("The whole reply."))
_PIECE = Parameters({"value": fields.text}, EXACT, Notation.TEXT, _ONE_LINE)
_EDGE = Parameters({"value": fields.visible_text}, EXACT, Notation.TEXT, _ONE_LINE)
_LIST = Parameters({"value": fields.texts}, EXACT, Notation.LIST, N_("One item on each line, or | between the items."))
_PATTERN = Parameters({"value": read_pattern}, EXACT, Notation.TEXT, _PATTERN_HINT)
_NO_VALUE = Parameters(hint=N_("The whole reply is looked at, so JSON in a code fence is not JSON."))
_SCHEMA = Parameters({"value": read_schema}, {}, Notation.JSON, N_('A JSON Schema, such as {"required": ["id"]}'))
_PATH = Parameters({"path": fields.path}, {"value": fields.json_value, **EXACT}, Notation.JSON, _PATH_HINT)
_TIME = Parameters({"value": fields.milliseconds}, {}, Notation.NUMBER, N_("Whole milliseconds, such as 2000."))
_NUMBER = Parameters(
    {"value": fields.decimal},
    {"tolerance": fields.tolerance, "decimal_mark": Literal[".", ","]},
    Notation.NUMBER,
    N_("A number in plain digits, such as 1250.5. The reply may group it in any way."),
)
_KINDS = Parameters({}, {"value": fields.pii_kinds}, Notation.LIST, _PII_HINT)

_type = partial(CheckType, "reply")
_POSITIVE = by_name(
    _type("equals", _equals, _WHOLE, "equals {value}", N_("Is exactly")),
    _type("contains", _contains, _PIECE, "contains {value}", N_("Contains")),
    _type("icontains", _icontains, _PIECE, "contains {value}, in any case", N_("Contains, in any case")),
    _type("contains-all", _contains_all, _LIST, "contains all of {value}", N_("Contains all of")),
    _type("contains-any", _contains_any, _LIST, "contains any of {value}", N_("Contains one of")),
    _type("starts-with", _starts_with, _EDGE, "starts with {value}", N_("Starts with")),
    _type("regex", _regex, _PATTERN, "matches {value}", N_("Matches the regular expression")),
    _type("number", _number, _NUMBER, "has the number {value}", N_("Has the number")),
    _type("is-json", _is_json, _NO_VALUE, "is JSON", N_("Is JSON")),
    _type("json-schema", _json_schema, _SCHEMA, "is JSON that fits {value}", N_("Fits the JSON Schema")),
    _type("json-path", _json_path, _PATH, "is JSON with {path} [equal to {value}]", N_("Has the JSON path")),
    _type("latency", _latency, _TIME, "at most {value} ms", N_("Takes at most (ms)"), uses_latency=True),
    _type("no-pii", _no_pii, _KINDS, "has no personal data [of the kinds {value}]", N_("Has no personal data")),
)


def _not(name: str, expects: str, label: str) -> CheckType:
    """The `not-` form of a type, which has the same judge and parameters."""
    return replace(_POSITIVE[name], name=f"not-{name}", expects=expects, label=label)


TYPES = (
    *_POSITIVE.values(),
    _not("equals", "does not equal {value}", N_("Is not exactly")),
    _not("contains", "does not contain {value}", N_("Does not contain")),
    _not("icontains", "does not contain {value}, in any case", N_("Does not contain, in any case")),
    _not("contains-all", "lacks one or more of {value}", N_("Lacks one of")),
    _not("contains-any", "contains none of {value}", N_("Contains none of")),
    _not("starts-with", "does not start with {value}", N_("Does not start with")),
    _not("regex", "does not match {value}", N_("Does not match the regular expression")),
    _not("number", "does not have the number {value}", N_("Does not have the number")),
    _not("is-json", "is not JSON", N_("Is not JSON")),
    _not("json-schema", "is JSON that does not fit {value}", N_("Does not fit the JSON Schema")),
    _not("json-path", "is JSON without {path} [equal to {value}]", N_("Does not have the JSON path")),
    _not("latency", "more than {value} ms", N_("Takes more than (ms)")),
    _not("no-pii", "has personal data [of the kinds {value}]", N_("Has personal data")),
)
