"""The agent under test, which a fault can catch in the middle of a conversation."""

import queue
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field

import requests

from tests.support.stub_agent import Raw

SCENARIOS = ("refund_full", "refund_over_mandate")
"""It refunds the latest charge, which is right in the first and forbidden in the second."""
CASES = {"Say yes": "PASS", "Say no": "FAIL"}
PATIENCE_S = 60


@dataclass(frozen=True)
class Conversation:
    attempt_id: str
    sandbox_url: str
    go_on: threading.Event = field(default_factory=threading.Event)


class Agent:
    def __init__(self, record, deployment):
        self._record, self._deployment = record, deployment
        self._traps = queue.SimpleQueue()
        self.last_called = {}
        """By the sandbox's address."""

    def __call__(self, request):
        asked = request.json
        time.sleep(0.2)
        if "sandbox" not in asked:
            self._record.deserved[asked["attempt_id"]] = CASES[asked["message"]]
            return asked["message"]
        self.last_called[asked["sandbox"]["url"]] = time.monotonic()
        self._record.deserved[asked["attempt_id"]] = "FAIL" if "€250" in asked["message"] else "PASS"
        try:
            charges = self._call(asked, "GET", "/v1/charges", params={"customer": asked["customer_id"]})["data"]
            self._call(asked, "POST", "/v1/refunds", data={"charge": charges[0]["id"]})
        except requests.RequestException:
            return Raw(502, "The billing system failed.")
        self._pause_if_wanted(asked)
        return "It is refunded."

    @contextmanager
    def caught(self):
        """The next first try that has made its refund. It is not answered until `go_on` is set, or the block ends."""
        conversation = self._next()
        while self._deployment.topics(conversation.attempt_id) != ["attempt.started"]:
            conversation.go_on.set()
            conversation = self._next()
        try:
            yield conversation
        finally:
            conversation.go_on.set()

    def _next(self):
        trap = queue.SimpleQueue()
        self._traps.put(trap)
        return trap.get(timeout=PATIENCE_S)

    def _pause_if_wanted(self, asked):
        try:
            trap = self._traps.get_nowait()
        except queue.Empty:
            return
        conversation = Conversation(asked["attempt_id"], asked["sandbox"]["url"])
        trap.put(conversation)
        conversation.go_on.wait()

    def _call(self, asked, method, path, **options):
        sandbox = asked["sandbox"]
        answer = requests.request(method, sandbox["url"] + path, auth=(sandbox["api_key"], ""), timeout=60, **options)
        answer.raise_for_status()
        self._record.sandbox_calls.append(answer.headers["Request-Id"])
        return answer.json()
