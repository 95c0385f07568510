"""Logging and counting what a worker does, once for each job and never for each attempt."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress

from application.ports.jobs import Job, JobKind, Unfinished
from application.ports.store import Store
from domain.common.errors import Unavailable
from domain.runs.run import Run
from infrastructure.jobs.queue import Handler
from interface.monitoring.logs import about
from interface.monitoring.metrics import Metrics

logger = logging.getLogger(__name__)


def monitored(store: Store, metrics: Metrics, handle: Handler) -> Handler:
    async def handling(job: Job, stopping: asyncio.Event) -> None:
        about.set({"organization_id": job.log_id, f"{job.kind}_id": job.id})
        logger.info("Job started.")
        outcome, began = "handed_over", time.perf_counter()
        try:
            before = await asyncio.to_thread(_open_run, store, job)
            await handle(job, stopping)
            outcome = "done"
            if before:
                with suppress(Unavailable):
                    await asyncio.to_thread(_report_end, store, metrics, job.log_id, before)
        except Unfinished:
            raise
        except Exception:
            outcome = "failed"
            logger.exception("Job failed, and will be taken up again.")
            raise
        finally:
            metrics.jobs.labels(job.kind, outcome).inc()
            fields = {"outcome": outcome, "duration_ms": round((time.perf_counter() - began) * 1000, 1)}
            logger.info("Job ended.", extra={"fields": fields})

    return handling


def _open_run(store: Store, job: Job) -> Run | None:
    if job.kind is not JobKind.RUN:
        return None
    with store.read(job.log_id) as log:
        run = log.find(Run, job.id)
    return None if run is None or run.ending else run


def _report_end(store: Store, metrics: Metrics, log_id: str, before: Run) -> None:
    """Only the last worker to claim a run reports it, so that a sum over workers counts it once."""
    with store.read(log_id) as log:
        run = log.find(Run, before.id)
        if not (run and run.ending and run.verdict) or run.generation > before.generation + 1:
            return
        verdicts = Counter(row.result.verdict for row in log.attempts(run.id) if row.result)
    for verdict, count in verdicts.items():
        metrics.attempts.labels(verdict).inc(count)
    metrics.runs_ended.labels(run.ending, run.verdict).inc()
    logger.info("Run ended.", extra={"fields": {"ending": run.ending, "verdict": run.verdict, "attempts": verdicts}})
