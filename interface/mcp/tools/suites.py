"""Suites."""

from typing import Any

from application.cases import suites
from domain.cases.suites import Suite
from interface.api.public.suites import CreateSuite, SuiteFilters, UpdateSuite
from interface.mcp.answers import Answer, answer, page, pick
from interface.mcp.tool import ById, Call, Effect, Idempotent, Paged, Tools, ids_field
from interface.views.suites import suite_summary
from interface.web.filters import query_of

tool = Tools()


class SuiteCases(ById):
    case_ids = ids_field(required=True)


@tool(Effect.READS, Paged, SuiteFilters)
def list_suites(call: Call, **filters: Any) -> Answer:
    """List suites, newest first. list_cases gives a suite's cases."""
    found = suites.list_suites(call.services, call.caller, query_of(**filters))
    return page([_shown(suite) for suite in found.items], found.cursor)


@tool(Effect.ADDS, CreateSuite, Idempotent)
def create_suite(call: Call, idempotency_key: str | None = None, **given: Any) -> Answer:
    """Add an empty suite. To make one together with new cases, use create_cases."""
    return _shown(suites.create_suite(call.services, call.caller, given, idempotency_key).value.suite)


@tool(Effect.OVERWRITES, UpdateSuite, ById)
def update_suite(call: Call, id: str, is_active: bool | None = None, **changes: Any) -> Answer:
    """Change a suite. isActive: true restores a deleted one."""
    return _shown(suites.update_suite(call.services, call.caller, id, changes, is_active).suite)


@tool(Effect.OVERWRITES, ById)
def delete_suite(call: Call, id: str) -> Answer:
    """Delete a suite. Its cases stay, and plans that have it still run it."""
    return _shown(suites.update_suite(call.services, call.caller, id, {}, active=False).suite)


@tool(Effect.ADDS, SuiteCases)
def add_cases_to_suite(call: Call, id: str, case_ids: list[str]) -> Answer:
    """Add up to 500 existing cases to the end of a suite: all of them, or none."""
    return answer(done=len(suites.add_cases(call.services, call.caller, id, case_ids).value))


@tool(Effect.OVERWRITES, SuiteCases)
def remove_cases_from_suite(call: Call, id: str, case_ids: list[str]) -> Answer:
    """Take up to 500 cases out of a suite. The cases themselves stay."""
    return _shown(suites.remove_cases(call.services, call.caller, id, case_ids))


def _shown(suite: Suite) -> Answer:
    return pick(suite_summary(suite), "id name description tags test_count is_active")
