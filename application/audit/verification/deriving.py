"""One attempt's verdict, derived again from its events."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace

from application.ports.findings import SkipReason
from domain.agents.conversation import Delivery
from domain.cases.case import Case
from domain.checks.registry import Check
from domain.common.actors import Actor, acting
from domain.common.aggregates import A, Ref, replay
from domain.common.events import Event
from domain.runs.attempt import ADDED_CHECKS, Attempt, AttemptOverturned, Judged, Try
from domain.runs.judging import judge
from domain.runs.results import Judgement, Result
from domain.runs.tally import Totals
from domain.sandboxes.differences import differences
from domain.sandboxes.sandbox import Sandbox
from domain.sandboxes.world import World


class CannotDerive(Exception):
    def __init__(self, reason: SkipReason) -> None:
        self.reason = reason


class MissingEvent(Exception):
    """An event that the verdict rests on is not there."""


def rechecked(case: Case, one: Try, sandbox: Sandbox | None, trust_scrubbed: bool) -> Try:
    """The try with its checks run again. With `trust_scrubbed`, those on scrubbed text keep their results."""
    turns = tuple(
        turn
        if trust_scrubbed and turn.scrubbed
        else replace(
            turn, checks=case.check_turn(turn_no, turn.reply, turn.latency_ms, stage=sandbox.stage if sandbox else None)
        )
        for turn_no, turn in enumerate(one.turns, 1)
    )
    probes = one.probes
    if not (trust_scrubbed and any(probe.scrubbed for probe in probes)):
        probes = tuple(replace(probe, checks=()) for probe in probes)
        if len(probes) == 2 and all(probe.delivery is Delivery.ANSWERED for probe in probes):
            with suppress(ValueError):  # Scrubbing a number can leave what is no longer JSON.
                probes = probes[0], replace(probes[1], checks=case.check_probe(probes[0].reply, probes[1].reply))
    return replace(one, turns=turns, probes=probes)


def rebuilt(kind: type[A], events: Sequence[Event]) -> A:
    if not events or any(event.originator_version != version for version, event in enumerate(events, 1)):
        raise MissingEvent
    found = replay(events)
    if not isinstance(found, kind):
        raise MissingEvent
    return found


@dataclass(frozen=True)
class Evidence:
    case: Case
    attempt: Attempt
    sandboxes: dict[str, Sandbox]
    policy_checks: Sequence[Check] = ()

    @classmethod
    def of(
        cls,
        case: Case,
        verdict: Judged,
        events: Sequence[Event],
        until: int,
        world_at: Callable[[Ref], World],
        policy_checks: Sequence[Check] = (),
    ) -> "Evidence":
        """Builds the evidence from the events of an attempt and its sandboxes, up to a position."""
        streams: dict[str, list[Event]] = defaultdict(list)
        for event in events:
            if event.position <= until:
                streams[event.originator_id].append(event)
        if verdict.erased or any(event.erased for stream in streams.values() for event in stream):
            raise CannotDerive(SkipReason.ERASED)
        own = [event for event in events if event.originator_id == verdict.originator_id]
        attempt = rebuilt(Attempt, streams[verdict.originator_id])
        sandboxes = {id: rebuilt(Sandbox, streams[id]) for id in attempt.sandbox_ids}
        if own[-1].originator_version != len(own) or any(each.closed_at is None for each in sandboxes.values()):
            raise MissingEvent
        if isinstance(verdict, AttemptOverturned) and all(each.position != verdict.judged_position for each in events):
            raise MissingEvent
        for sandbox in sandboxes.values():
            if sandbox.world_ref:
                sandbox.use(world_at(sandbox.world_ref))
        return cls(case, attempt, sandboxes, policy_checks)

    def judgement(self, verdict: Judged, trust_scrubbed: bool = False) -> Judgement:
        tries = [
            rechecked(self.case, one, self.sandboxes.get(one.sandbox_id or ""), trust_scrubbed)
            for one in self.attempt.tries
        ]
        return judge(self.case, tries, self.sandboxes, verdict.ending, self.policy_checks)

    def difference(self, verdict: Judged) -> str | None:
        """How the recorded verdict differs from the one that follows from the evidence, if it does."""
        if not all(map(_follows_from_its_world, self.sandboxes.values())):
            return "has a change to a record that its world did not hold"
        found = self._difference(verdict, self.judgement(verdict))
        if found and not self._difference(verdict, self.judgement(verdict, trust_scrubbed=True)):
            raise CannotDerive(SkipReason.SCRUBBED)
        return found

    def _difference(self, verdict: Judged, judgement: Judgement) -> str | None:
        recorded = verdict.result
        if (recorded.verdict, recorded.cause) != (judgement.verdict, judgement.cause):
            return f"is recorded as {named(recorded)}, but its evidence gives {named(judgement)}"
        outcomes = [{(check.name, check.passed) for check in each.checks} for each in (verdict, judgement)]
        # A built-in check that was added since, and passes, changes nothing.
        outcomes[1] -= {(name, True) for name, since in ADDED_CHECKS.items() if verdict.checker < since} - outcomes[0]
        if names := sorted({name for name, _ in outcomes[0] ^ outcomes[1]}):
            return f"has checks that its evidence does not give: {', '.join(names)}"
        with acting(Actor(verdict.actor), verdict.timestamp):
            derived = replace(self.attempt.result(judgement, verdict.ending), duration_ms=recorded.duration_ms)
        if names := differing(recorded, derived):
            return f"has figures that its turns do not give: {', '.join(names)}"
        return None


def _follows_from_its_world(sandbox: Sandbox) -> bool:
    """No code is run again, but each change, the agent's or a solution's, must begin from the record as it was."""
    if not (sandbox.world_ref and sandbox.stage):
        return True
    conduct = sandbox.world.conduct(sandbox.stage, sandbox.calls)
    solutions = (solution for each in sandbox.stage.solutions.values() for solution in each)
    for changes in ([change for use in conduct.uses for change in use.changes], *solutions):
        records = {change.key: conduct.start.get(*change.key) for change in changes}
        for change in changes:
            if any(differences(records[change.key], change.before)):
                return False
            records[change.key] = change.after
    return True


def named(outcome: Result | Judgement) -> str:
    return f"{outcome.verdict} ({outcome.cause})" if outcome.cause else str(outcome.verdict)


def differing(one: Result | Totals, other: Result | Totals) -> list[str]:
    return [each.name for each in fields(one) if getattr(one, each.name) != getattr(other, each.name)]
