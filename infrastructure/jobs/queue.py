"""What both queues are."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Protocol

from sqlalchemy import Connection

from application.ports.jobs import Job

Handler = Callable[[Job, asyncio.Event], Awaitable[None]]
"""Does a job to its end, or raises. The event says that the worker is stopping."""

JOBS_AT_ONCE = 8
RETRY_AFTER_S = 2
DRAIN_S = 20
"""How long a stopping worker waits for the attempts that are under way."""


class Queue(Protocol):
    def enqueue(self, sql: Connection, job: Job) -> None:
        """In the command's own transaction."""

    def keep(self, job: Job, at_most_s: int) -> AbstractContextManager[None]:
        """Keeps workers off a job that this process is about to enqueue and do. If it dies, they take the job over."""

    async def work(self, handle: Handler, stopping: asyncio.Event) -> None:
        """Until `stopping` is set. A job whose worker died is taken up again with no one's help."""
