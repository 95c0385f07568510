"""Calls that were tried on a world, as `/v1` shows them."""

from collections.abc import Iterable
from typing import Any

from application.cases.world_trials import Trial, TriedCall
from domain.common.clock import iso
from domain.sandboxes.calls import CallOutcome
from domain.sandboxes.checks.changed_values import ChangedValue
from domain.sandboxes.differences import ABSENT, differences
from domain.sandboxes.state import Change, net_changes
from interface.views.attempts import state_change
from interface.views.base import Id, Time, View
from interface.views.run_shapes import StateChange


class TrialCall(View):
    tool: str
    arguments: dict[str, Any]
    write: bool
    forwarded: bool
    """Whether the call was sent to the real server."""
    outcome: CallOutcome
    status: int
    response: dict[str, Any]
    """What an agent would get from `POST /tools/{name}`."""
    problem: str | None
    """Why the world failed on the call, with its file and line."""
    changes: list[StateChange]


class WorldTrial(View):
    world_id: Id
    version: int
    now: Time
    """The time that the tools saw."""
    calls: list[TrialCall]
    changes: list[StateChange]
    """From before the first call to after the last."""


def world_trial(trial: Trial) -> WorldTrial:
    net = net_changes(change for each in trial.calls for change in each.changes)
    calls = [_call(each) for each in trial.calls]
    return WorldTrial(trial.world.id, trial.world.version, iso(trial.now), calls, _values(net.values()))


def _call(tried: TriedCall) -> TrialCall:
    given = {"tool": tried.tool, "arguments": dict(tried.arguments), "write": tried.write, "forwarded": tried.forwarded}
    return TrialCall.of(tried.call, **given, changes=_values(tried.changes))


def _values(changes: Iterable[Change]) -> list[StateChange]:
    return [
        state_change(ChangedValue(each.place, each.first, each.second))
        for change in changes
        for before, after in [(ABSENT if record is None else record for record in (change.before, change.after))]
        for each in differences(before, after, change.key)
    ]
