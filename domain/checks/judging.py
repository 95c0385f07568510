"""What reply checks and state checks share: reading them, their `not-` forms, and their results."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from domain.checks import fields
from domain.checks.excerpts import Excerpts
from domain.checks.folding import fold, is_about_typography
from domain.common.errors import Invalid, did_you_mean
from domain.common.json_values import well_formed
from domain.common.verdicts import CheckKind, CheckResult

MAX_CHECKS = 100
MAX_NAME = 200

Check = dict[str, Any]
Reader = Callable[[Any], Any]
"""Gives a field's value as it is stored, or raises ValueError with the cause."""
Subject = TypeVar("Subject")

EXACT: Mapping[str, Reader] = {"exact": fields.flag}
"""The optional field of each check that compares text."""


@dataclass(frozen=True)
class Finding:
    holds: bool | None
    """None fails the check and its `not-` form alike."""
    observed: str


class CannotCheck(Exception):
    """The check cannot be made, so neither of its forms passes. The text says why."""


@dataclass(frozen=True)
class CheckType(Generic[Subject]):
    judge: Callable[[Check, Subject, Excerpts], Finding]
    expects: str
    """A phrase, in which `{value}` and `{path}` are the check's own. ` [`…`]` is left out where it has no value."""
    expects_not: str | None
    """None for a type without a `not-` form."""
    required: Mapping[str, Reader] = field(default_factory=dict)
    optional: Mapping[str, Reader] = field(default_factory=dict)


class Family(Generic[Subject]):
    def __init__(self, types: Mapping[str, CheckType[Subject]]) -> None:
        self._types = {**types, **{f"not-{name}": each for name, each in types.items() if each.expects_not}}
        self.names = tuple(self._types)

    def taking(self, key: str) -> tuple[str, ...]:
        """The types that have this optional field."""
        return tuple(name for name, kind in self._types.items() if key in kind.optional)

    def parse(self, documents: Sequence[object], place: str) -> tuple[Check, ...]:
        if not isinstance(documents, list | tuple):
            raise Invalid(place, "must be a list of checks")
        if len(documents) > MAX_CHECKS:
            raise Invalid(place, f"can have at most {MAX_CHECKS} checks")
        return tuple(self._parse_one(document, f"{place}[{index}]") for index, document in enumerate(documents))

    def results(
        self, checks: Sequence[Check], subject: Subject, prefix: str, scrub: Callable[[str], str]
    ) -> tuple[CheckResult, ...]:
        showing = Excerpts(scrub)
        return tuple(
            self._result(prefix + name, check, subject, showing)
            for name, check in zip(_unique_names(checks), checks, strict=True)
        )

    def _parse_one(self, document: object, place: str) -> Check:
        if not isinstance(document, Mapping):
            raise Invalid(place, "must be an object with a type")
        name = document.get("type")
        if not isinstance(name, str) or name not in self._types:
            hint = did_you_mean(name[:MAX_NAME].lower(), self.names) if isinstance(name, str) else ""
            problem = "is required." if name is None else "is not a type of check."
            raise Invalid(f"{place}.type", problem + (hint or f" The types are {', '.join(self.names)}."))
        kind = self._types[name]
        readers = {"type": str, "name": _name, **kind.required, **kind.optional}
        check = {}
        for key in document:
            if key not in readers:
                key = well_formed(str(key))[:MAX_NAME]
                raise Invalid(f"{place}.{key}", f"is not a field of the check '{name}'.{did_you_mean(key, readers)}")
        for key, read in readers.items():
            value = document.get(key)
            # Null is a value where JSON is compared. Anywhere else it is a field left out.
            if value is not None or (key in document and read is fields.json_value):
                try:
                    check[key] = read(value)
                except ValueError as error:
                    raise Invalid(f"{place}.{key}", str(error)) from None
            elif key in kind.required:
                raise Invalid(f"{place}.{key}", f"is required by the check '{name}'")
        if check.get("exact") is False:  # It is the default, so spelling it out does not make another check.
            del check["exact"]
        return check

    def _result(self, name: str, check: Check, subject: Subject, showing: Excerpts) -> CheckResult:
        expected, negated = str(check.get("type")), False
        try:
            kind, negated = self._types[check["type"]], check["type"].startswith("not-")
            expected = _expectation(str(kind.expects_not) if negated else kind.expects, check, showing)
            expected += ", character for character" if check.get("exact") else ""
            finding = kind.judge(check, subject, showing)
        except CannotCheck as reason:
            finding = Finding(None, str(reason))
        except Exception as error:  # One check that breaks must not cost the attempt its other results.
            finding = Finding(None, f"the check could not be made ({type(error).__name__})")
        passed = finding.holds is not None and finding.holds != negated
        return CheckResult(name, CheckKind.REQUIRED, passed, showing.final(expected), showing.final(finding.observed))


def folds(check: Check, value: Any) -> bool:
    """Whether this value of the check is compared as a reader sees it, and not character for character."""
    return not (check.get("exact") or (isinstance(value, str) and is_about_typography(value)))


def folding_for(check: Check) -> Callable[[str], str]:
    return fold if folds(check, check["value"]) else str


def _name(value: Any) -> str:
    name = fields.text(value).strip()
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"must have 1 to {MAX_NAME} characters")
    return name


def _expectation(phrase: str, check: Check, showing: Excerpts) -> str:
    always, _, with_value = phrase.removesuffix("]").partition(" [")
    if "value" not in check:
        return always.format(path=check.get("path"))
    return f"{always} {with_value}".rstrip().format(path=check.get("path"), value=showing.value(check["value"]))


def _unique_names(checks: Sequence[Check]) -> Iterator[str]:
    taken: set[str] = set()
    for check in checks:
        name = stem = str(check.get("name") or check.get("type"))
        number = 1
        while name in taken:
            number += 1
            name = f"{stem} #{number}"
        taken.add(name)
        yield name
