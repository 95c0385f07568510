"""A suite, as the public API shows it."""

from application.cases.suites import FullSuite
from domain.cases.ordering import Member
from domain.cases.suites import Suite
from interface.views.base import Id, PublicView, Time, creator, fields_of
from interface.views.cases import TestCaseSummary, case_summary


class TestSuiteSummary(PublicView):
    id: Id
    project_id: Id
    name: str
    description: str | None
    tags: list[str]
    test_count: int
    is_active: bool
    created_by: str
    created_at: Time
    updated_at: Time


class SuiteMembership(PublicView):
    id: Id
    test_suite_id: Id
    test_case_id: Id
    sort_order: int


class SuiteItem(SuiteMembership):
    test_case: TestCaseSummary


class TestSuiteDetail(TestSuiteSummary):
    items: list[SuiteItem]


def suite_summary(suite: Suite) -> TestSuiteSummary:
    return TestSuiteSummary.of(suite, test_count=len(suite.members), created_by=creator(suite.created_by))


def suite_membership(suite_id: str, member: Member) -> SuiteMembership:
    return SuiteMembership(member.id, suite_id, member.target_id, member.sort_order)


def suite_detail(full: FullSuite) -> TestSuiteDetail:
    items = [
        SuiteItem(**fields_of(suite_membership(full.suite.id, member)), test_case=case_summary(case))
        for member, case in zip(full.suite.members, full.cases, strict=True)
    ]
    return TestSuiteDetail(**fields_of(suite_summary(full.suite)), items=items)
