"""/api/v1/public/test-suites"""

from typing import Any

from application.cases import suites
from application.common.idempotency import Created
from interface.api.routes import Routes
from interface.views.base import PublicPageOf, cursor_text
from interface.views.suites import (
    SuiteMembership,
    TestSuiteDetail,
    TestSuiteSummary,
    suite_detail,
    suite_membership,
    suite_summary,
)
from interface.web.context import caller, idempotency_key, services
from interface.web.filters import EvenDeleted, ListFilters, query_of
from interface.web.inputs import Flag, Id, Patch, PublicInput, Tags, name_field, note_field, sort_order_field
from interface.web.problems import PUBLIC_API

route = Routes("Test suites", f"{PUBLIC_API}/test-suites")


class CreateSuite(PublicInput):
    project_id = Id()
    name = name_field(required=True)
    description = note_field()
    tags = Tags()


class UpdateSuite(Patch):
    name = name_field()
    description = note_field()
    tags = Tags()
    is_active = Flag()


class AddCase(PublicInput):
    test_case_id = Id(required=True)
    sort_order = sort_order_field()


class SuiteFilters(ListFilters):
    case = Id(data_key="containsTestCaseId")


@route("GET", "", query=SuiteFilters)
def list_test_suites(**filters: Any) -> PublicPageOf[TestSuiteSummary]:
    """List suites, newest first"""
    page = suites.list_suites(services(), caller(), query_of(**filters))
    return PublicPageOf([suite_summary(suite) for suite in page.items], cursor_text(page.cursor))


@route("POST", "", body=CreateSuite, status=201, refusals=(409,))
def create_test_suite(**given: Any) -> Created[TestSuiteDetail]:
    """Add an empty suite"""
    return suites.create_suite(services(), caller(), given, idempotency_key()).map(suite_detail)


@route("GET", "/<id>", query=EvenDeleted)
def get_test_suite(id: str, is_active: bool = True) -> TestSuiteDetail:
    """Read a suite, with its cases in order"""
    return suite_detail(suites.read_suite(services(), caller(), id, even_deleted=not is_active))


@route("PATCH", "/<id>", body=UpdateSuite)
def update_test_suite(id: str, is_active: bool | None = None, **changes: Any) -> TestSuiteDetail:
    """Change a suite"""
    return suite_detail(suites.update_suite(services(), caller(), id, changes, is_active))


@route("DELETE", "/<id>")
def delete_test_suite(id: str) -> None:
    """Delete a suite. Plans that have it still run it"""
    suites.update_suite(services(), caller(), id, {}, active=False)


@route("POST", "/<id>/test-cases", body=AddCase, status=201, refusals=(409,))
def add_case_to_suite(id: str, test_case_id: str, sort_order: int | None = None) -> Created[SuiteMembership]:
    """Add a case to a suite"""
    added = suites.add_cases(services(), caller(), id, [test_case_id], sort_order, idempotency_key())
    return added.map(lambda members: suite_membership(id, members[0]))


@route("DELETE", "/<id>/test-cases/<tcId>")
def remove_case_from_suite(id: str, tcId: str) -> None:
    """Take a case out of a suite"""
    suites.remove_cases(services(), caller(), id, [tcId])
