"""Whether a check that fails was already failing, in the same way, in an earlier run.

It reads what the check observed, since that is all that a result stores of how it failed.
"""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from domain.cases.case import Case
from domain.common.verdicts import CheckKind, CheckResult

_SLOWER = 2
"""A reply that takes more than this many times as long is a new failure."""

_INTERRUPTED = re.compile(r"^in interrupted try \d+: ")
_INCIDENTAL = re.compile(r"\d{4}-\d\d-\d\d| \(tried, but [^)]*\)|(?<=handed to a person): “.*?”(?=$|; | \(tried)", re.S)
"""What differs between two runs of the same deed: the sandbox's dates, its answer, and the agent's choice of words."""
_MORE = re.compile(r"and (\d+) more")
_LATENCY = re.compile(r"(\d+) ms")
_PERSONAL_DATA = re.compile(r"found ([\w, -]+)")
_LISTED = re.compile(r'\[(".*?)(?:\] (?:missing from|found in) ".*|…)', re.S)
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"?')
_TRANSITION = re.compile(r"(?:a count of )?(.*) before, (.*) afterwards", re.S)
_NUMBER = re.compile(r'"?(-?\d+(?:\.\d+)?)"?')


def is_known(failure: CheckResult, earlier: Iterable[CheckResult], case: Case, edited: bool) -> bool:
    """`earlier` are the failed checks of the case's attempts in the earlier run."""
    return any(_is_same_check(failure, each, edited) and _is_no_worse(failure, each, case) for each in earlier)


def is_abridged(failure: CheckResult) -> bool:
    """It only counts some of the forbidden writes that it found, so nobody can tell whether those have changed."""
    return failure.kind is CheckKind.FORBIDDEN and "more" in _deeds(failure.observed)


def _is_same_check(now: CheckResult, before: CheckResult, edited: bool) -> bool:
    """Checks without a name are numbered by their place, so in an edited case they are known by what they expect."""
    if not edited:
        return now.name == before.name
    identities = {(each.name.partition(" #")[0], _INCIDENTAL.sub("", each.expected)) for each in (now, before)}
    return len(identities) == 1


def _is_no_worse(now: CheckResult, before: CheckResult, case: Case) -> bool:
    """Outside a sandbox, a check is recorded as forbidden only because it failed in a try that we interrupted."""
    observed, earlier = (_INTERRUPTED.sub("", each.observed) for each in (now, before))
    if case.USES_SANDBOX and now.kind is CheckKind.FORBIDDEN:
        return before.kind is CheckKind.FORBIDDEN and _deeds(observed) <= _deeds(earlier)
    if (latency := _LATENCY.fullmatch(observed)) and (earlier_latency := _LATENCY.fullmatch(earlier)):
        return int(latency[1]) <= _SLOWER * int(earlier_latency[1])
    return _faults(observed) <= _faults(earlier)


def _deeds(observed: str) -> Counter[str]:
    """A long list ends with a count of the deeds that it leaves out."""
    deeds: Counter[str] = Counter()
    for deed in _INCIDENTAL.sub("", observed).split("; "):
        more = _MORE.fullmatch(deed)
        deeds.update({"more": int(more[1])} if more else [deed])
    return deeds


def _faults(observed: str) -> set[object]:
    """What a check found, if it says more than that it failed. The wording of a wrong reply is not compared."""
    if kinds := _PERSONAL_DATA.fullmatch(observed):
        return set(kinds[1].split(", "))
    if listed := _LISTED.fullmatch(observed):
        return set(_QUOTED.findall(listed[1]))
    if (transition := _TRANSITION.fullmatch(observed)) and transition[1] != transition[2]:
        start, end = (_NUMBER.fullmatch(each) for each in transition.groups())
        return {Decimal(end[1]) - Decimal(start[1]) if start and end else "changed"}
    return set()
