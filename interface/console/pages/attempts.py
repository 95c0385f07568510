"""One attempt, with its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from flask import Response

from application.runs import browsing, evidence
from interface.console.rendering import go, render, url
from interface.console.routing import Pages
from interface.views.attempts import attempt_detail
from interface.views.run_shapes import SandboxCall, Turn
from interface.web.context import caller, services

page = Pages("attempts", "/runs/<run_id>")


@page.get("/attempts/<id>")
def show(run_id: str, id: str) -> Response:
    found = evidence.read_attempt(services(), caller(), run_id, id)
    case, siblings = browsing.attempts_of_case(services(), caller(), run_id, found.case.id)
    return render(
        "attempts/show.html",
        run=found.run,
        attempt=attempt_detail(found),
        result=found.attempt.judged.result if found.attempt and found.attempt.judged else None,
        siblings=[attempt_detail(each) for each in siblings],
        expected=[turn.expected_output for turn in case.design.turns if turn.expected_output] if case.design else [],
        gaps=browsing.gaps_of_case(services(), caller(), found.run, case),
        is_decided=found.decision is not None,
        case=case,
        timeline=timeline,
    )


@page.get("/cases/<id>")
def worst(run_id: str, id: str) -> Response:
    """Redirects to the attempt that gave the case its outcome."""
    attempts = map(attempt_detail, browsing.attempts_of_case(services(), caller(), run_id, id)[1])
    decisive = min(attempts, key=lambda each: browsing.WORST_FIRST.index(each.outcome))
    return go(url("attempts.show", run_id=run_id, id=decisive.attempt_id))


@page.get("/attempts/<id>/screenshot")
def screenshot(run_id: str, id: str) -> Response:
    return Response(evidence.read_screenshot(services(), caller(), run_id, id), mimetype="image/png")


@dataclass(frozen=True)
class Step:
    kind: Literal["message", "read", "write", "reply"]
    of: Turn | SandboxCall
    offset_ms: float | None = None
    """The time since the first step. A reply has none, and shows its latency instead."""


def timeline(turns: Sequence[Turn], calls: Sequence[SandboxCall]) -> list[Step]:
    """Sorts a try by log position, as turns and calls are timed by two clocks. A turn is logged once answered."""
    times = [each.sent_at for each in turns] + [each.at for each in calls]
    start = min(map(datetime.fromisoformat, times), default=None)

    def offset(time: str) -> float:
        assert start
        return (datetime.fromisoformat(time) - start) / timedelta(milliseconds=1)

    placed: list[tuple[tuple[int, int], Step]] = []
    for number, turn in enumerate(turns, 1):
        placed.append(((number, 0), Step("message", turn, offset(turn.sent_at))))
        placed.append(((number, turn.position), Step("reply", turn)))
    for call in calls:
        during = min(len(turns), 1 + sum(turn.position < call.position for turn in turns))
        placed.append(((during, call.position), Step("write" if call.write else "read", call, offset(call.at))))
    return [step for _, step in sorted(placed, key=lambda each: each[0])]
