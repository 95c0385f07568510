"""Schemathesis sends good and bad requests to every operation in the served document."""

import re
import socket
from collections import defaultdict

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.api import contract_at
from tests.support.people import Person
from tests.support.tenants import Tenant

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = 5
"""For each operation, of good requests and of bad ones. Raise it for a longer hunt."""
SEED = 1
URL_FIELD = re.compile(r"ur[li]s?$|endpoint|host", re.IGNORECASE)


@pytest.fixture
def no_lookups(monkeypatch):
    """The service resolves a connection's host when it is saved, so a URL that escaped pinning is stopped here."""
    refused, resolve = [], socket.getaddrinfo

    def only_loopback(host, *arguments, **options):
        if host != "127.0.0.1":
            refused.append(host)
            raise socket.gaierror(socket.EAI_NONAME, "This test looks up no names.")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    yield
    assert not refused


def by_name(groups):
    """An id is known by the path segment that comes before it, or by the field that holds it."""
    return {name: id for names, id in groups.items() for name in names.split()}


def lasting_ids(api, agent):
    with api.running.instance.working():  # The only time that there is a worker: no generated run is ever driven.
        execution = api.execute(api.connect(agent.url), api.case())
        evaluation = api.evaluate(execution)
    return by_name(
        {
            "agent-builds agent_build_id": api.build(agent.url),
            "test-runs executions resources base head": execution["id"],
            "evaluations": evaluation["id"],
            "attempts": execution["results"][0]["id"],
            "scenarios": api.get("/v1/scenarios")["data"][-1]["scenario_id"],
            "events": str(api.get("/v1/audit/events", action="run.finished")["data"][0]["position"]),
            "projects projectId project_id": api.project_id,
        }
    )


def fresh_ids(api, agent):
    """What the operation before may have deleted, archived or left running."""
    connection, case = api.connect(agent.url)["id"], api.case()
    suite = api.suite(case)
    nightly = {"label": "Nightly", "cron": "0 3 * * *", "agent_build_id": api.build(agent.url), "paused": True}
    return by_name(
        {
            "agent-connections agentConnectionId agent_connection_id": connection,
            "test-cases": case["id"],
            "test-suites suites": suite["id"],
            "test-plans testPlanId": api.plan(suite, agentConnectionId=connection)["id"],
            "testCaseId": api.case()["id"],
            "testSuiteId": api.suite()["id"],
            "schedules": api.post("/v1/schedules", nightly)["id"],
            "users": Person(api, "member").user_id,
        }
    )


def pinned(value, url, ids):
    """With every URL-like field, at any depth, set to `url`, and every field that is in `ids` set to its id."""
    if isinstance(value, list):
        return [pinned(item, url, ids) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: url if URL_FIELD.search(str(name)) else ids[name] if name in ids else pinned(item, url, ids)
        for name, item in value.items()
    }


def prepare(case, url, ids):
    case.body = pinned(case.body, url, ids)
    case.query = pinned(case.query, url, ids)
    for segment, name in re.findall(r"([^/]+)/\{(\w+)}", case.path):
        if segment in ids:
            case.path_parameters[name] = ids[segment]


def send(case, api):
    """With the key, and again as an admin if the route is only for people."""

    def call(client):
        return case.call(api.url, headers={"Authorization": f"Bearer {client.key}"}, allow_redirects=False)

    return call(Person(api)) if (response := call(api)).status_code == 403 else response


def generated(operation):
    cases = []
    can_be_broken = len(operation.body) or len(operation.query)  # Any text is a valid id.
    for mode in GenerationMode if can_be_broken else [GenerationMode.POSITIVE]:

        @seed(SEED)
        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        collect()
    return cases


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_no_request_gets_a_server_error_or_an_answer_off_the_document(no_lookups, own_service, stub):
    api, agent = Tenant(own_service(work=False)), stub()
    ids = lasting_ids(api, agent) | fresh_ids(api, agent)
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})  # Always our key.
    schema = schemathesis.openapi.from_url(f"{api.url}/openapi.yaml", config=config)
    statuses, faults = defaultdict(set), {}

    for operation in (each.ok() for each in schema.get_all_operations()):
        for number, case in enumerate(generated(operation)):
            prepare(case, agent.url, {} if number % 4 == 3 else ids)
            response = send(case, api)
            statuses[operation.method.upper(), operation.path].add(response.status_code)
            try:
                case.validate_response(response, checks=CHECKS)
            except FailureGroup as failures:
                faults.setdefault((operation.label, response.status_code), failures.message)
        if operation.method.upper() != "GET":
            ids |= fresh_ids(api, agent)

    assert not faults, "\n".join(f"{where}: {fault}" for where, fault in faults.items())
    assert set(statuses) == set(contract_at(api.url).operations())
    assert {path for (_, path), seen in statuses.items() if 401 in seen} <= {"/v1/sessions"}, "The key stopped working."
    never_accepted = {operation: seen for operation, seen in statuses.items() if min(seen) >= 300}
    assert len(never_accepted) < len(statuses) / 3, never_accepted


def test_urls_are_pinned_at_any_depth():
    body = {"baseUrl": "a", "auth": {"tokenUrl": "b", "type": "c"}, "steps": [{"url": "d"}, {"base_url": ["e"]}]}

    assert pinned(body, "stub", {}) == {
        "baseUrl": "stub",
        "auth": {"tokenUrl": "stub", "type": "c"},
        "steps": [{"url": "stub"}, {"base_url": "stub"}],
    }
