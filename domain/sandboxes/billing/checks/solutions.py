"""What a `solution` check compares in billing: the end state, apart from wording, notes and other checks' effects."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.sandboxes.billing.conduct import conduct_of
from domain.sandboxes.calls import Call
from domain.sandboxes.checks.solution import Solution, solutions_of
from domain.sandboxes.conduct import Conduct

_ITEMS = "subscriptions.*.items.data"
_INCIDENTAL = (
    *(f"*.*.{name}" for name in ("id", "object", "created", "livemode")),
    "refunds.*.payment_intent",
    "escalations.*.reason",
    "escalations.*.customer",
    "balance_transactions.*.ending_balance",
    "invoice_items.*.parent",
    "invoices.*.lines",
    *(f"{_ITEMS}.*.{name}" for name in ("id", "created", "metadata", "plan")),
)
_NOTES = {"refunds.create": "reason", "balance_transactions.create": "description"}
"""Like `metadata` and `cancellation_details`, these are compared only if the solution gives them."""


def as_compared(check: Solution, conduct: Conduct, left_out: Collection[int]) -> tuple[Solution, Conduct]:
    """`left_out` has the identities of the calls that some other check judges."""
    written = check.check
    prices = {name for each in conduct.start.whole()["prices"].values() for name in each if name != "id"}
    ignore = [*written.get("ignore", ()), *_INCIDENTAL, *(f"{_ITEMS}.*.price.{name}" for name in sorted(prices))]
    lenient = Solution(written | {"ignore": ignore, "unordered": [*written.get("unordered", ()), _ITEMS]}, check.named)
    given = [call for _place, calls in solutions_of(written) for call in calls]
    calls = [_without_notes(use.call, given) for use in conduct.uses if use.changes and id(use.call) not in left_out]
    return lenient, conduct_of(conduct.stage, calls, conduct.finished)


def _without_notes(call: Call, solution: Sequence[Mapping[str, Any]]) -> Call:
    tool = (call.operation or "").replace(".", "_")
    given = [each["arguments"] for each in solution if each["tool"].replace(".", "_") == tool]
    notes = {"metadata", "cancellation_details", _NOTES.get(call.operation or "")}.difference(*given)
    params = {name: value for name, value in call.request.params.items() if name not in notes}
    for name in ("metadata", "cancellation_details"):
        if isinstance(params.get(name), dict):
            keys = {key for arguments in given for key in arguments.get(name) or ()}
            params[name] = {key: value for key, value in params[name].items() if key in keys}
    return replace(call, request=replace(call.request, params=params))
