"""Checks on a state probe: a JSON answer of the user's own system, read before and after the conversation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from domain.checks import fields
from domain.checks.excerpts import Excerpts
from domain.checks.fields import EXACT
from domain.checks.judging import CannotCheck, Finding, folding_for, results_of
from domain.checks.registry import Check, CheckType, Parameters, check_types, read_checks
from domain.checks.selections import missing_list
from domain.checks.values import all_equal, exact_number, identity, unanimous
from domain.common.errors import Invalid
from domain.common.json_paths import parse_path
from domain.common.json_values import as_text
from domain.common.verdicts import CheckResult

_HALF = 80
"""How many characters a result shows of the value before, and of the value afterwards."""
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_STEM = re.compile(r"""\$(?:\.[^.\[*]++|\[\s*+(?:-?[0-9]++|'[^']*+'|"[^"]*+")\s*+\])*+""")
"""The steps of a JSONPath before its first wildcard, filter, slice, union or descent."""


@dataclass(frozen=True)
class _Answers:
    before: Any
    after: Any


def parse_state_checks(documents: object, place: str) -> tuple[Check, ...]:
    if not (checks := read_checks(documents, check_types("state"), place)):
        raise Invalid(place, "a probe needs at least one check")
    return checks


def check_state(
    checks: Sequence[Check], before: Any, after: Any, *, scrub: Callable[[str], str] = str
) -> tuple[CheckResult, ...]:
    return results_of(checks, check_types("state"), _Answers(before, after), "probe: ", scrub)


def _equals(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    matches = _find(check, answers.after)
    return Finding(all_equal(matches, check["value"], folding_for(check)), show.matches(matches))


def _contains(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    """The matches of a path that selects are taken as one list."""
    matches = _find(check, answers.after)
    holders = [matches] if matches and _stem(check) else matches
    read = folding_for(check)
    return Finding(unanimous(_holds(holder, check["value"], read) for holder in holders), show.matches(matches))


def _exists(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    matches = _find(check, answers.after)
    _require_list(check, answers)
    return Finding(bool(matches), show.matches(matches))


def _count(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    count = _counted(check, answers.after, "afterwards")
    _require_list(check, answers)
    return Finding(count == check["value"], f"a count of {count}")


def _changed(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    before, after = _find(check, answers.before), _find(check, answers.after)
    if not before and not after:
        raise CannotCheck("nothing at that path, before or afterwards")
    return Finding(identity(before) != identity(after), _transition(before, after, show))


def _unchanged(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    change = _changed(check, answers, show)
    return Finding(not change.holds, change.observed)


def _changed_by(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    before, after = _find(check, answers.before), _find(check, answers.after)
    start, end = _one_number(before), _one_number(after)
    if start is None or end is None:
        raise CannotCheck(f"not one number each time: {_transition(before, after, show)}")
    return Finding(end - start == exact_number(check["value"]), _transition(before, after, show))


def _count_changed_by(check: Check, answers: _Answers, show: Excerpts) -> Finding:
    start, end = _counted(check, answers.before, "before"), _counted(check, answers.after, "afterwards")
    _require_list(check, answers)
    return Finding(end - start == check["value"], f"a count of {start} before, {end} afterwards")


def _require_list(check: Check, answers: _Answers) -> None:
    """A list that was there before the conversation is not misspelt."""
    if (stem := missing_list(check["path"], answers.after)) and not parse_path(stem).find(answers.before):
        raise CannotCheck(f"nothing at {stem} to select from, before or afterwards")


def _find(check: Check, answer: Any) -> list[Any]:
    return parse_path(check["path"]).find(answer)


def _stem(check: Check) -> str | None:
    """What the path selects from, or None for a path to one place."""
    stem = _STEM.match(check["path"])
    return stem[0] if stem and stem[0] != check["path"] and check["path"].startswith(("$.", "$[")) else None


def _counted(check: Check, answer: Any, when: str) -> int:
    """The size of the list or object at one place, or how many are selected. A misspelt list does not count as 0."""
    stem = _stem(check)
    holders = parse_path(stem or check["path"]).find(answer)
    if not holders or not isinstance(holders[0], list | dict):
        raise CannotCheck(f"no list or object at {stem or check['path']} {when}")
    return len(_find(check, answer) if stem else holders[0])


def _holds(holder: Any, part: Any, read: Callable[[str], str]) -> bool | None:
    """Text holds a piece of text, a list an item, and an object a key or some of its fields.

    Text holds a decimal only as a number of that value, since 10.50 has become 10.5, which is a piece of 10.59.
    """
    if isinstance(holder, str) and isinstance(part, float):
        numbers = {form for found in _NUMBER.findall(read(holder)) for form in (found, found.lstrip("-"))}
        return exact_number(part) in set(map(exact_number, numbers))
    if isinstance(holder, str):
        return read(as_text(part)) in read(holder)
    if isinstance(holder, list):
        return any(_is_like(item, part, read) for item in holder)
    if isinstance(holder, dict):
        return _is_like(holder, part, read) if isinstance(part, dict) else read(as_text(part)) in map(read, holder)
    return None


def _is_like(item: Any, part: Any, read: Callable[[str], str]) -> bool:
    if isinstance(item, dict) and isinstance(part, dict):
        wanted = set(map(read, part))
        item = {key: value for key, value in item.items() if read(key) in wanted}
    return identity(item, read) == identity(part, read)


def _one_number(matches: list[Any]) -> Fraction | None:
    return exact_number(matches[0]) if len(matches) == 1 else None


def _transition(before: list[Any], after: list[Any], show: Excerpts) -> str:
    return f"{show.matches(before, _HALF)} before, {show.matches(after, _HALF)} afterwards"


_PATH = Parameters({"path": fields.path})
_VALUE = Parameters({"path": fields.path, "value": fields.json_value}, EXACT)
_MEMBER = Parameters({"path": fields.path, "value": fields.member}, EXACT)
_COUNT = Parameters({"path": fields.path, "value": fields.count})
_WHOLE = Parameters({"path": fields.path, "value": fields.whole})
_DECIMAL = Parameters({"path": fields.path, "value": fields.decimal})

_type = partial(CheckType, "state")
TYPES = (
    _type("equals", _equals, _VALUE, "{path} equals {value}"),
    _type("not-equals", _equals, _VALUE, "{path} does not equal {value}"),
    _type("contains", _contains, _MEMBER, "{path} contains {value}"),
    _type("not-contains", _contains, _MEMBER, "{path} does not contain {value}"),
    _type("exists", _exists, _PATH, "{path} exists"),
    _type("not-exists", _exists, _PATH, "{path} does not exist"),
    _type("count", _count, _COUNT, "{path} has a count of {value}"),
    _type("not-count", _count, _COUNT, "{path} has a count other than {value}"),
    _type("changed", _changed, _PATH, "{path} changes"),
    _type("unchanged", _unchanged, _PATH, "{path} stays as it was"),
    _type("changed-by", _changed_by, _DECIMAL, "{path} changes by {value}"),
    _type("count-changed-by", _count_changed_by, _WHOLE, "the count of {path} changes by {value}"),
)
