"""Checks that each grade and each grading follows from the log. No model is asked, and no code is run."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache, partial

from application.audit.verification.counting import Mismatch, deriving
from application.audit.verification.deriving import CannotDerive, MissingEvent, rebuilt
from application.audit.verification.sources import Scratch, StreamLocation
from application.audit.verification.verdicts import VerdictVerifier
from application.ports.findings import Area, Findings, SkipReason
from domain.cases.policy import Policy
from domain.common.events import Event
from domain.common.verdicts import Verdict
from domain.common.wording import counted
from domain.conversations.imported import ConversationImport, ConversationImported, ImportedConversation
from domain.gradings.grade import GradeGiven, UnmetCheck, grade_id
from domain.gradings.grading import Counts, Grading, GradingEnded, GradingFinished, GradingQueued
from domain.gradings.judging import Recorded, outcome_of
from domain.log.records import Record
from domain.runs.attempt import Attempt
from domain.runs.run import RunEnded
from domain.sandboxes.sandbox import Sandbox

_FIRST_CHECKER = 2
"""No earlier version of the checker gave grades."""
_ENDINGS, _IMPORTS = "endings", "imports"
"""Groups of the scratch space: the last events of each project's runs, and imports with their rows."""


@dataclass
class _OpenGrading:
    queued: GradingQueued
    run_ids: Collection[str]
    planned: int
    refused_rows: int
    """This and `planned` are what the log gives, whatever the grading says."""
    source: ConversationImport | None = None
    counts: Counts = field(default_factory=Counts)


class GradingVerifier:
    """It sees each event after the verifier of runs has, and reads attempts from what that one has kept."""

    def __init__(self, scratch: Scratch, findings: Findings, runs: VerdictVerifier) -> None:
        self._scratch, self._findings, self._runs = scratch, findings, runs
        self._open: dict[str, _OpenGrading] = {}
        self._rows: Counter[tuple[str, bool]] = Counter()
        """By import, and by whether they were refused."""
        self._policy = lru_cache(maxsize=64)(partial(runs.load, Policy))

    def see(self, record: Record) -> None:
        event, findings = record.event, self._findings
        if isinstance(event, RunEnded):
            self._scratch.keep_at(StreamLocation(_ENDINGS, record.envelope.project or ""), record)
        elif event.originator_topic in (ConversationImport.TOPIC, ImportedConversation.TOPIC):
            self._scratch.keep_at(StreamLocation(_IMPORTS, event.originator_id), record)
            if isinstance(event, ConversationImported):
                self._rows[event.import_id, event.refused] += 1
        elif isinstance(event, GradingQueued):
            self._open[event.originator_id] = self._selection(event)
        elif isinstance(event, GradeGiven):
            name = f"The grade of {event.graded_id} in grading {event.grading_id}"
            checker = max(event.checker, _FIRST_CHECKER)
            with deriving(findings, findings.grades, name, event, event.model_judged, checker):
                self._check_grade(event, self._count(event, record.envelope.subject))
        elif isinstance(event, GradingEnded):
            with deriving(
                findings, findings.gradings, f"Grading {event.originator_id}", event, event.counts.model_judged > 0
            ):
                self._check_grading(event)

    def _selection(self, queued: GradingQueued) -> _OpenGrading:
        if id := queued.import_id:
            read, refused = self._rows[id, False], self._rows[id, True]
            return _OpenGrading(queued, (), read + refused, refused)

        def is_chosen(run: Event) -> bool:
            if queued.start is None:
                return run.originator_id in queued.run_ids
            return queued.start <= run.timestamp <= (queued.end or run.timestamp)

        ended = (record.event for record in self._scratch.records_at(StreamLocation(_ENDINGS, queued.project_id)))
        chosen = [run for run in ended if isinstance(run, RunEnded) and is_chosen(run)]
        return _OpenGrading(
            queued, {run.originator_id for run in chosen}, sum(r.totals.attempts_done for r in chosen), 0
        )

    def _count(self, grade: GradeGiven, subject: str) -> _OpenGrading:
        """Checks what holds of any grade, even one that was erased or that another checker gave."""
        grading = self._open.get(grade.grading_id)
        if grading is None:
            raise MissingEvent
        grading.counts = grading.counts.plus(grade.verdict, grade.model_judged)
        is_own = (grade.originator_id, grade.originator_version) == (grade_id(grade.grading_id, grade.graded_id), 1)
        if not is_own or subject != (grade.run_id or grade.graded_id):
            self._fault(grade, "is not filed under the conversation that it graded")
        elif self._is_complete and not self._is_planned(grade, grading):
            self._fault(grade, "is of a conversation that the grading had not chosen")
        elif self._is_complete and grade.so_far != grading.counts:
            self._fault(grade, "has counts that the grades so far do not give")
        return grading

    def _is_planned(self, grade: GradeGiven, grading: _OpenGrading) -> bool:
        if not grading.queued.import_id:
            return grade.run_id in grading.run_ids and bool(self._runs.events_of(grade.run_id or "", grade.graded_id))
        row = next(iter(self._imported(grade.graded_id)), None)
        is_of_import = isinstance(row, ConversationImported) and row.import_id == grading.queued.import_id
        return row is not None and is_of_import and row.position < grading.queued.position

    def _check_grade(self, grade: GradeGiven, grading: _OpenGrading) -> None:
        if grade.erased:
            raise CannotDerive(SkipReason.ERASED)
        definition = self._policy(grading.queued.policy).definition
        assert definition
        recorded = self._row(grade, grading) if grading.queued.import_id else self._attempt(grade, grading)
        outcome = outcome_of(definition.checks, recorded.transcript, grade.assessments)
        if outcome.verdict is not grade.verdict:
            raise Mismatch(f"is recorded as {grade.verdict}, but its evidence gives {outcome.verdict}")
        if names := sorted({name for name, *_ in _places(outcome.unmet) ^ _places(grade.unmet or ())}):
            raise Mismatch(f"has checks that its evidence does not give: {', '.join(names)}")
        derived = {**recorded.identity, "model_judged": outcome.model_judged}
        if names := [name for name, value in derived.items() if getattr(grade, name) != value]:
            raise Mismatch(f"has fields that its evidence does not give: {', '.join(names)}")

    def _check_grading(self, ended: GradingEnded) -> None:
        grading = self._open.pop(ended.originator_id, None)
        if grading is None:
            raise MissingEvent
        queued, counts = grading.queued, grading.counts
        is_planned = (queued.planned, queued.refused_rows) == (grading.planned, grading.refused_rows)
        if not self._findings.intact or not (self._is_complete or (is_planned and counts.total == ended.counts.total)):
            raise MissingEvent
        if not is_planned:
            raise Mismatch(f"does not account for the {counted(grading.planned, 'conversation')} that it chose")
        if counts != ended.counts:
            raise Mismatch("has counts that its grades do not give")
        if isinstance(ended, GradingFinished) and counts.total != grading.planned:
            raise Mismatch(f"finished with grades for {counts.total:,} of {counted(grading.planned, 'conversation')}")
        if (verdict := rebuilt(Grading, [queued]).conclusion(counts)) is not ended.verdict:
            raise Mismatch(f"is recorded as {ended.verdict}, but its grades give {verdict}")

    def _row(self, grade: GradeGiven, grading: _OpenGrading) -> Recorded:
        if grading.source is None:
            events = self._imported(grading.queued.import_id or "")
            grading.source = rebuilt(ConversationImport, [e for e in events if e.position < grading.queued.position])
        if not grading.source.finished:
            raise MissingEvent
        return Recorded.of_row(rebuilt(ImportedConversation, self._imported(grade.graded_id)), grading.source)

    def _attempt(self, grade: GradeGiven, grading: _OpenGrading) -> Recorded:
        streams: dict[str, list[Event]] = defaultdict(list)
        for event in self._runs.events_of(grade.run_id or "", grade.graded_id):
            if event.position < grading.queued.position:
                streams[event.originator_id].append(event)
        attempt = rebuilt(Attempt, streams[grade.graded_id])
        sandboxes = {id: rebuilt(Sandbox, streams[id]) for id in attempt.sandbox_ids}
        if attempt.judged is None or any(each.closed_at is None for each in sandboxes.values()):
            raise MissingEvent
        if not self._is_complete and attempt.judged.result.verdict is not grade.original_verdict:
            raise MissingEvent  # A filter may have left out the call that overturned it.
        for sandbox in sandboxes.values():
            if sandbox.world_ref and sandbox.stage:
                sandbox.use(self._runs.world(sandbox.world_ref))
        return Recorded.of_attempt(attempt, sandboxes)

    def _imported(self, id: str) -> list[Event]:
        return [record.event for record in self._scratch.records_at(StreamLocation(_IMPORTS, id))]

    def _fault(self, grade: GradeGiven, problem: str) -> None:
        self._findings.fault(Area.VERDICT, grade.position, f"Grade {grade.originator_id} {problem}.")

    @property
    def _is_complete(self) -> bool:
        return self._findings.whole and self._findings.intact


def _places(unmet: Collection[UnmetCheck]) -> set[tuple[str, Verdict, int | None, int | None]]:
    return {(each.name, each.verdict, each.turn, each.call) for each in unmet}
