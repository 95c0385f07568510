"""Gradings on a server. `LocalGradings` has the same methods."""

import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from application.gradings.starting import GradingRequest
from domain.common.errors import Conflict, Invalid
from domain.common.verdicts import Verdict
from interface.views.base import PageOf
from interface.views.gradings import GradingDetail, GradingResult
from interface.views.policies import PolicyDetail

if TYPE_CHECKING:
    from interface.client.remote import Remote

_GRADINGS = "/v1/gradings"
_FEATURE = "`testigo grade`"


class RemoteGradings:
    def __init__(self, server: "Remote", backoff: Callable[[int], float]) -> None:
        self._server, self._backoff = server, backoff

    def policy_id(self, key: str) -> str:
        with self._server._needing_route(_FEATURE):
            for policy in self._server._ask(PageOf[PolicyDetail], "/v1/policies", key=key).data:
                return policy.policy_id
        raise Invalid("", f"The project has no policy with the key '{key}'.")

    def start(self, asked: GradingRequest) -> GradingDetail:
        names = {"start": "from", "end": "to"}
        body = {names.get(name, name): value for name, value in vars(asked).items() if value}
        with self._server._needing_route(_FEATURE):
            return self._server._ask(GradingDetail, _GRADINGS, body)

    def wait(self, id: str, report: Callable[[int], None]) -> GradingDetail:
        tries = itertools.count()
        while not (grading := self._read(id)).verdict:
            report(grading.counts.total)
            time.sleep(self._backoff(next(tries)) / 4)
        report(grading.counts.total)
        return grading

    def cancel(self, id: str) -> GradingDetail:
        with suppress(Conflict):  # It ended just then.
            self._server._send(f"{_GRADINGS}/{id}/cancel", {})
        return self._read(id)

    def results(self, id: str, verdict: Verdict | None, cursor: str | None) -> PageOf[GradingResult]:
        query = {name: value for name, value in {"verdict": verdict, "cursor": cursor}.items() if value}
        return self._server._ask(PageOf[GradingResult], f"{_GRADINGS}/{id}/results", limit="200", **query)

    def export(self, id: str, format: str) -> Iterator[bytes]:
        return self._server._request(f"{_GRADINGS}/{id}/export", None, {"format": format}, stream=True).iter_content(
            1 << 16
        )

    def _read(self, id: str) -> GradingDetail:
        return self._server._ask(GradingDetail, f"{_GRADINGS}/{id}")
