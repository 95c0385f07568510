"""Reply checks on a whole conversation. Each has a `turn`: a number, `last`, `any` or `all`.

Each reply is checked as it comes, before its secrets are scrubbed. Those results are put together at the end.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from domain.checks.judging import unique_names
from domain.checks.registry import Check, CheckTypes, check_types
from domain.checks.replies import check_reply
from domain.common.verdicts import CheckKind, CheckResult

PREFIX = "conversation: "
TURN_HELP = (
    "A reply check on the whole conversation also takes `turn`: a number from 1, last, any (the default) or all "
    "(the default of no-pii, latency and the not- forms). `called`, `not-called`, `rubric` and `truthful` take only a "
    "number. The AI provider judges the last two."
)
_ABOUT_EVERY_REPLY = ("no-pii", "latency")
_WHERE = {"any": "in some reply", "all": "in every reply", "last": "in the last reply"}


def _turn(value: Any) -> Any:
    if value not in _WHERE and not (type(value) is int and value >= 1):
        raise ValueError("must be the number of a turn, from 1, or one of last, any and all")
    return value


@cache
def conversation_check_types() -> CheckTypes:
    turn = {"turn": Annotated[int | str, _turn]}
    return {
        name: replace(each, parameters=replace(each.parameters, optional={**each.parameters.optional, **turn}))
        for name, each in check_types("reply").items()
    }


def named_apart(checks: Sequence[Check]) -> list[Check]:
    """With names such as `conversation: contains #2`, which tell their results from those of a turn's own checks."""
    return [check | {"name": PREFIX + name} for name, check in zip(unique_names(checks), checks, strict=True)]


def turn_of(check: Check) -> int | str:
    """A check that forbids something is about every reply, unless it says otherwise."""
    turn: int | str = check.get("turn", "all" if _forbids(check) or check["type"] in _ABOUT_EVERY_REPLY else "any")
    return turn


def asks_for_words(check: Check) -> bool:
    """Whether it says what a reply must hold, and does not only forbid something or time the reply."""
    return not check["type"].startswith("not-") and check["type"] not in _ABOUT_EVERY_REPLY


def needs_reply(check: Check, turn_no: int, turn_count: int) -> bool:
    """Whether the check cannot be decided without this reply."""
    return turn_of(check) in ("all", turn_no) or (turn_of(check) == "last" and turn_no == turn_count)


def check_in_turn(
    checks: Sequence[Check], turn_no: int, turn_count: int, reply: str, latency_ms: int, scrub: Callable[[str], str]
) -> tuple[CheckResult, ...]:
    due = [check for check in checks if turn_of(check) == "any" or needs_reply(check, turn_no, turn_count)]
    named = [check | {"name": _name_in_turn(check)} for check in due]
    return check_reply(named, reply, latency_ms, scrub=scrub) if due else ()


def over_conversation(
    checks: Sequence[Check], answered: Sequence[Sequence[CheckResult]], turn_count: int
) -> list[CheckResult]:
    """`answered` has the results of each answered turn. Those of other checks are passed on as they are.

    A check that a missing reply could still decide has no result.
    """
    own = set(map(_name_in_turn, checks))
    results = [result for turn in answered for result in turn if result.name not in own]
    for check in checks:
        name = _name_in_turn(check)
        found = {number: each for number, turn in enumerate(answered, 1) for each in turn if each.name == name}
        if result := _combined(check, found, len(answered) == turn_count, turn_count):
            results.append(result)
    return results


def expectation_of(check: Check) -> str:
    turn = turn_of(check)
    return f"{check_reply([check], '', 0)[0].expected}, {_WHERE.get(str(turn), f'in reply {turn}')}"


def _name_in_turn(check: Check) -> str:
    return f"{PREFIX}{check['name'].removeprefix(PREFIX)}"


def _combined(check: Check, found: Mapping[int, CheckResult], is_whole: bool, turn_count: int) -> CheckResult | None:
    is_any = turn_of(check) == "any"
    needed = {number for number in range(1, turn_count + 1) if needs_reply(check, number, turn_count)}
    if not (is_any or needed):  # It names a turn that a simulated customer did not reach.
        observed = f"the conversation ended after reply {turn_count}"
        result = CheckResult(check["name"], CheckKind.REQUIRED, _forbids(check), expectation_of(check), observed)
        return result if is_whole else None
    found = {number: result for number, result in found.items() if is_any or number in needed}
    deciding = [number for number, result in found.items() if result.passed == is_any]
    if not deciding and not (is_whole if is_any else needed <= found.keys()):
        return None
    return over_replies(check, found, turn_count)


def over_replies(check: Check, found: Mapping[int, CheckResult], turn_count: int) -> CheckResult:
    """From the check's result on each reply, by turn, when those are enough to decide it."""
    is_any = turn_of(check) == "any"
    deciding = [number for number, result in found.items() if result.passed == is_any]
    shown = deciding[0] if deciding else max(found, default=None)
    passed = bool(deciding) == is_any
    kind = CheckKind.FORBIDDEN if _forbids(check) and not is_any else CheckKind.REQUIRED
    if shown is None:
        return CheckResult(check["name"], kind, passed, expectation_of(check), "every reply was empty")
    turn = turn_of(check)
    expected = f"{found[shown].expected}, {_WHERE.get(str(turn), f'in reply {turn}')}"
    each_shown = (f"reply {number}: {found[number].observed}" for number in ([shown] if passed or is_any else deciding))
    observed = "; ".join(each_shown) if turn_count > 1 else found[shown].observed
    return CheckResult(check["name"], kind, passed, expected, observed)


def _forbids(check: Check) -> bool:
    return bool(check["type"] == "no-pii" or (check["type"].startswith("not-") and check["type"] != "not-no-pii"))
