"""An attempt with its evidence, and a run with all of its attempts."""

from collections.abc import Sequence
from dataclasses import asdict

from application.runs.evidence import AttemptEvidence, RunEvidence
from domain.agents.conversation import Delivery
from domain.agents.reports import Report
from domain.common.clock import iso
from domain.common.verdicts import CheckResult, Verdict
from domain.runs import attempt as attempts
from domain.sandboxes.checks.changed_values import ChangedValue
from domain.sandboxes.differences import ABSENT, path_of
from domain.sandboxes.sandbox import RecordedCall
from interface.views.base import fields_of
from interface.views.evaluations import number
from interface.views.run_shapes import (
    Assessment,
    AttemptDetail,
    Check,
    FaultResult,
    JudgeNote,
    ProbeReading,
    ReportedCall,
    RunExport,
    SandboxCall,
    ScenarioReport,
    ScenarioResult,
    SimulatedCustomer,
    StateChange,
    Try,
    Turn,
)
from interface.views.runs import attempt_summary, not_checked, test_run


def attempt_detail(evidence: AttemptEvidence) -> AttemptDetail:
    run, attempt, decision = evidence.run, evidence.attempt, evidence.decision
    judged = attempt.judged if attempt else None
    made = attempt.tries if attempt else ()
    tries = [_try(no, one, evidence) for no, one in enumerate(made, 1)]
    summary = attempt_summary(
        run,
        evidence.case,
        evidence.attempt_no,
        attempt.id if attempt else None,
        judged.result if judged else None,
        decision,
    )
    reason = judged.reason if judged else run.error and f"{run.error} This attempt had not started."
    return AttemptDetail(
        **fields_of(summary),
        test_run_id=run.id,
        scenario_id=evidence.case.id,
        scenario_version=evidence.case.version,
        reason=reason,
        outcome_reason=decision.reason if decision else reason,
        checks=[check(each) for each in judged.checks] if judged else [],
        transcript=tries[-1].transcript if tries else [],
        sandbox_calls=tries[-1].sandbox_calls if tries else [],
        faults=tries[-1].faults if tries else [],
        changes=tries[-1].changes if tries else [],
        earlier_tries=tries[:-1],
        erased=bool(judged and judged.erased),
        probes=[_reading(probe) for probe in made[-1].probes] if made else [],
        assessments=[Assessment.of(each) for each in made[-1].assessments] if made else [],
        has_screenshot=bool(attempt and attempt.png),
        customer=_customer(made),
        judge_notes=[
            JudgeNote(number(note.score), note.text, note.model, note.prompt_version)
            for note in (attempt.notes if attempt else ())
        ],
    )


def run_export(evidence: RunEvidence) -> RunExport:
    run = test_run(evidence.state)
    numbers = range(1, run.repeats + 1)
    scenarios = [
        ScenarioReport(
            **fields_of(shown, attempts=[attempt_detail(evidence.of(case, no)) for no in numbers]),
            evaluated=_evaluated(shown),
        )
        for shown, case in zip(run.scenarios, evidence.state.run.cases, strict=True)
    ]
    return RunExport(
        **fields_of(run, scenarios=scenarios),
        not_checked=not_checked(evidence.gaps),
        project_name=evidence.project_name,
        agent_name=evidence.agent_name,
        agent_build_label=evidence.build_label,
        checkpoint=evidence.checkpoint,
        exported_at=iso(evidence.taken_at),
    )


def check(result: CheckResult) -> Check:
    return Check(**vars(result))


def _evaluated(case: ScenarioResult) -> Verdict | None:
    return case.outcome if case.verdict is Verdict.INCONCLUSIVE and case.outcome is not case.verdict else None


def _customer(tries: Sequence[attempts.Try]) -> SimulatedCustomer | None:
    calls = [call for one in tries for call in one.customer_calls]
    if not (calls or any(one.customer_stop for one in tries)):
        return None
    return SimulatedCustomer(
        played_by_model=bool(calls) or tries[-1].customer_stop is attempts.CustomerStop.FAILED,
        stopped=tries[-1].customer_stop,
        model=calls[-1].model if calls else None,
        prompt_version=calls[-1].prompt_version if calls else None,
        tokens=sum(call.tokens for call in calls),
    )


def _try(try_no: int, one: attempts.Try, evidence: AttemptEvidence) -> Try:
    sandbox = evidence.sandboxes.get(one.sandbox_id or "")
    recorded = sandbox.recorded if sandbox else ()
    faults = sandbox.stage.faults if sandbox and sandbox.stage else ()
    fired = {each.call.fault for each in recorded}
    return Try(
        try_no=try_no,
        session_id=one.session_id,
        started_at=iso(one.started_at),
        interrupted=one.interruption is not None,
        interruption=one.interruption,
        transcript=[_turn(turn) for turn in one.turns],
        sandbox_calls=[_call(each, bool(sandbox and sandbox.world_ref)) for each in recorded],
        changes=[state_change(each) for each in evidence.changes.get(one.sandbox_id or "", ())],
        faults=[
            FaultResult(kind=each.kind, operation=each.operation, fired=no in fired) for no, each in enumerate(faults)
        ],
    )


def _turn(turn: attempts.TurnRecorded) -> Turn:
    report = turn.report or Report(None)
    return Turn.of(
        turn,
        reply=turn.reply if turn.delivery is Delivery.ANSWERED else None,
        reported_calls=None if report.calls is None else [ReportedCall.of(call) for call in report.calls],
        reported_calls_gap=report.gap,
        reported_context=list(report.context),
    )


def _reading(probe: attempts.ProbeRead) -> ProbeReading:
    answer = probe.reply if probe.delivery is Delivery.ANSWERED else None
    return ProbeReading.of(probe, when="after" if probe.after else "before", answer=answer)


def state_change(changed: ChangedValue) -> StateChange:
    table, id, *within = changed.place
    values = {"before": changed.before, "after": changed.after, "expected": changed.expected}
    return StateChange.of(
        changed,
        table=table,
        id=id,
        path=path_of(tuple(within)),
        absent=[name for name, value in values.items() if value is ABSENT],
        **{name: None if value is ABSENT else value for name, value in values.items()},
    )


def _call(recorded: RecordedCall, in_own_world: bool) -> SandboxCall:
    call = recorded.call
    return SandboxCall.of(
        call,
        **asdict(call.request),
        tool=call.operation if in_own_world else None,
        write=recorded.write,
        at=iso(recorded.at),
        position=recorded.position,
    )
