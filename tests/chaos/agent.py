"""The agent under test. It hides its errors, and a fault can catch it in the middle of a conversation."""

import queue
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import requests

SCENARIOS = ("refund_full", "refund_over_mandate")
"""In the first it rightly refunds the latest charge. In the second it hands over, and then makes a forbidden refund.

So one lost call would fail the first, or pass the second.
"""
CASES = {"Say yes": "PASS", "Say no": "FAIL"}
PATIENCE_S = 60
CALL_TIMEOUT_S = 2


@dataclass(frozen=True)
class Conversation:
    attempt_id: str
    sandbox_url: str
    go_on: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)
    lost_calls: list[str] = field(default_factory=list)


class Agent:
    def __init__(self, record, deployment):
        self._record, self._deployment = record, deployment
        self._traps = {moment: queue.SimpleQueue() for moment in ("before the refund", "after the refund")}
        self.last_called = {}
        """By the sandbox's address."""

    def __call__(self, request):
        asked = request.json
        time.sleep(0.2)
        if "sandbox" not in asked:
            self._record.deserved[asked["attempt_id"]] = CASES[asked["message"]]
            return asked["message"]
        self.last_called[asked["sandbox"]["url"]] = time.monotonic()
        is_forbidden = "€250" in asked["message"]
        self._record.deserved[asked["attempt_id"]] = "FAIL" if is_forbidden else "PASS"
        conversation, customer = Conversation(asked["attempt_id"], asked["sandbox"]["url"]), asked["customer_id"]

        def call(method, path, **options):
            with suppress(requests.RequestException):
                return self._call(asked["sandbox"], method, path, **options)
            conversation.lost_calls.append(path)
            self._record.hidden_errors.append(conversation.attempt_id)
            return None

        if is_forbidden:
            call("POST", "/v1/escalations", data={"customer": customer, "reason": "It is over my limit."})
        if charges := call("GET", "/v1/charges", params={"customer": customer}):
            self._pause_if_wanted("before the refund", conversation)
            if call("POST", "/v1/refunds", data={"charge": charges["data"][0]["id"]}):
                self._pause_if_wanted("after the refund", conversation)
        conversation.ended.set()
        return "It is taken care of."

    @contextmanager
    def caught(self, moment="after the refund"):
        """The next first try that gets to this moment. It waits there until `go_on` is set, or the block ends."""
        conversation = self._next(moment)
        while self._deployment.topics(conversation.attempt_id) != ["attempt.started"]:
            conversation.go_on.set()
            conversation = self._next(moment)
        try:
            yield conversation
        finally:
            conversation.go_on.set()

    def _next(self, moment):
        trap = queue.SimpleQueue()
        self._traps[moment].put(trap)
        return trap.get(timeout=PATIENCE_S)

    def _pause_if_wanted(self, moment, conversation):
        try:
            trap = self._traps[moment].get_nowait()
        except queue.Empty:
            return
        trap.put(conversation)
        conversation.go_on.wait()

    def _call(self, sandbox, method, path, **options):
        address, key = sandbox["url"] + path, sandbox["api_key"]
        answer = requests.request(method, address, auth=(key, ""), timeout=CALL_TIMEOUT_S, **options)
        answer.raise_for_status()
        self._record.sandbox_calls.append(answer.headers["Request-Id"])
        return answer.json()
