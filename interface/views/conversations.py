"""Imported conversations, as `/v1` shows them."""

from typing import Any, Literal

from application.conversations.browsing import ShownConversation
from application.conversations.importing import ShownImport
from domain.cases.reply_case import ReplyCase
from domain.conversations.imported import ImportedConversation
from domain.conversations.logged import Role
from interface.views.base import Id, Time, View, fields_of


class RefusedRow(View):
    row: int
    line: int | None
    reason: str | None


class ConversationImportView(View):
    conversation_import_id: Id
    project_id: Id
    name: str | None
    finished: bool
    erased: bool
    rows: int
    imported: int
    refused: int
    refusals: list[RefusedRow]
    shows_calls: bool
    pii_types: list[str]
    created_at: Time


class ConversationSummary(View):
    conversation_id: Id
    conversation_import_id: Id
    id: str
    source: Literal["imported"]
    row: int
    line: int | None
    refused: bool
    refusal: str | None
    erased: bool
    turn_count: int
    call_count: int
    pii_types: list[str]
    created_at: Time


class ConversationStep(View):
    role: Role
    turn: int | None
    text: str | None = None
    call: int | None = None
    tool: str | None = None
    arguments: Any = None
    answered: bool | None = None
    result: Any = None
    failed: bool | None = None


class ConversationDetail(ConversationSummary):
    steps: list[ConversationStep]
    metadata: dict[str, Any]
    gap: str | None
    calls_gap: str | None
    saved_case_ids: list[Id]


class SavedCase(View):
    test_case_id: Id
    saved_from: Id
    title: str | None
    turn_count: int
    pii_types: list[str]


def conversation_import(found: ShownImport) -> ConversationImportView:
    source = found.source
    refusals = [RefusedRow(each.row, each.line, each.refusal) for each in found.refusals]
    imported = source.rows - source.refused
    return ConversationImportView.of(source, conversation_import_id=source.id, imported=imported, refusals=refusals)


def conversation_summary(conversation: ImportedConversation) -> ConversationSummary:
    content = conversation.content
    turns = content.turns() if content else []
    return ConversationSummary.of(
        conversation,
        conversation_id=conversation.id,
        conversation_import_id=conversation.import_id,
        id=conversation.own_id,
        source="imported",
        turn_count=len(turns),
        call_count=sum(len(turn.calls) for turn in turns),
        pii_types=list(content.pii_types) if content else [],
    )


def conversation_detail(found: ShownConversation) -> ConversationDetail:
    content, transcript = found.conversation.content, found.conversation.transcript(found.source)
    steps, turn, calls = [], 0, 0
    for entry in content.entries if content else ():
        if entry.role is Role.SYSTEM:
            steps.append(ConversationStep(entry.role, None, entry.text))
            continue
        turn += entry.role is Role.CUSTOMER or not turn
        if entry.call:
            calls += 1
            steps.append(ConversationStep.of(entry.call, role=entry.role, turn=turn, text=None, call=calls))
        else:
            steps.append(ConversationStep(entry.role, turn, entry.text))
    return ConversationDetail(
        **fields_of(conversation_summary(found.conversation)),
        steps=steps,
        metadata=dict(content.metadata) if content else {},
        gap=transcript.gap,
        calls_gap=next(iter(transcript.history.gaps.values()), None),
        saved_case_ids=[case.id for case in found.saved_cases],
    )


def saved_case(case: ReplyCase) -> SavedCase:
    content = case.content
    pii_types = list(content.pii_types) if content else []
    return SavedCase.of(case, test_case_id=case.id, title=content.title if content else None, pii_types=pii_types)
