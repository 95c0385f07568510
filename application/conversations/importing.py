"""Importing a log in batches. Rows are read and scanned before the organisation's log is locked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from application.common.access import Caller, Permission, changing, reading
from application.common.idempotency import Created, once, replayed
from application.common.services import Services
from application.ports.store import Query, Reader, Transaction
from domain.common.aggregates import new_id, ordered_id
from domain.common.errors import Conflict, Invalid
from domain.conversations.formats import read_conversation
from domain.conversations.imported import (
    MAX_ROW_BYTES,
    TOO_LARGE,
    ConversationImport,
    ConversationImported,
    ImportedConversation,
    ImportStarted,
)
from domain.conversations.logged import LoggedConversation, LogRow

SHOWN_REFUSALS = 20

_ReadRow = tuple[int | None, LoggedConversation | str]
"""A row's line, and its conversation or the reason why it is refused."""


@dataclass(frozen=True)
class ShownImport:
    source: ConversationImport
    refusals: Sequence[ImportedConversation]
    """The first few."""


def start_import(
    services: Services,
    caller: Caller,
    name: str,
    shows_calls: bool = False,
    rows: Sequence[LogRow] | None = None,
    idempotency_key: str | None = None,
) -> Created[ShownImport]:
    """With `rows`, they are the whole log. Without, the import stays open for batches."""
    caller.require(Permission.WRITE)
    read = [_read(row) for row in rows or ()]
    request = once(caller, idempotency_key, "conversation-import")
    with changing(services, caller) as tx:
        if earlier := replayed(tx, ConversationImport, request):
            return earlier.map(lambda source: shown(tx, source))
        source = ConversationImport.begin(
            new_id(), ImportStarted, project_id=caller.project(), name=name, shows_calls=shows_calls
        )
        tx.add(source, once=request)
        if rows is not None:
            _add(tx, source, read)
            source.finish()
            tx.add(source)
        return Created(shown(tx, source))


def add_rows(
    services: Services,
    caller: Caller,
    id: str,
    first_row: int,
    rows: Sequence[LogRow],
    idempotency_key: str | None = None,
) -> ShownImport:
    """`first_row` must be the next one, so that a batch can be neither lost nor taken twice."""
    caller.require(Permission.WRITE)
    read = [_read(row) for row in rows]
    request = once(caller, idempotency_key, "conversation-rows", id, first_row)
    with changing(services, caller) as tx:
        source = caller.find(tx, ConversationImport, id)  # Its stream grows with every batch.
        if not replayed(tx, ConversationImport, request):
            source.require_open()
            if first_row != source.rows + 1:
                raise Conflict(
                    f"The next row of this import is {source.rows + 1}, and the batch begins at {first_row}."
                )
            _add(tx, source, read)
            tx.add(source, once=request)
        return shown(tx, source)


def finish_import(services: Services, caller: Caller, id: str, rows: int) -> ShownImport:
    """`rows` is how many the sender has sent. Finishing again changes nothing."""
    with changing(services, caller) as tx:
        source = caller.find(tx, ConversationImport, id)
        if rows != source.rows:
            raise Conflict(f"The import has {source.rows} rows, and not {rows}. Send the rest first.")
        if not source.finished:
            source.finish()
            tx.add(source)
        return shown(tx, source)


def import_batches(
    services: Services, caller: Caller, name: str, shows_calls: bool, batches: Iterable[Sequence[LogRow]]
) -> ShownImport:
    id, sent = start_import(services, caller, name, shows_calls).value.source.id, 0
    for batch in batches:
        add_rows(services, caller, id, sent + 1, batch)
        sent += len(batch)
    return finish_import(services, caller, id, sent)


def read_import(services: Services, caller: Caller, id: str) -> ShownImport:
    with reading(services, caller) as log:
        return shown(log, caller.find(log, ConversationImport, id))


def shown(log: Reader, source: ConversationImport) -> ShownImport:
    refused = Query(
        source.project_id, statuses=["refused"], parent_id=source.id, limit=SHOWN_REFUSALS, newest_first=False
    )
    return ShownImport(source, log.search(ImportedConversation, refused).items if source.refused else ())


def _read(row: LogRow) -> _ReadRow:
    if row.problem or len(row.text.encode()) > MAX_ROW_BYTES:
        return row.line, row.problem or TOO_LARGE
    try:
        return row.line, read_conversation(row.text)
    except Invalid as invalid:
        return row.line, invalid.detail


def _add(tx: Transaction, source: ConversationImport, rows: Sequence[_ReadRow]) -> None:
    added = [
        ImportedConversation.begin(
            ordered_id(),
            ConversationImported,
            project_id=source.project_id,
            import_id=source.id,
            row=number,
            line=line,
            refused=isinstance(read, str),
            content=None if isinstance(read, str) else read,
            refusal=read if isinstance(read, str) else None,
        )
        for number, (line, read) in enumerate(rows, source.rows + 1)
    ]
    source.add_rows(added)
    tx.add(*added)
