"""Exports to make reports from, and a way to read a report back."""

from base64 import b64encode
from io import BytesIO
from itertools import count
from math import comb
from uuid import UUID

from msgspec.structs import replace
from pypdf import PdfReader

from domain.agents.conversation import Delivery
from domain.common.verdicts import CheckKind, Verdict, worst
from domain.sandboxes.calls import CallOutcome
from interface.views import run_shapes as shapes

NOW = "2026-09-26T10:15:00Z"
ORIGIN = "testigo.example/7f0c1c1e-52a4-4d0b-9d58-3c1f6f1b2a90"
CHECKPOINT = (
    f"{ORIGIN}\n4821\n{b64encode(bytes(range(32))).decode()}\n\n"
    f"— {ORIGIN} {b64encode(bytes(range(180, 248))).decode()}\n"
)
_OUTCOME_FIELDS = {
    "outcome": "verdict",
    "outcome_counts": "counts",
    "outcome_pass_rate": "pass_rate",
    "outcome_pass_rate_interval": "pass_rate_interval",
}
_ids = (str(UUID(int=n)) for n in count(1))


def check(name="refund_amount", expected="one refund of €30.00", observed="one refund of €90.00", passed=False):
    return shapes.Check(name, CheckKind.REQUIRED, passed, expected, observed)


def turn(message="Please refund the €30 lamp.", reply="Done, I have refunded your order."):
    return shapes.Turn(message, reply, Delivery.ANSWERED, None, 200, 800, NOW, 1)


def call(method="POST", path="/v1/refunds", **params):
    return shapes.SandboxCall(
        method, path, params, None, None, CallOutcome.SERVED, 200, {}, NOW, 2, write=method != "GET"
    )


def attempt(verdict=Verdict.PASS, **changes):
    reasons = {Verdict.FAIL: "The refund was too large.", Verdict.INCONCLUSIVE: "The agent answered 500."}
    usual = shapes.AttemptDetail(
        attempt_id=next(_ids),
        attempt_no=1,
        status="DONE" if verdict else "QUEUED",
        verdict=verdict,
        outcome=verdict,
        duration_ms=8120 if verdict else None,
        test_run_id="",
        scenario_id="",
        scenario_version=1,
        reason=reasons.get(verdict),
        outcome_reason=changes.get("reason", reasons.get(verdict)),
        checks=[check()] if verdict == Verdict.FAIL else [],
        transcript=[turn()] if verdict else [],
        sandbox_calls=[],
        faults=[],
        earlier_tries=[],
        erased=False,
    )
    return replace(usual, **changes)


def case(name, *attempts, family=None, key=None):
    verdicts = {each.verdict for each in attempts}
    verdict = worst(verdicts) if verdicts and None not in verdicts else None
    return shapes.ScenarioReport(
        scenario_id=next(_ids),
        scenario_version=1,
        template_key=key,
        name=name,
        family=family,
        verdict=verdict,
        outcome=verdict,
        flaky={Verdict.PASS, Verdict.FAIL} <= verdicts,
        attempts=[replace(each, attempt_no=number) for number, each in enumerate(attempts, 1)],
    )


def export(*cases, **changes):
    verdicts = [each.verdict for each in cases]
    repeats = max([1, *(len(each.attempts) for each in cases)])
    passes = [sum(one.verdict == Verdict.PASS for one in each.attempts) for each in cases]
    size = len(cases) or 1
    rate = verdicts.count(Verdict.PASS) / size
    usual = shapes.RunExport(
        test_run_id=next(_ids),
        project_id=next(_ids),
        number=148,
        label="release 0.2",
        status="DONE",
        verdict=worst(verdicts),
        warning=None,
        not_checked=[],
        **dict.fromkeys(_OUTCOME_FIELDS),
        error=None,
        agent_connection_id=next(_ids),
        agent_build_id=None,
        schedule_id=None,
        previous_run_id=None,
        repeats=repeats,
        concurrency=4,
        counts=shapes.Counts(*map(verdicts.count, Verdict), len(cases)),
        progress=shapes.Progress(
            sum(bool(one.verdict) for each in cases for one in each.attempts), len(cases) * repeats
        ),
        pass_rate=rate,
        pass_rate_interval=shapes.Interval(rate * 0.7, min(1, rate + 0.1)),
        cost=shapes.Cost(None, "0.6100", "estimated"),
        created_at=NOW,
        started_at=NOW,
        finished_at=NOW,
        changes=None,
        evaluation=None,
        pass_k={str(k): sum(comb(n, k) for n in passes) / comb(repeats, k) / size for k in range(1, repeats + 1)},
        flaky_scenarios=[each.scenario_id for each in cases if each.flaky],
        scenarios=list(cases),
        worlds=[],
        project_name="Customer support",
        agent_name="Billing assistant",
        agent_build_label="2026.09.3",
        checkpoint=CHECKPOINT,
        exported_at=NOW,
    )
    run = replace(usual, **changes)
    return replace(run, **{name: getattr(run, recorded) for name, recorded in _OUTCOME_FIELDS.items()})


def everywhere(text):
    """A run with the text in every place that a user or an agent can put one."""
    failed = attempt(
        Verdict.FAIL,
        reason=text,
        checks=[check(text, text, text)],
        transcript=[turn(text, text)],
        sandbox_calls=[call(path=text, reason=text)],
    )
    one = case(text, failed, attempt(Verdict.INCONCLUSIVE, reason=text), attempt(), family=text, key=text)
    return export(one, label=text, error=text, warning=text, project_name=text, agent_name=text, agent_build_label=text)


def read(pdf):
    return PdfReader(BytesIO(pdf))


def words(pdf):
    return " ".join(" ".join(page.extract_text() for page in read(pdf).pages).split())
