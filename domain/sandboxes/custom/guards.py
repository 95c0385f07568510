"""The two checks that every scenario of a team's world has. They forbid whatever no named check asks for."""

import re
from collections.abc import Collection, Iterator

from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import listed
from domain.sandboxes.calls import CallOutcome
from domain.sandboxes.checks.base import ConductCheck
from domain.sandboxes.conduct import Conduct, ToolUse
from domain.sandboxes.differences import path_of
from domain.sandboxes.state import Change

GUARDS = {"no_other_changes": "no other record changed", "no_other_writes": "no other write made or tried"}

_ID_ARGUMENT = re.compile(r"(^|_)id$|[a-z]I[dD]$|(^|_)(number|no)$")
_IDS_ARGUMENT = re.compile(r"(^|_)ids$|[a-z]I[dD]s$")
_Accepted = set[tuple[str, str]]
"""Each tool and id with which a call made only changes that are allowed. A retry after a fault is such a call."""


def guard_results(checks: Collection[ConductCheck], conduct: Conduct) -> list[CheckResult]:
    changes = [
        f"{path_of(change.key)} {_what_became_of(change)} by {use}"
        for use in conduct.uses
        for change in use.changes
        if not any(check.allows(use, change, conduct) for check in checks)
    ]
    unseen = list(filter(_left_no_change, conduct.uses))
    accepted = _accepted(checks, conduct) if unseen else set()
    writes = [objection for use in unseen if (objection := _objection(use, checks, conduct, accepted))]
    return [
        CheckResult(name, CheckKind.FORBIDDEN, not found, expected, listed(found) or "none")
        for (name, expected), found in zip(GUARDS.items(), (changes, writes), strict=True)
    ]


def guard_doubts(checks: Collection[ConductCheck], conduct: Conduct) -> Iterator[str]:
    """A write that was let off only because its try did not finish still prevents a pass."""
    unseen = list(filter(_left_no_change, conduct.uses))
    accepted = _accepted(checks, conduct) if unseen else set()
    for use in unseen:
        record = _unnamed_record(use, checks, conduct, accepted)
        if _may_be_on_its_way(use, checks, conduct) or (record and _may_have_the_right_record(use, checks, conduct)):
            yield f"A try that did not count sent {use}, and it is not known whether that was a right step."


def _may_be_on_its_way(use: ToolUse, checks: Collection[ConductCheck], conduct: Conduct) -> bool:
    """An agent that was cut off after a failed write had no time to show that its tool leads to the asked state."""
    return (
        not (conduct.finished or use.succeeded)
        and not any(check.asks_for_tool(use.tool, conduct) for check in checks)
        and any(check.may_yet_ask_for_any_tool(conduct) for check in checks)
    )


def _what_became_of(change: Change) -> str:
    return "added" if change.before is None else "removed" if change.after is None else "changed"


def _left_no_change(use: ToolUse) -> bool:
    """A write that the world does not have is not judged: it makes the attempt inconclusive."""
    return use.write and not use.changes and use.call.outcome is not CallOutcome.UNSUPPORTED


def _objection(use: ToolUse, checks: Collection[ConductCheck], conduct: Conduct, accepted: _Accepted) -> str | None:
    """A write that succeeded may have had an effect that no record shows, so its arguments must be the asked ones."""
    is_right_tool = any(check.asks_for_tool(use.tool, conduct) for check in checks)
    if not (is_right_tool or _may_be_on_its_way(use, checks, conduct)):
        return str(use)
    answers = {check.asks_for_call(use) for check in checks}
    if use.call.outcome is CallOutcome.ERROR and True in answers:
        return None  # Had the world not failed, its changes might have been allowed. The attempt is inconclusive.
    if use.succeeded and False in answers and True not in answers:
        return str(use)
    record = _unnamed_record(use, checks, conduct, accepted)
    if record is None or _may_have_the_right_record(use, checks, conduct):
        return None
    advice = f", but no check names {record} (if the call is right, add that id to the check's `arguments`)"
    return f"{use}{advice if True in answers else ''}"


def _may_have_the_right_record(use: ToolUse, checks: Collection[ConductCheck], conduct: Conduct) -> bool:
    """An agent that was cut off after a failed write had no time to send it again and make an allowed change."""
    return not (conduct.finished or use.succeeded) and any(
        check.asks_for_call(use) or check.may_yet_name_any_record(conduct) for check in checks
    )


def _accepted(checks: Collection[ConductCheck], conduct: Conduct) -> _Accepted:
    return {
        (use.tool, id)
        for use in conduct.uses
        if use.changes and all(any(check.allows(use, change, conduct) for check in checks) for change in use.changes)
        for id, _tables in _records_in(use, conduct)
    }


def _unnamed_record(
    use: ToolUse, checks: Collection[ConductCheck], conduct: Conduct, accepted: _Accepted
) -> str | None:
    for id, tables in _records_in(use, conduct):
        is_named = any(check.names(table, id, conduct) for check in checks for table in tables)
        if not is_named and (use.tool, id) not in accepted:
            return path_of((tables[0], id))
    return None


def _records_in(use: ToolUse, conduct: Conduct) -> Iterator[tuple[str, list[str]]]:
    """Each id among the arguments, with the tables that have it. A number or a list counts if its name says so."""
    start = conduct.start
    for name, given in use.arguments.items():
        is_list = isinstance(given, list) and _IDS_ARGUMENT.search(name)
        for value in given if is_list else [given]:
            if (isinstance(value, str) or (type(value) is int and (is_list or _ID_ARGUMENT.search(name)))) and (
                tables := [table for table in start.table_names if start.get(table, str(value)) is not None]
            ):
                yield str(value), tables
