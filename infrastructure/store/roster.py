"""The list of servers, through which a worker's roll call reaches servers in other processes.

A worker increments each server's `asked`. The server sees that, writes its report, and sets `answered` to match.
No time is stored, so no two clocks are compared.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import aiohttp
import msgspec
from sqlalchemy import Row, text

from application.ports.sandbox_servers import RollCallResult
from domain.common.aggregates import new_id
from domain.common.errors import Unavailable
from infrastructure.store.database import Database

GONE_AFTER_S = 15.0
"""A server that leaves a roll call unanswered for this long is taken to be gone."""
_READ_ANSWERS_S = 0.01
_LISTEN_BUSY_S, _LISTEN_IDLE_S, _LISTEN_AFTER_FAILURE_S = 0.02, 0.2, 1.0
_BUSY_FOR_S = 300.0
_PROBE_TIMEOUT = aiohttp.ClientTimeout(total=5)

_REMOVE_REPLACED = text("DELETE FROM sandbox_servers WHERE address = :address OR (gone AND url = :url)")
_JOIN = text("""
    INSERT INTO sandbox_servers (id, address, url, gone, asked, answered) VALUES (:id, :address, :url, false, 0, 0)
""")
_LEAVE = text("DELETE FROM sandbox_servers WHERE id = :id")
_QUESTION = text("SELECT asked, answered FROM sandbox_servers WHERE id = :id AND NOT gone")
_ANSWER = text("UPDATE sandbox_servers SET answered = :asked, report = :report WHERE id = :id")
_ASK = text("UPDATE sandbox_servers SET asked = asked + 1 WHERE id = :id")
_MARK_GONE = text("UPDATE sandbox_servers SET gone = true WHERE id = :id AND answered < :asked")
_ALL_SERVERS = text("SELECT id, address, url, gone, asked, answered, report FROM sandbox_servers")

logger = logging.getLogger(__name__)


class Roster:
    """Any server of the store may be behind `sandbox_url`, so a roll call asks them all."""

    def __init__(self, database: Database, sandbox_url: str) -> None:
        self._database, self._sandbox_url = database, sandbox_url

    async def roll_call(self) -> RollCallResult | None:
        asked: dict[str, int] = {}
        began = time.monotonic()
        while True:
            waited = time.monotonic() - began
            servers = await asyncio.to_thread(self._poll, asked, waited > GONE_AFTER_S)
            if all(each.gone or each.answered >= asked[each.id] for each in servers):
                return self._combine_reports(servers)
            await asyncio.sleep(max(_READ_ANSWERS_S, waited / 20))

    async def is_reachable(self) -> bool:
        try:
            async with aiohttp.request("GET", f"{self._sandbox_url}/healthz", timeout=_PROBE_TIMEOUT) as answer:
                return answer.ok
        except (aiohttp.ClientError, TimeoutError):
            return False

    def _poll(self, asked: dict[str, int], timed_out: bool) -> Sequence[Row[Any]]:
        """Asks each server that has not been asked yet. One row at a time, so that two workers cannot deadlock."""
        with self._database.connect() as sql:
            servers = sql.execute(_ALL_SERVERS).all()
            for server in (each for each in servers if not each.gone):
                if server.id not in asked:
                    # Another worker's question may come first. It too was asked after the row was read here.
                    asked[server.id] = server.asked + 1
                    sql.execute(_ASK, {"id": server.id})
                elif timed_out and sql.execute(_MARK_GONE, {"id": server.id, "asked": asked[server.id]}).rowcount:
                    logger.warning("The server at %s does not answer, and is taken to be gone.", server.address)
            return servers

    def _combine_reports(self, servers: Sequence[Row[Any]]) -> RollCallResult | None:
        """If some servers are known to have the sandbox's URL, the others cannot stand in for them."""
        at_the_url = [each for each in servers if each.url == self._sandbox_url]
        if all(each.gone for each in at_the_url or servers):
            return None
        reports = {each.id: msgspec.json.decode(each.report, type=RollCallResult) for each in servers if not each.gone}
        periods = {f"{id} {period}" for id, report in reports.items() for period in report.periods}
        # A server that both came and went during a try must show as a change too.
        periods |= {each.id for each in servers if each.gone}
        calls = tuple(call for report in reports.values() for call in report.calls)
        return RollCallResult(frozenset(periods), calls, some_are_gone=len(reports) < len(servers))

    @contextmanager
    def attending(self, address: str, report: Callable[[], RollCallResult | None]) -> Iterator[None]:
        """Lists this process as a server, in place of any earlier one at its address, and answers roll calls.

        It stays listed after it stops, since a load balancer may go on sending calls to it for a while.
        """
        entry = {"id": new_id(), "address": address, "url": self._sandbox_url}
        with self._database.writing() as sql:
            sql.execute(_REMOVE_REPLACED, entry)
            sql.execute(_JOIN, entry)
        stop = threading.Event()
        thread = threading.Thread(target=self._keep_answering, args=(entry, report, stop), name="roster", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _keep_answering(
        self, entry: dict[str, str], report: Callable[[], RollCallResult | None], stop: threading.Event
    ) -> None:
        pause, busy_until = 0.0, 0.0
        while not stop.wait(pause):
            try:
                if self._answer_if_asked(entry, report):
                    busy_until = time.monotonic() + _BUSY_FOR_S
                pause = _LISTEN_BUSY_S if time.monotonic() < busy_until else _LISTEN_IDLE_S
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logger.exception("A roll call could not be answered.")
                pause = _LISTEN_AFTER_FAILURE_S

    def _answer_if_asked(self, entry: dict[str, str], report: Callable[[], RollCallResult | None]) -> bool:
        with self._database.connect() as sql:
            question = sql.execute(_QUESTION, entry).first()
            if question is None:
                if report() is None:
                    return False
                # This server was marked as gone, but works. It rejoins with a new id, so running tries see a change.
                again = entry | {"id": new_id()}
                sql.execute(_JOIN, again)
                sql.execute(_LEAVE, entry)
                entry.update(again)
            elif question.asked > question.answered and (found := report()):
                sql.execute(_ANSWER, {**entry, "asked": question.asked, "report": msgspec.json.encode(found).decode()})
                return True
        return False
