"""Finding the conversations of a grading, always in the same order and as they were when it was queued."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from application.cases.world_versions import with_world
from application.common.access import existing
from application.common.past import first_position
from application.ports.store import EventQuery, Query, Reader, Store
from domain.audit.moments import Period
from domain.common.aggregates import LATEST, Ref
from domain.conversations.imported import ConversationImport, ImportedConversation
from domain.gradings.grading import Grading
from domain.gradings.judging import Recorded
from domain.runs.attempt import Attempt
from domain.runs.run import RunCanceled, RunEnded, RunFinished
from domain.sandboxes.sandbox import Sandbox

_ROWS_AT_ONCE = 100


def runs_ended(log: Reader, project_id: str, start: datetime, end: datetime | None, until: int) -> Iterator[RunEnded]:
    """The runs that ended in the period, and no later than the position `until`."""
    first = first_position(log, Period(start, start))
    query = EventQuery(project_id=project_id, topics=[RunFinished.TOPIC, RunCanceled.TOPIC], first=first, last=until)
    for record in log.records(query):
        event = record.event
        if end and event.timestamp > end:
            return
        if isinstance(event, RunEnded) and event.timestamp >= start:
            yield event


class Selection:
    """It holds no transaction open from one batch to the next."""

    def __init__(self, store: Store, log_id: str, grading: Grading) -> None:
        self._store, self._log_id, self._grading = store, log_id, grading
        with store.read(log_id) as log:
            self._position = next(log.records(EventQuery(stream=grading.id, limit=1))).envelope.position

    def ids(self, skip: int) -> Iterator[str]:
        """The ids of the attempts or imported conversations, without the first `skip`."""
        if self._grading.import_id:
            yield from self._row_ids(self._grading.import_id, skip)
            return
        for run_id in self._run_ids():
            with self._store.read(self._log_id) as log:
                ids = [id for _, id in sorted((row.started_at, row.id) for row in log.attempts(run_id))]
            yield from ids[skip:]
            skip = max(0, skip - len(ids))

    def load(self, log: Reader, ids: Sequence[str]) -> list[Recorded]:
        if self._grading.import_id:
            source = existing(log.find(ConversationImport, self._grading.import_id))
            return [Recorded.of_row(row, source) for row in log.find_all(ImportedConversation, ids)]
        attempts = log.load_all(Attempt, [Ref(id, LATEST) for id in ids], until=self._position)
        refs = [Ref(id, LATEST) for attempt in attempts for id in attempt.sandbox_ids]
        sandboxes = {each.id: with_world(log, each) for each in log.load_all(Sandbox, refs, until=self._position)}
        return [Recorded.of_attempt(each, {id: sandboxes[id] for id in each.sandbox_ids}) for each in attempts]

    def _run_ids(self) -> Sequence[str]:
        grading = self._grading
        if grading.start is None:
            return grading.run_ids
        with self._store.read(self._log_id) as log:
            ended = runs_ended(log, grading.project_id, grading.start, grading.end, self._position)
            return [event.originator_id for event in ended]

    def _row_ids(self, import_id: str, skip: int) -> Iterator[str]:
        after: int | None = 0
        while after is not None:
            query = Query(parent_id=import_id, newest_first=False, limit=_ROWS_AT_ONCE, after=after)
            with self._store.read(self._log_id) as log:
                page = log.search(ImportedConversation, query)
            ids, after = [row.id for row in page.items if row.row > skip], page.cursor
            yield from ids
