"""An import of a production log, and the conversations in it. Testigo did not see any of them happen."""

from domain.cases.transcript import CallOrigin, Transcript, TranscriptTurn
from domain.common.aggregates import Listing, Resource
from domain.common.errors import Conflict, Invalid
from domain.common.events import ERASED, Creation, Event, private, shared_fields
from domain.conversations.logged import LoggedCall, LoggedConversation, Role
from domain.sandboxes.call_history import CallHistory, PlacedCall

MAX_ROWS = 100_000
MAX_ROW_BYTES = 4 << 20
MAX_BATCH_ROWS = 200
TOO_LARGE = f"It is over the limit of {MAX_ROW_BYTES >> 20} MB for one row."

_NO_CALLS_SHOWN = "no row of the imported log shows a tool call (if the agent made none, import it with shows_calls)"
_CUT_OFF = "the log ends on a call that has no result"


class ImportStarted(Creation):
    TOPIC = "conversation_import.started"
    project_id: str
    shows_calls: bool
    name: str | None = private(default=None)


class RowsAdded(Event):
    """Its fields are the totals so far."""

    TOPIC = "conversation_import.rows_added"
    rows: int
    refused: int
    shows_calls: bool
    pii_types: tuple[str, ...] = private(default=())


class ImportFinished(Event):
    TOPIC = "conversation_import.finished"

    def apply(self, source: "ConversationImport") -> None:
        source.finished = True


class ConversationImport(Resource):
    TOPIC = "conversation_import"
    NOUN = "conversation import"
    project_id: str
    name: str | None
    """None once it is erased."""
    shows_calls: bool
    """Whether the log records tool calls. If it does, a conversation without any had none. If not, nobody knows."""
    rows: int = 0
    """With those that were refused."""
    refused: int = 0
    pii_types: tuple[str, ...] = ()
    finished: bool = False

    @property
    def erased(self) -> bool:
        return self.name is None

    @property
    def title(self) -> str:
        return self.name or ERASED

    def add_rows(self, added: list["ImportedConversation"]) -> None:
        self.require_open()
        if self.rows + len(added) > MAX_ROWS:
            raise Invalid("rows", f"An import can have at most {MAX_ROWS:,} rows. Split the log.")
        contents = [each.content for each in added if each.content]
        self.emit(
            RowsAdded,
            rows=self.rows + len(added),
            refused=self.refused + len(added) - len(contents),
            shows_calls=self.shows_calls or any(each.shows_calls for each in contents),
            pii_types=tuple(sorted({*self.pii_types, *(kind for each in contents for kind in each.pii_types)})),
        )

    def finish(self) -> None:
        self.require_open()
        if not self.rows:
            raise Invalid("rows", "The log has no conversations.")
        self.emit(ImportFinished)

    def require_open(self) -> None:
        if self.erased or self.finished:
            raise Conflict(f"This import has been {'erased' if self.erased else 'finished'}. Start another.")

    def listing(self) -> Listing:
        return Listing(active=not self.erased, status="finished" if self.finished else "unfinished")


@shared_fields
class _RowFields:
    project_id: str
    import_id: str
    row: int
    """Its place in the import, from 1."""
    line: int | None
    """The line of the file on which it begins."""
    refused: bool
    content: LoggedConversation | None = private(default=None)
    refusal: str | None = private(default=None)


class ConversationImported(_RowFields, Creation):
    TOPIC = "conversation.imported"


class ImportedConversation(_RowFields, Resource):
    """One row of a log. A row that was refused is kept too, without content, so that no grading can overlook it."""

    TOPIC = "conversation"
    NOUN = "conversation"

    @property
    def erased(self) -> bool:
        return self.content is None and self.refusal is None

    @property
    def place(self) -> str:
        if self.line == self.row:
            return f"line {self.line}"
        return f"row {self.row}" + (f" (line {self.line})" if self.line else "")

    @property
    def own_id(self) -> str:
        """The id that the log gave it, or else its row. Two conversations of a log may have the same one."""
        return (self.content and self.content.own_id) or f"row-{self.row}"

    def transcript(self, source: ConversationImport) -> Transcript:
        """`source` is the import that it belongs to."""
        if self.refused:
            cause = f": {self.refusal.rstrip('.')}" if self.refusal else ""
            return Transcript.missing(CallOrigin.IMPORT, f"{self.place} could not be read{cause}")
        if self.content is None:
            return Transcript.missing(CallOrigin.IMPORT)
        turns = self.content.turns()
        last = next(entry for entry in reversed(self.content.entries) if entry.role is not Role.SYSTEM)
        gap = self.content.gap or (_CUT_OFF if last.call and not last.call.answered else None)
        gaps = {len(turns): gap} if gap else {}
        if why := self.content.gap or (None if source.shows_calls else _NO_CALLS_SHOWN):
            gaps = dict.fromkeys(range(1, len(turns) + 1), why)
        calls = [_placed(call, number) for number, turn in enumerate(turns, 1) for call in turn.calls]
        unanswered = {number for number, turn in enumerate(turns, 1) if not turn.entries}
        return Transcript(
            [TranscriptTurn(turn.message, turn.reply or "") for turn in turns],
            CallHistory([turn.message for turn in turns], calls, gaps, unanswered),
            CallOrigin.IMPORT,
            gap if source.finished else "its import was never finished",
            instructions="\n\n".join(entry.text for entry in self.content.entries if entry.role is Role.SYSTEM),
        )

    def listing(self) -> Listing:
        content = self.content
        return Listing(
            active=not self.erased,
            status="refused" if self.refused else "imported",
            parent_id=self.import_id,
            facets=(("pii", str(bool(content.pii_types))),) if content else (),
            text=(content.own_id or "") if content else "",
        )


def _placed(call: LoggedCall, turn: int) -> PlacedCall:
    return PlacedCall(
        tool=call.tool,
        turn=turn,
        arguments=call.arguments if isinstance(call.arguments, dict) else None,
        failure="it ended in an error" if call.failed else None,
        result=call.result,
    )
