"""A client of the real service, which holds every answer to the OpenAPI document."""

import re
import time
from urllib.parse import urlsplit

import requests
import yaml
from jsonschema import Draft202012Validator

PUBLIC = "/api/v1/public"


def eventually(probe, seconds=60):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.03)
    return value


class Contract:
    def __init__(self, document):
        self.document = document
        paths = sorted(document["paths"], key=lambda path: path.count("{"))
        self._patterns = [(re.compile(re.sub(r"\{\w+}", "[^/]+", path)), path) for path in paths]

    def operations(self):
        paths = self.document["paths"].items()
        return [(method.upper(), path) for path, item in paths for method in item if method != "parameters"]

    def check(self, response):
        path = urlsplit(response.request.url).path
        template = next((template for pattern, template in self._patterns if pattern.fullmatch(path)), None)
        operation = self.document["paths"].get(template, {}).get(response.request.method.lower())
        if operation is None:
            return
        answer = operation["responses"].get(str(response.status_code))
        assert answer, f"{response.request.method} {path} gave an undocumented {response.status_code}: {response.text}"
        if response.content:
            media_type = response.headers["Content-Type"].partition(";")[0]
            schema = answer["content"][media_type]["schema"]
            if media_type.endswith(("/json", "+json")):
                Draft202012Validator({**schema, "components": self.document["components"]}).validate(response.json())


_contracts = []


def contract_at(url):
    """Making the document takes a second, and every service has the same one but for its address. So one is asked."""
    if not _contracts:
        _contracts.append(Contract(yaml.load(requests.get(f"{url}/openapi.yaml").text, yaml.CSafeLoader)))
    return _contracts[0]


class Client:
    def __init__(self, url, key=None):
        self.url, self.key = url, key

    def request(self, method, path, headers=None, **options):
        headers = ({"Authorization": f"Bearer {self.key}"} if self.key else {}) | (headers or {})
        response = requests.request(method, self.url + path, headers=headers, timeout=120, **options)
        contract_at(self.url).check(response)
        return response

    def log_size(self):
        return int(self.request("GET", "/v1/audit/checkpoint").text.split("\n")[1])

    def call(self, method, path, status, **options):
        response = self.request(method, path, **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def get(self, path, status=200, /, **params):
        return self.call("GET", path, status, params=params)

    def post(self, path, body=None, status=201, key=None):
        return self.call("POST", path, status, json=body, headers={"Idempotency-Key": key} if key else None)

    def patch(self, path, body, status=200):
        return self.call("PATCH", path, status, json=body)

    def delete(self, path, status=204):
        return self.call("DELETE", path, status)

    def connect(self, url, status=201, **settings):
        body = {"name": "Agent", "protocol": "http", "baseUrl": url, "authConfig": {}, "messageConfig": {}} | settings
        return self.post(f"{PUBLIC}/agent-connections", body, status)

    def build(self, url, label="v1", **settings):
        body = {"agent_connection_id": self.connect(url, **settings)["id"], "label": label, "default": True}
        return self.post("/v1/agent-builds", body)["agent_build_id"]

    def case(self, input="Hello?", *checks, status=201, **fields):
        """Each check is a (type, value) pair."""
        turn = {"input": input, "checks": [{"type": type, "value": value} for type, value in checks]}
        return self.post(f"{PUBLIC}/test-cases", {"type": "simple", "design": {"turns": [turn]}} | fields, status)

    def suite(self, *cases, **fields):
        suite = self.post(f"{PUBLIC}/test-suites", {"name": "Suite"} | fields)
        for case in cases:
            self.post(f"{PUBLIC}/test-suites/{suite['id']}/test-cases", {"testCaseId": case["id"]})
        return suite

    def plan(self, *suites, **fields):
        plan = self.post(f"{PUBLIC}/test-plans", {"name": "Plan", "status": "ready"} | fields)
        for suite in suites:
            self.post(f"{PUBLIC}/test-plans/{plan['id']}/suites", {"testSuiteId": suite["id"]})
        return plan

    def trigger(self, plan, status=202, key=None, **body):
        return self.post(f"{PUBLIC}/test-plans/{plan['id']}/executions", body, status, key)

    def ended(self, accepted):
        path = f"{PUBLIC}/executions/{accepted['executionId']}"
        return eventually(lambda: (now := self.get(path))["completedAt"] and now)

    def execute(self, connection, *cases, **body):
        """Runs these cases in a new plan, and waits for the end."""
        return self.ended(self.trigger(self.plan(self.suite(*cases)), agentConnectionId=connection["id"], **body))

    def evaluated(self, id):
        return eventually(lambda: (now := self.get(f"{PUBLIC}/evaluations/{id}"))["completedAt"] and now)

    def evaluate(self, execution, **terms):
        return self.evaluated(
            self.post(f"{PUBLIC}/executions/{execution['id']}/evaluations", terms, 202)["evaluationId"]
        )

    def detail(self, execution, result=0):
        return self.get(f"/v1/test-runs/{execution['id']}/attempts/{execution['results'][result]['id']}")

    def start(self, *keys, **options):
        return self.post("/v1/test-runs", ({"scenario_keys": keys} if keys else {}) | options, 202)

    def read(self, run):
        return self.get(f"/v1/test-runs/{run['test_run_id']}")

    def finished(self, run):
        return eventually(lambda: (now := self.read(run))["verdict"] and now)

    def run(self, url, *keys, settings=None, **options):
        """Tests the agent at `url`, and waits for the verdict."""
        return self.finished(self.start(*keys, agent_build_id=self.build(url, **settings or {}), **options))

    def attempt(self, run, case=0, number=1):
        attempt_id = run["scenarios"][case]["attempts"][number - 1]["attempt_id"]
        return self.get(f"/v1/test-runs/{run['test_run_id']}/attempts/{attempt_id}")

    def export(self, run, format="json"):
        response = self.request("GET", f"/v1/test-runs/{run['test_run_id']}/export", params={"format": format})
        assert response.status_code == 200, response.text
        return response

    def compare(self, base, head, status=200):
        return self.get("/v1/test-runs/compare", status, base=base["test_run_id"], head=head["test_run_id"])
