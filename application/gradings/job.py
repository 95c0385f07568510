"""The job of a grading. It judges a batch outside the log's lock, and then stores the batch's grades in one command."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import islice

from application.cases.assessing import Assessor, open_assessor
from application.common.access import existing
from application.common.services import Services
from application.gradings.reading import counts_of, last_grade
from application.gradings.selecting import Selection
from application.identity.ai_provider import CALLS_AT_ONCE
from application.ports.jobs import Job, Unfinished
from application.ports.store import EventQuery, Reader, Store
from domain.audit.erasure import Erasable, ErasurePerformed
from domain.cases.policy import Policy
from domain.checks.assessed import Assessment, is_assessed, uses_model
from domain.checks.registry import Check
from domain.common.actors import Actor
from domain.common.aggregates import new_id
from domain.common.errors import Unavailable
from domain.common.model_calls import ModelAsked, ModelCall, Purpose
from domain.gradings.grading import Grading
from domain.gradings.judging import Grader, Recorded, outcome_of

GRADER = Actor("system:grader")
BATCH = 200
PAID_BATCH = 2 * CALLS_AT_ONCE
"""A model's answers are stored in small batches, since a worker that is killed loses the batch that it held."""


async def drive_grading(services: Services, job: Job, stopping: asyncio.Event) -> None:
    try:
        while work := await asyncio.to_thread(_Work.claim, services.store, job):
            async with open_assessor(services, job.log_id) as assessor:
                await work.do(assessor, stopping)
    except (Unfinished, Unavailable):
        raise
    except Exception as error:  # Another worker would meet the same defect, and the grading would never end.
        await asyncio.to_thread(_give_up, services.store, job, error)
        raise


def _give_up(store: Store, job: Job, error: Exception) -> None:
    with store.command(job.log_id, GRADER) as tx:
        grading = existing(tx.find(Grading, job.id))
        if not grading.finished_at:
            problem = f"Testigo met an error of its own ({type(error).__name__}), which is in the worker's log."
            grading.fail(counts_of(tx, grading.id), problem)
            tx.add(grading)


class _Work:
    """The rest of a grading, from the last grade that was stored."""

    def __init__(self, store: Store, job: Job, grading: Grading, checks: Sequence[Check], done: int) -> None:
        self._store, self._job, self._grading, self._checks, self._done = store, job, grading, checks, done
        self._selection = Selection(store, job.log_id, grading)
        self._batch_size = PAID_BATCH if any(map(uses_model, checks)) else BATCH

    @classmethod
    def claim(cls, store: Store, job: Job) -> "_Work | None":
        """None if the grading has ended."""
        with store.command(job.log_id, GRADER) as tx:
            grading = existing(tx.find(Grading, job.id))
            if grading.finished_at:
                return None
            (policy,), counts = tx.load_all(Policy, [grading.policy]), counts_of(tx, grading.id)
            grading.claim()
            if policy.definition is None:
                grading.fail(counts, "The policy was erased.")
            tx.add(grading)
        return cls(store, job, grading, policy.definition.checks, counts.total) if policy.definition else None

    async def do(self, assessor: Assessor, stopping: asyncio.Event) -> None:
        """Returns when the grading has ended, or when it must be claimed again."""
        ids = self._selection.ids(skip=self._done)
        while not stopping.is_set():
            batch, position = await asyncio.to_thread(self._read, ids)
            assessments = await self._assess(assessor, batch)
            if not await asyncio.to_thread(self._keep, batch, assessments, position):
                return
        raise Unfinished

    def _read(self, ids: Iterator[str]) -> tuple[list[Recorded], int]:
        wanted = list(islice(ids, self._batch_size))
        with self._store.read(self._job.log_id) as log:
            return self._selection.load(log, wanted), log.size()

    async def _assess(self, assessor: Assessor, batch: Sequence[Recorded]) -> Sequence[Sequence[Assessment]]:
        if not any(map(is_assessed, self._checks)):
            return [()] * len(batch)
        return await asyncio.gather(*(assessor.assess(self._checks, each.transcript) for each in batch))

    def _keep(self, batch: Sequence[Recorded], assessments: Sequence[Sequence[Assessment]], position: int) -> bool:
        """Stores the batch, and says whether to go on. An empty batch ends the grading.

        The batch is dropped if the grading was canceled, another worker got ahead, or its evidence was erased.
        """
        pairs = zip(batch, assessments, strict=True)
        outcomes = [outcome_of(self._checks, recorded.transcript, found) for recorded, found in pairs]
        with self._store.command(self._job.log_id, GRADER) as tx:
            grading = existing(tx.find(Grading, self._job.id))
            grader = Grader(grading, self._checks, last_grade(tx, grading.id))
            if grading.finished_at or grader.counts.total != self._done or self._was_erased(tx, batch, position):
                if tokens := sum(each.tokens for found in assessments for each in found):
                    project_id, purpose = grading.project_id, Purpose.GRADING
                    tx.add(ModelCall.begin(new_id(), ModelAsked, project_id=project_id, purpose=purpose, tokens=tokens))
                return False
            tx.add(*map(grader.grade, batch, outcomes))
            if not batch:
                grading.finish(grader.counts)
                tx.add(grading)
        self._done += len(batch)
        return bool(batch)

    def _was_erased(self, log: Reader, batch: Sequence[Recorded], since: int) -> bool:
        """True if an erasure may have reached the batch since it was read. Its quotes would then outlive it.

        An attempt can be reached from almost anything, through its case, its world or what its case was saved from.
        """
        import_id = self._grading.import_id
        subjects = {self._grading.policy.id, import_id, *(each.id for each in batch)}
        erasures = (each.event for each in log.records(EventQuery(topics=[ErasurePerformed.TOPIC], first=since + 1)))
        return any(
            each.subject_id in subjects if import_id else each.subject_type is not Erasable.USER
            for each in erasures
            if isinstance(each, ErasurePerformed)
        )
