"""/api/v1/public/test-cases and /industries"""

from typing import Any

from flask import Response
from marshmallow import fields, validate

from application.cases import reply_cases
from application.cases.reply_cases import NewCase
from application.common.access import Caller
from application.common.idempotency import Created
from domain.cases.checks import turn_check_types
from domain.cases.design import MAX_TEXT, MAX_TURNS
from domain.cases.imports import MAX_ITEMS
from domain.cases.industries import INDUSTRIES
from domain.cases.metadata import checked_metadata
from domain.cases.reply_case import CaseType, Difficulty, Source
from domain.checks.conversation import TURN_HELP
from domain.checks.registry import check_types, help_for
from domain.common.errors import Invalid
from domain.sandboxes.simulated_user import USER_HELP
from infrastructure.files.case_files.mappings import FieldMapping, Row, listed, parse_mapping
from interface.api.routes import Routes, json_response
from interface.views.base import Id as IdText
from interface.views.base import PublicPageOf, PublicView, cursor_text
from interface.views.cases import (
    ImportResult,
    TestCaseDetail,
    TestCaseSummary,
    case_detail,
    case_summary,
    import_result,
)
from interface.web.context import caller, idempotency_key, services
from interface.web.filters import EvenDeleted, ListFilters, query_of
from interface.web.inputs import Flag, Id, Items, Patch, PublicInput, Tags, load, name_field, note_field, one_of
from interface.web.problems import PUBLIC_API

route = Routes("Test cases", PUBLIC_API)

_ABOUT_METADATA = "Any fields of your own. Each is also a variable for the request to the agent."
ABOUT_MAPPING = (
    'With it, the items are rows of a data set, and it says which field is which: {"input": "question", '
    '"expectedOutput": "answers[0].text"}. A key is input, expectedOutput, a label such as title, or a type of check. '
    "The other fields are kept as metadata."
)


def _text(**options: Any) -> fields.String:
    return fields.String(validate=validate.Length(1, MAX_TEXT), **options)


class NewDesignTurn(PublicInput):
    input = _text(required=True)
    expected_output = note_field(MAX_TEXT)
    checks = Items(fields.Dict(), metadata={"description": help_for(turn_check_types())})


class NewDesign(PublicInput):
    turns = Items(fields.Nested(NewDesignTurn), load_default=list, validate=validate.Length(max=MAX_TURNS))
    user = fields.Dict(allow_none=True, metadata={"description": USER_HELP})
    probe = fields.Dict(allow_none=True, metadata={"description": help_for(check_types("state"))})
    checks = Items(fields.Dict(), metadata={"description": TURN_HELP})


class NewMessage(PublicInput):
    role = fields.String(required=True, validate=validate.OneOf(["user", "assistant"]))
    content = _text(required=True)


class CaseFields(PublicInput):
    title = name_field(allow_none=True)
    description = note_field()
    language = note_field(35)
    category = note_field(200)
    tags = Tags()
    difficulty = one_of(Difficulty, allow_none=True)
    industry_id = Id(allow_none=True)
    metadata = fields.Dict(validate=checked_metadata, metadata={"description": _ABOUT_METADATA})
    design = fields.Nested(NewDesign, allow_none=True)
    input = _text(allow_none=True)
    expected_output = note_field(MAX_TEXT)
    turns = Items(fields.Nested(NewMessage), allow_none=True, validate=validate.Length(max=2 * MAX_TURNS))


class CreateCase(CaseFields):
    project_id = Id()
    type = one_of(CaseType, required=True)


class UpdateCase(CaseFields, Patch):
    is_active = Flag()


class ImportCases(PublicInput):
    project_id = Id()
    items = Items(
        fields.Raw(allow_none=True, metadata={"description": "As the body of POST /test-cases."}),
        required=True,
        validate=validate.Length(1, MAX_ITEMS),
    )
    mapping = fields.Dict(metadata={"description": ABOUT_MAPPING})


class CaseFilters(ListFilters):
    suite_id = Id()
    type = one_of(CaseType)
    difficulty = one_of(Difficulty)
    lifecycle_status = fields.String(validate=validate.OneOf(["active", "archived"]))
    review = fields.String(data_key="reviewStatus", validate=validate.OneOf(["approved", "pending", "rejected"]))
    source = one_of(Source)
    industry = Id(data_key="industryId")
    pii = fields.Boolean(data_key="piiDetected")


class IndustrySummary(PublicView):
    id: IdText
    slug: str
    name: str


@route("GET", "/test-cases", query=CaseFilters, refusals=(404,))
def list_test_cases(
    suite_id: str | None = None, lifecycle_status: str | None = None, **filters: Any
) -> PublicPageOf[TestCaseSummary]:
    """List test cases, newest first"""
    active = lifecycle_status == "active"
    if lifecycle_status and filters.setdefault("is_active", active) != active:
        return PublicPageOf([], None)
    page = reply_cases.list_cases(services(), caller(), query_of(**filters), suite_id)
    return PublicPageOf([case_summary(case) for case in page.items], cursor_text(page.cursor))


@route("POST", "/test-cases", body=CreateCase, status=201, refusals=(404, 409))
def create_test_case(type: CaseType, **given: Any) -> Created[TestCaseDetail]:
    """Add a test case

    Give `design`, or the legacy `input` and `expectedOutput` (simple) or `turns` (conversational). `design` wins.
    """
    return reply_cases.create_case(services(), caller(), NewCase(type, given), idempotency_key()).map(case_detail)


@route(
    "POST", "/test-cases/import", body=ImportCases, refusals=(409,), files={"application/json": ImportResult}, also=207
)
def import_test_cases(items: list[object], mapping: dict[str, Any] | None = None) -> Response:
    """Add up to 500 test cases

    A bad row goes to `errors`, and the answer is then 207. An Idempotency-Key replays the answer for 24 hours.
    """
    rows = import_rows(caller(), CreateCase(), items, mapping)
    done = reply_cases.import_cases(services(), caller(), rows, idempotency_key())
    return json_response(import_result(done.value, done.replayed), 207 if done.value.errors else 200)


@route("GET", "/test-cases/<id>", query=EvenDeleted)
def get_test_case(id: str, is_active: bool = True) -> TestCaseDetail:
    """Read a test case, deleted or not"""
    return case_detail(reply_cases.read_case(services(), caller(), id))


@route("PATCH", "/test-cases/<id>", body=UpdateCase, refusals=(409,))
def update_test_case(id: str, is_active: bool | None = None, **given: Any) -> TestCaseDetail:
    """Change a test case"""
    return case_detail(reply_cases.update_case(services(), caller(), id, given, is_active))


@route("DELETE", "/test-cases/<id>")
def delete_test_case(id: str) -> None:
    """Archive a test case. Suites and executions that have it keep it, and it no longer runs"""
    reply_cases.delete_case(services(), caller(), id)


@route("GET", "/industries")
def list_industries() -> list[IndustrySummary]:
    """List the industries that a case can be filed under"""
    return [IndustrySummary(**vars(industry)) for industry in INDUSTRIES.values()]


def import_rows(
    by: Caller, schema: CreateCase, items: list[object], mapping: dict[str, Any] | None
) -> list[NewCase | Invalid]:
    """A bad row is returned as its error, so that it does not stop the others."""
    if mapping is None:
        return [_row(by, schema, item) for item in items]
    parsed = parse_mapping(mapping, "mapping")
    if parsed.rows or not parsed.header:
        raise Invalid("mapping", "`rows` and `header` are for files. Here, `items` holds the rows.")
    return [_mapped_row(parsed, item) for item in items]


def _mapped_row(mapping: FieldMapping, item: object) -> NewCase | Invalid:
    if not isinstance(item, dict):
        return Invalid("", "A row must be an object, with fields and values.")
    try:
        return NewCase(CaseType.SIMPLE, mapping.case_of(Row(item, item))[0])
    except Invalid as refusal:
        return refusal


def _row(by: Caller, schema: CreateCase, item: object) -> NewCase | Invalid:
    if isinstance(item, dict) and item and not item.keys() & {"type", "design", "input", "turns"}:
        advice = 'If it is a row of a data set, say which is which, as in "mapping": {"input": "FIELD"}.'
        return Invalid("", f"A case needs a `type` and a `design`. This has the fields {listed(list(item))}. {advice}")
    try:
        given = load(schema, item)
        by.project(given.pop("project_id", None), "projectId")
    except Invalid as refusal:
        return refusal
    return NewCase(given.pop("type"), given)
