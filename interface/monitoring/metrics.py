"""What a process counts. Every label takes its values from a fixed list, and none names a tenant."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from itertools import product

from prometheus_client import CollectorRegistry, Counter, Histogram, Info, Metric, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from application.ports.jobs import OPEN_STATUSES, JobKind
from domain.common import clock
from domain.common.errors import Unavailable
from domain.common.verdicts import Verdict
from domain.runs.results import Ending
from infrastructure.store.backlog import read_backlog
from infrastructure.store.store import SqlStore

_SECONDS = (0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 30)
_REQUEST = ("method", "route", "status")


class Metrics:
    def __init__(self, store: SqlStore) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(_Backlog(store))
        Info("testigo_build", "The release.", registry=registry).info({"version": version("testigo")})

        def counter(name: str, meaning: str, **labels: list[str]) -> Counter:
            """Each series starts at 0, or a rate would miss its first step."""
            made = Counter(name, meaning, labels, registry=registry)
            for values in product(*labels.values()):
                made.labels(*values)
            return made

        requests = counter("testigo_http_requests", "Requests answered.", **{name: [] for name in _REQUEST})
        durations = Histogram(
            "testigo_http_request_duration_seconds", "Time to answer.", _REQUEST, registry=registry, buckets=_SECONDS
        )
        self._series = cache(lambda *labels: (requests.labels(*labels), durations.labels(*labels)))
        self.attempts = counter("testigo_attempts", "Attempts of the runs that have ended.", verdict=[*Verdict])
        self.runs_ended = counter("testigo_runs_ended", "Runs that have ended.", ending=[*Ending], verdict=[*Verdict])
        self.jobs = counter(
            "testigo_jobs", "Jobs that were taken up.", kind=[*JobKind], outcome=["done", "handed_over", "failed"]
        )
        self._events = Counter("testigo_events", "Events committed.", registry=registry)
        self._commits = Histogram(
            "testigo_commit_duration_seconds",
            "Time of a command, from asking for its log's lock to being durable.",
            registry=registry,
            buckets=_SECONDS,
        )
        store.on_commit = self._count_commit

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        requests, durations = self._series(method, route, status)
        requests.inc()
        durations.observe(seconds)

    def _count_commit(self, events: int, seconds: float) -> None:
        self._events.inc(events)
        self._commits.observe(seconds)


class _Backlog(Collector):
    """These gauges are read from the store at each scrape, so every process reports the same values."""

    def __init__(self, store: SqlStore) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        try:
            backlog = read_backlog(self._store.database, clock.now())
        except Unavailable:
            backlog = None
        yield GaugeMetricFamily("testigo_database_up", "Whether the store can be read.", int(backlog is not None))
        if backlog is None:
            return
        for kind in JobKind:
            gauge = GaugeMetricFamily(f"testigo_{kind}s", f"The {kind}s that have not ended.", labels=["status"])
            for status in OPEN_STATUSES:
                gauge.add_metric([status.lower()], backlog.open.get((kind, status), 0))
            yield gauge
        yield GaugeMetricFamily("testigo_queue_wait_seconds", "The age of the oldest queued job.", backlog.wait_s)
        yield GaugeMetricFamily("testigo_schedule_delay_seconds", "The longest a schedule is overdue.", backlog.delay_s)
