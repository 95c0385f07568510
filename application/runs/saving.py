"""Saving an attempt or an imported conversation as a test case."""

from application.common.access import Caller, changing, existing
from application.common.idempotency import Created, once, replayed
from application.common.services import Services
from application.ports.store import Reader
from domain.cases.reply_case import CaseCreated, ReplyCase, Source
from domain.cases.transcript import TranscriptTurn
from domain.common.aggregates import new_id
from domain.common.errors import Conflict, NotFound
from domain.conversations.imported import ConversationImport, ImportedConversation
from domain.conversations.saving import case_from
from domain.runs.attempt import Attempt
from domain.runs.run import Run


def save_as_case(
    services: Services,
    caller: Caller,
    id: str,
    title: str | None = None,
    idempotency_key: str | None = None,
    run_id: str | None = None,
) -> Created[ReplyCase]:
    """`id` is an attempt's if `run_id` is given. It is read under the lock, so that no erasure can miss the copy."""
    request = once(caller, idempotency_key, "saved-case", id)
    with changing(services, caller) as tx:
        if earlier := replayed(tx, ReplyCase, request):
            return earlier
        turns = _of_attempt(tx, caller, run_id, id) if run_id else _of_conversation(tx, caller, id)
        kind, content = case_from(turns, title, is_log=run_id is None)
        case = ReplyCase.begin(
            new_id(),
            CaseCreated,
            project_id=caller.project(),
            type=kind,
            source=Source.MANUAL if run_id else Source.IMPORTED,
            saved_from=id,
            content=content,
        )
        tx.add(case, once=request)
        return Created(case)


def _of_conversation(log: Reader, caller: Caller, id: str) -> list[TranscriptTurn]:
    conversation = caller.find(log, ImportedConversation, id)
    if conversation.content is None:
        raise Conflict(f"This row was {'erased' if conversation.erased else 'refused'}, so there is nothing to save.")
    return list(conversation.transcript(existing(log.find(ConversationImport, conversation.import_id))).turns)


def _of_attempt(log: Reader, caller: Caller, run_id: str, id: str) -> list[TranscriptTurn]:
    run, attempt = caller.find(log, Run, run_id), log.load(Attempt, id)
    if attempt is None or attempt.run_id != run.id:
        raise NotFound(f"The run has no attempt with the id {id[:100]} that has started.")
    if attempt.judged is None:
        raise Conflict("This attempt has not ended yet.")
    turns = attempt.tries[-1].turns if attempt.tries else ()
    if any(turn.erased for turn in turns):
        raise Conflict("This attempt was erased, so there is nothing to save.")
    return [TranscriptTurn(turn.message, turn.reply) for turn in turns]
