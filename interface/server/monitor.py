"""The metrics of one server or worker, and where they are plugged in."""

from contextlib import AbstractContextManager
from functools import partial

from infrastructure.settings import Settings
from interface.monitoring.jobs import monitored
from interface.monitoring.metrics import Metrics
from interface.server.scraping import MetricsApp
from interface.wiring import Instance


class Monitor:
    def __init__(self, settings: Settings, instance: Instance) -> None:
        self._instance, self._metrics = instance, Metrics(instance.store)
        self.count_request = self._metrics.count_request
        self.app = MetricsApp(self._metrics, settings.metrics_token, instance.services.public_url)

    def working(self) -> AbstractContextManager[None]:
        return self._instance.working(partial(monitored, self._instance.store, self._metrics))
