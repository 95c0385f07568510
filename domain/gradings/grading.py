"""A grading judges conversations that were already recorded by one version of a policy."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.common.aggregates import Listing, Ref, Resource
from domain.common.errors import Conflict
from domain.common.events import ERASED, Creation, Event, NoChangeEvent, private, shared_fields
from domain.common.verdicts import Verdict
from domain.common.wording import counted

MAX_NAMED_RUNS = 200


class GradingStatus(StrEnum):
    QUEUED = "QUEUED"
    RUNNING = "RUNNING"
    DONE = "DONE"
    CANCELED = "CANCELED"
    FAILED = "FAILED"


@dataclass(frozen=True)
class Counts:
    passed: int = 0
    failed: int = 0
    inconclusive: int = 0
    model_judged: int = 0
    """How many of these verdicts rest on a model."""

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.inconclusive

    def plus(self, verdict: Verdict, model_judged: bool) -> "Counts":
        return Counts(
            self.passed + (verdict is Verdict.PASS),
            self.failed + (verdict is Verdict.FAIL),
            self.inconclusive + (verdict is Verdict.INCONCLUSIVE),
            self.model_judged + model_judged,
        )


@shared_fields
class _GradingFields:
    """It grades the runs that it names, or those that ended in its period before it was queued, or an import."""

    project_id: str
    number: int
    policy: Ref
    planned: int
    """How many conversations there are to grade."""
    run_ids: tuple[str, ...] = ()
    start: datetime | None = None
    end: datetime | None = None
    import_id: str | None = None
    refused_rows: int = 0
    """How many rows of the import could not be read. Each is among `planned`, and is graded INCONCLUSIVE."""


class GradingQueued(_GradingFields, Creation):
    TOPIC = "grading.queued"


class GradingStarted(Event):
    TOPIC = "grading.started"

    def apply(self, grading: "Grading") -> None:
        grading.status = GradingStatus.RUNNING


class GradingEnded(Event):
    verdict: Verdict
    counts: Counts

    def _end(self, grading: "Grading", status: GradingStatus) -> None:
        super().apply(grading)
        grading.status, grading.finished_at = status, self.timestamp


class GradingFinished(GradingEnded):
    TOPIC = "grading.finished"

    def apply(self, grading: "Grading") -> None:
        self._end(grading, GradingStatus.DONE)


class GradingCanceled(GradingEnded):
    TOPIC = "grading.canceled"

    def apply(self, grading: "Grading") -> None:
        self._end(grading, GradingStatus.CANCELED)


class GradingFailed(GradingEnded):
    TOPIC = "grading.failed"
    error: str = private(default=ERASED)

    def apply(self, grading: "Grading") -> None:
        self._end(grading, GradingStatus.FAILED)


class GradingExported(NoChangeEvent):
    TOPIC = "grading.exported"
    format: str


class Grading(_GradingFields, Resource):
    TOPIC = "grading"
    NOUN = "grading"
    status: GradingStatus = GradingStatus.QUEUED
    verdict: Verdict | None = None
    counts: Counts | None = None
    error: str | None = None
    finished_at: datetime | None = None

    def conclusion(self, counts: Counts) -> Verdict:
        """It passes only if there was something to grade, and all of it was read, graded and passed."""
        if counts.failed:
            return Verdict.FAIL
        is_whole = 0 < counts.passed == counts.total == self.planned and not self.refused_rows
        return Verdict.PASS if is_whole else Verdict.INCONCLUSIVE

    @property
    def reason(self) -> str | None:
        """What the counts alone do not say about the verdict."""
        if self.counts and (left := self.planned - self.counts.total):
            cause = self.error or "The grading was canceled."
            return f"{cause} That left {counted(left, 'conversation')} without a grade."
        if self.refused_rows:
            return f"The import refused {counted(self.refused_rows, 'row')}, and such a row is INCONCLUSIVE."
        return None if self.planned else "There was no conversation to grade."

    def claim(self) -> None:
        if self.status is GradingStatus.QUEUED:
            self.emit(GradingStarted)

    def finish(self, counts: Counts) -> None:
        self.emit(GradingFinished, verdict=self.conclusion(counts), counts=counts)

    def fail(self, counts: Counts, error: str) -> None:
        self.emit(GradingFailed, verdict=self.conclusion(counts), counts=counts, error=error)

    def cancel(self, counts: Counts) -> None:
        if self.finished_at:
            raise Conflict(f"Grading {self.number} has already ended.")
        self.emit(GradingCanceled, verdict=self.conclusion(counts), counts=counts)

    def record_export(self, format: str) -> None:
        if self.finished_at is None:
            raise Conflict(f"Grading {self.number} has not ended, so it has no report yet.")
        self.emit(GradingExported, format=format)

    def listing(self) -> Listing:
        return Listing(status=self.status, parent_id=self.policy.id, lookup=str(self.number))
