"""Clients that keep a deployment busy. Each goes to the servers in turn, and repeats a command until it is answered."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import count, cycle
from uuid import uuid4

import requests

from domain.common.events import Meter
from domain.identity.keys import Scope
from domain.identity.organizations import Subscription
from tests.chaos.agent import CASES, SCENARIOS
from tests.chaos.record import Exchange
from tests.support.api import PUBLIC
from tests.support.tenants import Tenant

LAST_ANSWERS_S = 30
ENDED = ("DONE", "completed", "failed")


class Client:
    def __init__(self, name, tenant, load, servers):
        self.name, self._load = name, load
        self._authorization = {"Authorization": f"Bearer {tenant.issue(Scope.WRITE).token}"}
        self._servers = cycle(servers)

    def send(self, method, path, body=None, key=None, id_field=None):
        """The status and the body, or None twice."""
        url, sent, seen = next(self._servers), time.time(), {}
        headers, answer = self._authorization | ({"Idempotency-Key": key} if key else {}), None
        try:
            response = requests.request(method, url + path, json=body, headers=headers, timeout=40)
        except requests.RequestException:
            pass
        else:
            answer = response.json()
            seen = {
                "status": response.status_code,
                "request_id": response.headers.get("X-Request-Id"),
                "made": answer[id_field] if id_field and response.ok else None,
                "window": int(response.headers.get("X-RateLimit-Reset", 0)) or None,
                "retry_after": response.headers.get("Retry-After"),
            }
        self._load.record.exchanges.append(Exchange(self.name, sent, time.time(), **seen))
        return seen.get("status"), answer

    def command(self, path, body, id_field):
        """The id of what it made, or None if it was refused."""
        key = str(uuid4())
        while not self._load.abandoned.is_set():
            status, answer = self.send("POST", path, body, key, id_field)
            if status not in (None, 429, 503):
                return answer.get(id_field)
            time.sleep(0.5)
        return None

    def await_end(self, path, id):
        """For a few seconds at most, so that the load goes on while a run waits to be taken over."""
        for _ in range(10):
            if self._load.stopping.wait(0.6) or id is None:
                return False
            if (self.send("GET", f"{path}/{id}")[1] or {}).get("status") in ENDED:
                return True
        return False


class Load:
    def __init__(self, running, urls, agent_url, record):
        self.record = record
        self.stopping, self.abandoned = threading.Event(), threading.Event()
        self.busy, self._rationed = Tenant(running), Tenant(running)
        self._rationed.subscribe(Subscription("rationed", {Meter.RUNS: record.quota}))
        record.rationed_project = self._rationed.project_id
        self.busy.build(agent_url)
        self._executions = {tenant: _plan(tenant, agent_url) for tenant in (self.busy, self._rationed)}
        self._singles = {url: Client(url, self.busy, self, [url]) for url in urls}
        jobs = [(self._scenarios, self.busy)] * 2 + [(self._spend_quota, self._rationed)] * 2
        jobs += [(job, self.busy) for job in (self._author, self._cases, self._flood)]
        self._clients = [
            (job, Client(f"{job.__name__[1:]}-{n}", tenant, self, urls[::-1] if n % 2 else urls))
            for n, (job, tenant) in enumerate(jobs)
        ]
        self._threads = ThreadPoolExecutor(len(jobs) + 1)

    def send_one(self, url):
        """A future of the status and body that this server answers one command with."""
        return self._threads.submit(self._singles[url].send, "POST", *_new_case("Still there?"), str(uuid4()), "id")

    @contextmanager
    def running(self):
        with self._threads:
            started = [self._threads.submit(*each) for each in self._clients]
            try:
                yield
                self.stopping.set()
                wait(started, LAST_ANSWERS_S)  # One that is never refused is left to the checks.
            finally:
                self.stopping.set()
                self.abandoned.set()
        for each in started:
            each.result()

    def _author(self, client):
        for n in count():
            client.command(*_new_case(f"Question {n}"), "id")
            if self.stopping.wait(0.5):
                return

    def _scenarios(self, client):
        while not self.stopping.is_set():
            body = {"scenario_keys": SCENARIOS, "repeats": 2, "concurrency": 2}
            client.await_end("/v1/test-runs", client.command("/v1/test-runs", body, "test_run_id"))

    def _cases(self, client):
        while not self.stopping.is_set():
            id = client.command(*self._executions[self.busy], "executionId")
            if client.await_end(f"{PUBLIC}/executions", id):
                id = client.command(f"{PUBLIC}/executions/{id}/evaluations", {}, "evaluationId")
                client.await_end(f"{PUBLIC}/evaluations", id)

    def _spend_quota(self, client):
        """Two of these ask at the same moments, and go on until they have been refused."""
        while client.command(*self._executions[self._rationed], "executionId") or not self.stopping.is_set():
            self.stopping.wait(4 - time.time() % 4)

    def _flood(self, client):
        refused = False
        while not (self.abandoned.is_set() or (refused and self.stopping.is_set())):
            status, _ = client.send("GET", f"{PUBLIC}/industries")
            refused |= status == 429
            time.sleep(0.01 if status == 200 else 0.25)


def _new_case(text):
    return f"{PUBLIC}/test-cases", {"type": "simple", "input": text, "expectedOutput": "Yes."}


def _plan(tenant, agent_url):
    """The path and the body that run it."""
    cases = [tenant.case(text, ("contains", "yes")) for text in CASES]
    plan = tenant.plan(tenant.suite(*cases))
    return f"{PUBLIC}/test-plans/{plan['id']}/executions", {"agentConnectionId": tenant.connect(agent_url)["id"]}
