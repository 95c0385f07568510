"""Listing and reading imported conversations."""

from dataclasses import dataclass

from application.common.access import Caller, existing, reading
from application.common.services import Services
from application.conversations.importing import ShownImport, shown
from application.ports.store import Page, Query
from domain.cases.reply_case import ReplyCase
from domain.conversations.imported import ConversationImport, ImportedConversation


@dataclass(frozen=True)
class ShownConversation:
    conversation: ImportedConversation
    source: ConversationImport
    saved_cases: list[ReplyCase]


def list_imports(services: Services, caller: Caller, query: Query) -> Page[ShownImport]:
    with reading(services, caller) as log:
        return caller.search(log, ConversationImport, query).map(lambda source: shown(log, source))


def list_conversations(
    services: Services,
    caller: Caller,
    id: str,
    status: str | None = None,
    search: str = "",
    after: int | None = None,
    limit: int = 50,
) -> Page[ImportedConversation]:
    """The rows of an import, in the log's order. `search` is looked for in their own ids."""
    statuses = [status] if status else None
    query = Query(parent_id=id, statuses=statuses, text=search, after=after, limit=limit, newest_first=False)
    with reading(services, caller) as log:
        caller.find(log, ConversationImport, id)
        return caller.search(log, ImportedConversation, query)


def read_conversation(services: Services, caller: Caller, id: str) -> ShownConversation:
    with reading(services, caller) as log:
        found = caller.find(log, ImportedConversation, id)
        saved = log.search(ReplyCase, Query(found.project_id, facets={"saved_from": [id]})).items
        return ShownConversation(found, existing(log.find(ConversationImport, found.import_id)), saved)
