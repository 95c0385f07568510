"""Sentences about test cases, drafts, suites and plans."""

from domain.audit.sentences.registry import Lookup, describe, describe_edits, quoted
from domain.audit.sentences.setup import case_name
from domain.cases.imports import CasesImported
from domain.cases.plans import ExecutionBegun, ExecutionEnded, Plan, SuiteLinked, SuiteUnlinked
from domain.cases.reply_case import ReplyCase
from domain.cases.scenario import Scenario
from domain.cases.suites import CaseRemoved, CasesAdded, Suite
from domain.common.wording import counted
from domain.generation.architect.drafts import DraftAccepted, DraftsProposed, Source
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


def _proposed(event: DraftsProposed, lookup: Lookup) -> str:
    source = "by the AI model" if event.source is Source.AI else "from the library"
    return f"had {counted(len(event.draft_ids), 'scenario')} drafted {source}"


def _accepted(event: DraftAccepted, lookup: Lookup) -> str:
    name = lookup(Scenario, event.scenario_id).label.name
    return f"accepted {'an edited' if event.edited else 'a'} draft as the scenario {quoted(name)}"


describe_edits(ReplyCase, _case)
describe_edits(Suite, _suite)
describe_edits(Plan, plan_name)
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
describe(DraftsProposed, _proposed)
describe(DraftAccepted, _accepted)
