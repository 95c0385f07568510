"""Sentences about imported conversations."""

from domain.audit.sentences.registry import Lookup, describe, describe_with_verb, quoted
from domain.common.wording import counted
from domain.conversations.imported import (
    ConversationImport,
    ConversationImported,
    ImportFinished,
    ImportStarted,
    RowsAdded,
)


def _log(id: str, lookup: Lookup) -> str:
    return f"the log {quoted(lookup(ConversationImport, id).title)}"


def _added(event: RowsAdded, lookup: Lookup) -> str:
    return f"had sent {counted(event.rows, 'row')} of {_log(event.originator_id, lookup)}, with {event.refused} refused"


def _imported(event: ConversationImported, lookup: Lookup) -> str:
    row = f"row {event.row} of {_log(event.import_id, lookup)}"
    return f"had {row} refused" if event.refused else f"imported the conversation in {row}"


describe_with_verb(ImportStarted, "began to import", _log)
describe(RowsAdded, _added)
describe_with_verb(ImportFinished, "finished importing", _log)
describe(ConversationImported, _imported)
