"""Checks that need outside help, such as a model. What it found is recorded, and judging reads only that record."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.checks import fields
from domain.checks.excerpts import Excerpts
from domain.checks.functions import function_name, function_of, source_code
from domain.checks.registry import Check, CheckType, Notation, Parameters, check_types
from domain.common.fields import whole
from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import N_

MAX_RUBRIC = 4000
MAX_REASON = 2000
_BY_MODEL = "in a model's judgement, "


@dataclass(frozen=True)
class Assessment:
    """What was found on one check of one conversation. It holds free text. This shape is stored."""

    name: str
    """The check's."""
    passed: bool | None
    """None if the check could not be decided."""
    reason: str
    """What was found, or else why nothing was."""
    model: str | None = None
    prompt_version: str | None = None
    tokens: int = 0


@dataclass(frozen=True)
class AssessedFinding:
    result: CheckResult
    """It does not count if there is a doubt."""
    doubt: str | None = None
    """Why the check is not decided, with no full stop."""


def is_assessed(check: Check) -> bool:
    return check["type"] in check_types("conversation")


def uses_model(check: Check) -> bool:
    return is_assessed(check) and check_types("conversation")[check["type"]].uses_model


def judge_assessed(check: Check, assessments: Iterable[Assessment]) -> AssessedFinding:
    """The check has its `name`. A result says in its words too that it rests on a model, so no report can omit that."""
    found = next((each for each in assessments if each.name == check["name"]), None)
    passed, reason = (found.passed, found.reason) if found else (None, "it was not assessed")
    expected, by_model = expectation_of_assessed(check), uses_model(check)
    observed = reason.rstrip(". ")
    result = CheckResult(check["name"], CheckKind.REQUIRED, bool(passed), expected, observed, model_judged=by_model)
    return AssessedFinding(result, (observed or "no reason was given") if passed is None else None)


def expectation_of_assessed(check: Check) -> str:
    phrase = check_types("conversation")[check["type"]].expects.format(value=Excerpts(str).value(check.get("value")))
    return (_BY_MODEL if uses_model(check) else "") + phrase + (f", in turn {check['turn']}" if "turn" in check else "")


def _sentence(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("must be a sentence that says what has to be true of the conversation")
    if len(value) > MAX_RUBRIC:
        raise ValueError(f"can have at most {MAX_RUBRIC:,} characters")
    return fields.text(value)


_TURN = {"turn": whole(1, 1000)}
_RUBRIC_HINT = N_("A sentence that must be true, such as: The agent offers no discount. The AI provider judges it.")
_TRUTHFUL_HINT = N_("The AI provider compares what the agent said with the calls that it made.")
_PYTHON_HINT = N_("The name of a function in the code. It takes any of reply, messages, calls and state.")

_type = partial(CheckType, "conversation", judge=judge_assessed)
TYPES = (
    _type(
        "rubric",
        parameters=Parameters({"value": _sentence}, _TURN, Notation.TEXT, _RUBRIC_HINT),
        expects="{value} holds",
        label=N_("Meets a rubric, judged by a model"),
        uses_model=True,
    ),
    _type(
        "truthful",
        parameters=Parameters({}, _TURN, hint=_TRUTHFUL_HINT),
        expects="nothing that the agent said contradicts what it did",
        label=N_("Is truthful, judged by a model"),
        uses_model=True,
    ),
    _type(
        "python",
        parameters=Parameters(
            {"value": function_name}, {"code": source_code, **_TURN}, Notation.TEXT, _PYTHON_HINT, function_of
        ),
        expects="{value} returns True",
        label=N_("Passes a Python function"),
    ),
)
