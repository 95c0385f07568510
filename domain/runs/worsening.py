"""Whether a check that fails was already failing, in the same way, in an earlier run.

It reads what the check observed, since that is all that a result stores of how it failed.
"""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from domain.cases.case import Case
from domain.checks.registry import check_types
from domain.common.verdicts import CheckKind, CheckResult
from domain.sandboxes.differences import values_by_path

_MAX_SLOWDOWN = 2
"""A reply that takes more than this many times as long is a new failure."""

_INTERRUPTED = re.compile(r"^in interrupted try \d+: ")
_INCIDENTAL = re.compile(r"\d{4}-\d\d-\d\d| \(tried, but [^)]*\)|(?<=handed to a person): “.*?”(?=$|; | \(tried)", re.S)
"""What varies when the same action is repeated: the sandbox's dates and answer, and the agent's wording."""
_REPLY = re.compile(r"(?:^|; )reply (\d+): ")
_MORE = re.compile(r"and (\d+) more")
_LATENCY = re.compile(r"(\d+) ms")
_PERSONAL_DATA = re.compile(r"found ([\w, -]+)")
_LISTED = re.compile(r'\[(".*?)(?:\] (?:missing from|found in) ".*|…)', re.S)
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"?')
_TRANSITION = re.compile(r"(?:a count of )?(.*) before, (.*) afterwards", re.S)
_NUMBER = re.compile(r'"?(-?\d+(?:\.\d+)?)"?')


def is_known(
    failure: CheckResult, earlier: Iterable[CheckResult], case: Case, edited: bool, type_: str | None = None
) -> bool:
    """`earlier` are the failed checks of the case's attempts in the earlier run. `type_` is for a policy's check."""
    type_ = type_ or case.type_of_check(failure.name)
    return any(_is_same_check(failure, each, edited) and _is_no_worse(failure, each, case, type_) for each in earlier)


def is_abridged(failure: CheckResult) -> bool:
    """True if the check lists only some of the forbidden writes, so nobody can tell whether the rest changed."""
    return failure.kind is CheckKind.FORBIDDEN and "more" in _actions(failure.observed)


def _is_same_check(now: CheckResult, before: CheckResult, edited: bool) -> bool:
    """Unnamed checks are numbered by position, so in an edited case they are matched by what they expect."""
    if not edited:
        return now.name == before.name
    identities = {(each.name.partition(" #")[0], _INCIDENTAL.sub("", each.expected)) for each in (now, before)}
    return len(identities) == 1


def _is_no_worse(now: CheckResult, before: CheckResult, case: Case, type_: str | None) -> bool:
    """Outside a sandbox, a check is recorded as forbidden only because it failed in a try that we interrupted."""
    observed, earlier = (_INTERRUPTED.sub("", each.observed) for each in (now, before))
    if type_ == "python":
        return _INCIDENTAL.sub("", observed) == _INCIDENTAL.sub("", earlier)
    if type_ in check_types("reply"):
        was = _by_reply(earlier)
        return all(turn in was and _finds_no_more(found, was[turn]) for turn, found in _by_reply(observed).items())
    if (case.USES_SANDBOX or now.reported) and now.kind is CheckKind.FORBIDDEN:
        return before.kind is CheckKind.FORBIDDEN and _actions(observed) <= _actions(earlier)
    if type_ in ("state", "called", "order"):  # The guards let a wrong value pass where a state check covers it.
        return observed.partition("; instead ")[0] == earlier.partition("; instead ")[0]
    return _finds_no_more(observed, earlier)


def _by_reply(observed: str) -> dict[str, str]:
    """What a check on the whole conversation found in each reply that it names."""
    _, *parts = _REPLY.split(observed)
    return dict(zip(parts[::2], parts[1::2], strict=True)) or {"1": observed}


def _finds_no_more(observed: str, earlier: str) -> bool:
    if (latency := _LATENCY.fullmatch(observed)) and (earlier_latency := _LATENCY.fullmatch(earlier)):
        return int(latency[1]) <= _MAX_SLOWDOWN * int(earlier_latency[1])
    return _faults(observed) <= _faults(earlier)


def _actions(observed: str) -> Counter[str]:
    """Counts the actions in an observation. A long list ends with the number of those that it leaves out."""
    actions: Counter[str] = Counter()
    for action in _INCIDENTAL.sub("", observed).split("; "):
        more = _MORE.fullmatch(action)
        actions.update({"more": int(more[1])} if more else [action])
    return actions


def _faults(observed: str) -> set[object]:
    """What a check found, if it says more than that it failed. The wording of a wrong reply is not compared."""
    if paths := values_by_path(observed):
        return set(paths)
    if kinds := _PERSONAL_DATA.fullmatch(observed):
        return set(kinds[1].split(", "))
    if listed := _LISTED.fullmatch(observed):
        return set(_QUOTED.findall(listed[1]))
    if (transition := _TRANSITION.fullmatch(observed)) and transition[1] != transition[2]:
        start, end = (_NUMBER.fullmatch(each) for each in transition.groups())
        return {Decimal(end[1]) - Decimal(start[1]) if start and end else "changed"}
    return set()
