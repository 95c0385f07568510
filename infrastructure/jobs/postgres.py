"""The queue on PostgreSQL, which is procrastinate's."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from procrastinate import App, PsycopgConnector, RetryStrategy, exceptions
from sqlalchemy import Connection

from application.ports.jobs import Job, JobKind, Unfinished
from infrastructure.jobs.queue import DRAIN_S, JOBS_AT_ONCE, RETRY_AFTER_S, Handler
from infrastructure.store.database import Database

logger = logging.getLogger(__name__)

_TASK = "testigo.job"
_HEARTBEAT_S = 2
_STALLED_AFTER_S = 10


class PostgresQueue:
    def __init__(self, database: Database) -> None:
        self._conninfo = database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._sender = self._app()
        self._kept: dict[Job, int] = {}

    def enqueue(self, sql: Connection, job: Job) -> None:
        delay: Any = {"schedule_in": {"seconds": self._kept[job]}} if job in self._kept else {}
        task = self._sender.configure_task(_TASK, connection=sql.connection.driver_connection, **delay)
        task.defer(kind=job.kind.value, log_id=job.log_id, id=job.id)

    @contextmanager
    def keep(self, job: Job, at_most_s: int) -> Iterator[None]:
        self._kept[job] = at_most_s
        yield
        del self._kept[job]

    async def work(self, handle: Handler, stopping: asyncio.Event) -> None:
        """procrastinate's worker stops when it loses the database, so this starts another until told to stop."""
        while not stopping.is_set():
            try:
                await self._work_while_connected(handle, stopping)
            except Exception as error:
                logger.warning("The worker lost its queue, and will try again: %s", error.__cause__ or error)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), RETRY_AFTER_S)

    def _app(self) -> App:
        return App(connector=PsycopgConnector(conninfo=self._conninfo, min_size=1, max_size=4))

    async def _work_while_connected(self, handle: Handler, stopping: asyncio.Event) -> None:
        app = self._app()

        @app.task(name=_TASK, retry=RetryStrategy(wait=RETRY_AFTER_S))
        async def do(kind: str, log_id: str, id: str) -> None:
            try:
                await handle(Job(JobKind(kind), log_id, id), stopping)
            except Unfinished:
                await app.configure_task(_TASK).defer_async(kind=kind, log_id=log_id, id=id)

        async with app.open_async():
            worker = app.run_worker_async(
                concurrency=JOBS_AT_ONCE,
                install_signal_handlers=False,
                delete_jobs="successful",
                fetch_job_polling_interval=1,
                update_heartbeat_interval=_HEARTBEAT_S,
                stalled_worker_timeout=_STALLED_AFTER_S,
                shutdown_graceful_timeout=DRAIN_S,
            )
            tasks = [asyncio.create_task(each) for each in (worker, _sweep(app), stopping.wait())]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            for task in done:
                task.result()


async def _sweep(app: App) -> None:
    """Hands the jobs of workers that have gone silent back to the queue."""
    while True:
        for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=_STALLED_AFTER_S):
            with suppress(exceptions.ConnectorException):  # Another worker's sweep was first.
                await app.job_manager.retry_job(job)
        await asyncio.sleep(_HEARTBEAT_S)
