"""Test cases, many at a time."""

from typing import Any

from marshmallow import fields, validate

from application.cases import reply_cases, suites
from domain.cases.imports import MAX_ITEMS
from domain.cases.reply_case import CaseType
from domain.common.errors import Invalid
from interface.api.public.cases import ABOUT_MAPPING, CreateCase, UpdateCase, import_rows
from interface.api.public.suites import CreateSuite
from interface.mcp.answers import Answer, answer, few, page, pick
from interface.mcp.tool import ById, Call, Effect, Idempotent, Paged, Tools, about, ids_field, item_errors, json_schema
from interface.views.cases import case_detail, case_summary
from interface.web.filters import ListFilters, query_of
from interface.web.inputs import Id, Items, PublicInput, load, one_of

tool = Tools()


class ChangedCase(UpdateCase, ById):
    pass


_NEW, _CHANGED = CreateCase(exclude=["project_id"]), ChangedCase()


def _items(schema: PublicInput) -> fields.List[Any]:
    """The tool lists the items' schema, but they are validated one by one, so that a bad one does not stop the rest."""
    item = fields.Raw(allow_none=True, metadata=json_schema(schema))
    return Items(item, required=True, validate=validate.Length(1, MAX_ITEMS))


class CreateCases(Idempotent):
    items = _items(_NEW)
    mapping = fields.Dict(**about(ABOUT_MAPPING))
    suite_id = Id(**about("An existing suite to add them to."))
    new_suite = fields.Nested(CreateSuite(exclude=["project_id"]), **about("Or a suite to make for them."))


class UpdateCases(PublicInput):
    items = _items(_CHANGED)


class CaseIds(PublicInput):
    ids = ids_field(required=True)


class CaseFilters(Paged, ListFilters):
    suite_id = Id()
    type = one_of(CaseType)


@tool(Effect.READS, CaseFilters)
def list_cases(call: Call, suite_id: str | None = None, **filters: Any) -> Answer:
    """List test cases, newest first. With suiteId, those of one suite."""
    found = reply_cases.list_cases(call.services, call.caller, query_of(**filters), suite_id)
    return page([pick(case_summary(case), "id type title tags") for case in found.items], found.cursor)


@tool(Effect.READS, ById)
def get_case(call: Call, id: str) -> Answer:
    """Read a test case with its turns and checks. Do not write back a text that ends in "more characters]"."""
    shown = "id type title description language category tags difficulty design metadata pii_types is_active version"
    return pick(case_detail(reply_cases.read_case(call.services, call.caller, id)), shown)


@tool(Effect.ADDS, CreateCases)
def create_cases(
    call: Call,
    items: list[object],
    mapping: dict[str, Any] | None = None,
    suite_id: str | None = None,
    new_suite: dict[str, Any] | None = None,
    idempotency_key: str | None = None,
) -> Answer:
    """Add up to 500 test cases in one call, and put them in a new or an existing suite.

    An item is like {"type": "simple", "title": "Hours", "design": {"turns": [{"input": "When do you open?",
    "checks": [{"type": "contains", "value": "nine"}]}]}}. Several turns need the type "conversational". A turn may
    have an expectedOutput, which evaluators score. Give a check's text as a string, even "10.50". Text checks ignore
    Unicode forms and typographic variants unless they have "exact": true. A design's own "checks" are on the whole
    conversation, each with a "turn": a number, "last", "any" or "all". The checks called, not-called, order and
    confirmed read the calls that the agent reports. The AI provider judges rubric (its value is a sentence that must
    be true) and truthful (the replies agree with the calls). Bad items are reported by index, from 0, and the rest
    are added.
    In place of "turns", "user" simulates a customer: {"opening", "replies": [{"when": a regex, "say"}]} or {"goal"}.
    """
    if suite_id and new_suite:
        raise Invalid("newSuite", "Give suiteId or newSuite, not both.")
    rows, into = import_rows(call.caller, _NEW, items, mapping), suite_id or new_suite
    if into:
        filled = suites.import_into_suite(call.services, call.caller, rows, into, idempotency_key)
        (done, suite), replayed = filled.value, filled.replayed
    else:
        imported = reply_cases.import_cases(call.services, call.caller, rows, idempotency_key)
        done, suite, replayed = imported.value, None, imported.replayed
    return (
        answer(created=len(done.created_ids), suite_id=suite and suite.id, idempotent=replayed or None)
        | few("created_ids", done.created_ids)
        | item_errors([vars(error) for error in done.errors])
    )


@tool(Effect.OVERWRITES, UpdateCases)
def update_cases(call: Call, items: list[object]) -> Answer:
    """Change up to 500 test cases. Each item has an id and the fields to replace. isActive: true restores a case."""

    def update(item: object) -> None:
        given = load(_CHANGED, item)
        id, active = given.pop("id"), given.pop("is_active", None)
        if not given and active is None:
            raise Invalid("", "Give at least one field to change.")
        reply_cases.update_case(call.services, call.caller, id, given, active)

    return call.each(items, update)


@tool(Effect.OVERWRITES, CaseIds)
def delete_cases(call: Call, ids: list[str]) -> Answer:
    """Archive up to 500 test cases. They no longer run, and past runs keep them."""
    return call.each(ids, lambda id: reply_cases.delete_case(call.services, call.caller, id))
