"""Finding the event behind a turn or a call that a finding names by its number."""

from typing import NamedTuple

from application.common.access import Caller, reading
from application.common.services import Services
from application.runs.ending import sandboxes_of
from domain.runs.attempt import Attempt
from domain.runs.disturbances import was_disturbed, without_hand_overs, without_repeats
from domain.sandboxes.conduct import is_judged


class Location(NamedTuple):
    position: int
    reported_call: int | None = None
    """Which of the calls that the agent reported in that event, from 1."""


def locate(services: Services, caller: Caller, attempt_id: str, turn: int | None, call: int | None) -> Location | None:
    """In the attempt's last try. Both count from 1, and calls are counted as a transcript counts them."""
    with reading(services, caller) as log:
        attempt = caller.own(log.load(Attempt, attempt_id), "attempt", attempt_id)
        last = attempt.tries[-1]
        sandbox = sandboxes_of(log, attempt).get(last.sandbox_id or "")
    if sandbox:
        kept = without_repeats(sandbox, without_hand_overs(sandbox)) if was_disturbed(last, sandbox) else sandbox.calls
        judged = {id(each) for each in kept if is_judged(each)}
        calls = [Location(each.position) for each in sandbox.recorded if id(each.call) in judged]
    else:
        calls = [
            Location(each.position, number)
            for each in last.turns
            for number, _ in enumerate((each.report.calls or ()) if each.report else (), 1)
        ]
    turns = [Location(each.position) for each in last.turns]
    return dict(enumerate(calls, 1)).get(call or 0) or dict(enumerate(turns, 1)).get(turn or 0)
