"""/v1/conversation-imports, /v1/conversations, and saving a conversation as a case."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validate, validates_schema

from application.common.idempotency import Created
from application.conversations import browsing, importing
from application.ports.store import Query
from application.runs import saving
from domain.common.json_values import as_text
from domain.conversations.imported import MAX_BATCH_ROWS, MAX_ROWS
from domain.conversations.logged import LogRow
from interface.api.routes import Routes
from interface.views import conversations as views
from interface.views.base import PageOf, page_of
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import Flag, Id, Input, Items, Paged, name_field, note_field, whole_number

route = Routes("Imported conversations", "/v1")

_BATCH = validate.Length(1, MAX_BATCH_ROWS)


def whole_log_field(**options: Any) -> Items[Any]:
    return Items(
        fields.Raw(allow_none=True),
        data_key="conversations",
        validate=_BATCH,
        post_load=lambda rows: [LogRow(as_text(row)) for row in rows],
        metadata={"description": "A whole log: rows with OpenAI's or Anthropic's `messages`, or ShareGPT's."},
        **options,
    )


class StartImport(Input):
    project_id = Id()
    name = name_field(required=True)
    shows_calls = Flag(metadata={"description": "The log records tool calls, even if it has none."})
    rows = whole_log_field()


class Row(Input):
    line = whole_number(1, 2**31 - 1)
    conversation = fields.Raw(metadata={"description": "The row, or its JSON as text."})
    problem = note_field(500, 1, allow_none=False, metadata={"description": "Why the sender could not read the row."})

    @validates_schema
    def _require_one(self, given: dict[str, Any], **_: Any) -> None:
        if ("conversation" in given) == ("problem" in given):
            raise ValidationError("Give either `conversation` or `problem`.")

    @post_load
    def _as_row(self, given: dict[str, Any], **_: Any) -> LogRow:
        return LogRow(as_text(given.pop("conversation", "")), **given)


class AddRows(Input):
    first_row = whole_number(1, MAX_ROWS + 1, required=True)
    rows = Items(fields.Nested(Row), required=True, validate=_BATCH)


class FinishImport(Input):
    rows = whole_number(0, MAX_ROWS, required=True)


class RowFilters(Input):
    status = fields.String(validate=validate.OneOf(["imported", "refused"]))
    search = fields.String(validate=validate.Length(max=200), metadata={"description": "A part of the row's own id."})


class ListRows(Paged, RowFilters):
    pass


class SaveAsCase(Input):
    title = name_field()


@route("POST", "/conversation-imports", body=StartImport, status=201, refusals=(409,))
def create_conversation_import(**asked: Any) -> Created[views.ConversationImportView]:
    """Import a small log whole, or open an import for batches"""
    started = importing.start_import(services(), caller(), **asked, idempotency_key=idempotency_key())
    return started.map(views.conversation_import)


@route("POST", "/conversation-imports/<id>/rows", body=AddRows, refusals=(409,))
def add_conversation_rows(id: str, **batch: Any) -> views.ConversationImportView:
    """Add the next batch of rows"""
    return views.conversation_import(
        importing.add_rows(services(), caller(), id, **batch, idempotency_key=idempotency_key())
    )


@route("POST", "/conversation-imports/<id>/finish", body=FinishImport, refusals=(409,))
def finish_conversation_import(id: str, rows: int) -> views.ConversationImportView:
    """Say that every row has been sent"""
    return views.conversation_import(importing.finish_import(services(), caller(), id, rows))


@route("GET", "/conversation-imports", query=Paged)
def list_conversation_imports(**paging: Any) -> PageOf[views.ConversationImportView]:
    """List imports, newest first"""
    return page_of(browsing.list_imports(services(), caller(), Query(**paging)).map(views.conversation_import))


@route("GET", "/conversation-imports/<id>")
def get_conversation_import(id: str) -> views.ConversationImportView:
    """Read an import"""
    return views.conversation_import(importing.read_import(services(), caller(), id))


@route("GET", "/conversation-imports/<id>/conversations", query=ListRows)
def list_conversations(id: str, **filters: Any) -> PageOf[views.ConversationSummary]:
    """List an import's conversations and refused rows, in the log's order"""
    return page_of(browsing.list_conversations(services(), caller(), id, **filters).map(views.conversation_summary))


@route("GET", "/conversations/<id>")
def get_conversation(id: str) -> views.ConversationDetail:
    """Read an imported conversation"""
    return views.conversation_detail(browsing.read_conversation(services(), caller(), id))


@route("POST", "/conversations/<id>/case", body=SaveAsCase, status=201, refusals=(409,))
def save_conversation_as_case(id: str, title: str | None = None) -> Created[views.SavedCase]:
    """Save the customer's turns of an imported conversation as a test case"""
    return saving.save_as_case(services(), caller(), id, title, idempotency_key()).map(views.saved_case)


@route("POST", "/test-runs/<id>/attempts/<attempt_id>/case", body=SaveAsCase, status=201, refusals=(409,))
def save_attempt_as_case(id: str, attempt_id: str, title: str | None = None) -> Created[views.SavedCase]:
    """Save the customer's turns of an attempt as a test case"""
    return saving.save_as_case(services(), caller(), attempt_id, title, idempotency_key(), id).map(views.saved_case)
