"""Sentences about test cases, suites and plans."""

from domain.audit.sentences.registry import Lookup, describe, describe_with_verb, quoted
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


def _case(id: str, lookup: Lookup) -> str:
    return f"the test case {case_name(id, lookup)}"


def _suite(id: str, lookup: Lookup) -> str:
    return f"the suite {quoted(lookup(Suite, id).name)}"


def plan_name(id: str, lookup: Lookup) -> str:
    return f"the plan {quoted(lookup(Plan, id).name)}"


def _added(event: CasesAdded, lookup: Lookup) -> str:
    members = event.members
    what = _case(members[0].target_id, lookup) if len(members) == 1 else counted(len(members), "test case")
    return f"added {what} to {_suite(event.originator_id, lookup)}"


def _execution(event: ExecutionBegun | ExecutionEnded, lookup: Lookup) -> str:
    return f"run {lookup(Run, event.run_id).number} as an execution of {plan_name(event.originator_id, lookup)}"


for _verb, _of_case, _of_suite, _of_plan in (
    ("created", CaseCreated, SuiteCreated, PlanCreated),
    ("edited", CaseUpdated, SuiteUpdated, PlanUpdated),
    ("deleted", CaseDeleted, SuiteDeleted, PlanDeleted),
):
    describe_with_verb(_of_case, _verb, _case)
    describe_with_verb(_of_suite, _verb, _suite)
    describe_with_verb(_of_plan, _verb, plan_name)
describe_with_verb(CaseRestored, "restored", _case)
describe_with_verb(SuiteRestored, "restored", _suite)
describe(
    CasesImported, lambda e, lookup: f"imported {counted(len(e.created_ids), 'test case')}, with {e.refused} refused"
)
describe(CasesAdded, _added)
describe(CaseRemoved, lambda e, lookup: f"took {_case(e.case_id, lookup)} out of {_suite(e.originator_id, lookup)}")
describe(
    SuiteLinked, lambda e, lookup: f"added {_suite(e.member.target_id, lookup)} to {plan_name(e.originator_id, lookup)}"
)
describe(
    SuiteUnlinked, lambda e, lookup: f"took {_suite(e.suite_id, lookup)} out of {plan_name(e.originator_id, lookup)}"
)
describe(ExecutionBegun, lambda e, lookup: f"began {_execution(e, lookup)}")
describe(ExecutionEnded, lambda e, lookup: f"ended {_execution(e, lookup)}")
