"""Sentences about test cases, suites and plans."""

from domain.audit.sentences.registry import Cast, quoted, tell, tell_plainly
from domain.audit.sentences.setup import case_name
from domain.cases.imports import CasesImported
from domain.cases.plans import (
    ExecutionBegun,
    ExecutionEnded,
    Plan,
    PlanCreated,
    PlanDeleted,
    PlanUpdated,
    SuiteLinked,
    SuiteUnlinked,
)
from domain.cases.reply_case import CaseCreated, CaseDeleted, CaseRestored, CaseUpdated
from domain.cases.suites import CaseRemoved, CasesAdded, Suite, SuiteCreated, SuiteDeleted, SuiteRestored, SuiteUpdated
from domain.common.wording import counted
from domain.runs.run import Run


def _case(id: str, cast: Cast) -> str:
    return f"the test case {case_name(id, cast)}"


def _suite(id: str, cast: Cast) -> str:
    return f"the suite {quoted(cast(Suite, id).name)}"


def plan_name(id: str, cast: Cast) -> str:
    return f"the plan {quoted(cast(Plan, id).name)}"


def _added(event: CasesAdded, cast: Cast) -> str:
    members = event.members
    what = _case(members[0].target_id, cast) if len(members) == 1 else counted(len(members), "test case")
    return f"added {what} to {_suite(event.originator_id, cast)}"


def _execution(event: ExecutionBegun | ExecutionEnded, cast: Cast) -> str:
    return f"run {cast(Run, event.run_id).number} as an execution of {plan_name(event.originator_id, cast)}"


for _verb, _of_case, _of_suite, _of_plan in (
    ("created", CaseCreated, SuiteCreated, PlanCreated),
    ("edited", CaseUpdated, SuiteUpdated, PlanUpdated),
    ("deleted", CaseDeleted, SuiteDeleted, PlanDeleted),
):
    tell_plainly(_of_case, _verb, _case)
    tell_plainly(_of_suite, _verb, _suite)
    tell_plainly(_of_plan, _verb, plan_name)
tell_plainly(CaseRestored, "restored", _case)
tell_plainly(SuiteRestored, "restored", _suite)
tell(CasesImported, lambda e, cast: f"imported {counted(len(e.created_ids), 'test case')}, with {e.refused} refused")
tell(CasesAdded, _added)
tell(CaseRemoved, lambda e, cast: f"took {_case(e.case_id, cast)} out of {_suite(e.originator_id, cast)}")
tell(SuiteLinked, lambda e, cast: f"added {_suite(e.member.target_id, cast)} to {plan_name(e.originator_id, cast)}")
tell(SuiteUnlinked, lambda e, cast: f"took {_suite(e.suite_id, cast)} out of {plan_name(e.originator_id, cast)}")
tell(ExecutionBegun, lambda e, cast: f"began {_execution(e, cast)}")
tell(ExecutionEnded, lambda e, cast: f"ended {_execution(e, cast)}")
