"""The semantic judge: advisory notes on a run's scenario attempts, once its verdicts are in."""

import asyncio
from contextlib import suppress
from typing import Any

from application.common.access import existing
from application.common.services import Services
from application.evaluations.scoring import ask_judge, require_tokens, samples_of
from application.identity.ai_provider import CALLS_AT_ONCE, provider_of
from application.ports.ai import Model, Provider
from application.ports.jobs import Job
from application.runs.ending import sandboxes_of
from domain.common.actors import Actor
from domain.common.errors import AiFailed, LimitReached
from domain.evaluations import prompts
from domain.evaluations.grading import rounded
from domain.evaluations.sample import EvaluatorScore, Sample
from domain.runs.attempt import Attempt
from domain.runs.run import Run

_JUDGE = Actor("system:judge")


async def annotate_run(services: Services, job: Job, stopping: asyncio.Event) -> None:
    """It stops at the first sign of trouble, since nothing depends on a note."""
    provider, attempts = await asyncio.to_thread(_unannotated, services, job)
    if provider is None:
        return

    async def lane(model: Model) -> None:
        with suppress(AiFailed, LimitReached):
            while attempts and not stopping.is_set():
                id, sample, mandate = attempts.pop()
                await asyncio.to_thread(require_tokens, services, job.log_id)
                mark, spent = await ask_judge(model, prompts.REVIEW, sample.without_context(), mandate=mandate)
                await asyncio.to_thread(_keep, services, job, id, mark, spent)

    async with services.models.connect(provider) as model:
        await asyncio.gather(*(lane(model) for _ in range(CALLS_AT_ONCE)))


def _unannotated(services: Services, job: Job) -> tuple[Provider | None, list[tuple[str, Sample, str]]]:
    with services.store.read(job.log_id) as log:
        if (provider := provider_of(services, log)) is None:
            return None, []
        return provider, [
            (attempt.id, sample, sandbox.stage.mandate)
            for attempt, _, sample in samples_of(log, existing(log.find(Run, job.id)))
            for sandbox in list(sandboxes_of(log, attempt).values())[-1:]
            if sandbox.stage and not attempt.notes
        ]


def _keep(services: Services, job: Job, attempt_id: str, mark: EvaluatorScore, spent: dict[str, Any]) -> None:
    with services.store.command(job.log_id, _JUDGE) as tx:
        attempt = existing(tx.load(Attempt, attempt_id))
        erased = attempt.judged and attempt.judged.erased  # Meanwhile. The tokens still count.
        score = None if mark.score is None else rounded(mark.score)
        attempt.annotate(score, None if erased else mark.explanation, prompts.version_of(prompts.REVIEW), **spent)
        tx.add(attempt)
