"""What real servers and workers log and count."""

import json
import logging
import re
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from domain.common.errors import Misconfigured
from infrastructure.settings import Settings
from interface.monitoring.logs import JsonLines
from interface.server.serving import serving
from tests.support.api import PUBLIC, Client, eventually
from tests.support.oauth import register
from tests.support.operating import TOKEN, command, documented, guarded
from tests.support.processes import Home, free_port
from tests.support.stub_agent import StubAgent

PRIVATE, SCRAPER = "Zabaleta", "scraper-token-0123456789"
_GREETINGS = ("Testigo is serving at ", "Testigo's worker is waiting")


def scrape(url, token=None):
    answer = requests.get(f"{url}/metrics", headers={"Authorization": f"Bearer {token}"} if token else {})
    assert answer.status_code == 200, answer.text
    samples = (sample for family in text_string_to_metric_families(answer.text) for sample in family.samples)
    return {(each.name, *(each.labels[name] for name in sorted(each.labels))): each.value for each in samples}


def call_tool(url, key, name, /, **arguments):
    headers = {"Authorization": f"Bearer {key}", "Accept": "application/json, text/event-stream"}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    return requests.post(url, json=call, headers=headers)


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """A server and a worker do some of everything, until the master key is rotated under them."""
    with closing(Home(tmp_path_factory.mktemp("day"))) as home, StubAgent(guarded) as agent:
        settings, port = Settings(home.path), free_port()
        made = json.loads(command(settings, "init", "--allow-private-agents", "--json").stdout)
        server, api = home.serve("--no-worker"), Client(home.url, made["api_key"])
        api.build(agent.url, authConfig={"type": "bearer", "token": TOKEN})
        run = api.start("refund_full", repeats=2)
        waiting = scrape(home.url)
        worker = home.spawn(
            "worker", "--metrics-port", port, TESTIGO_PUBLIC_URL=home.url, TESTIGO_METRICS_TOKEN=SCRAPER
        )
        credentials = {"email": made["admin_email"], "password": made["admin_password"]}
        suites, mcp = f"{PUBLIC}/test-suites", f"{home.url}/api/v1/mcp"
        writes = {
            suites: api.request("POST", suites, {"X-Request-Id": PRIVATE}, json={"name": PRIVATE}),
            "/console/sign-in": requests.post(f"{home.url}/console/sign-in", credentials, allow_redirects=False),
            "/api/v1/mcp": call_tool(mcp, api.key, "create_suite", name=PRIVATE),
            "/oauth/register": register(api, PRIVATE),
        }
        assert api.finished(run)["verdict"] == "PASS"
        sandbox = agent.requests[0].json["sandbox"]["api_key"]
        late = Client(home.url, sandbox).request("GET", f"/v1/customers/{PRIVATE}")
        writes["sandbox:customers.retrieve"] = late
        writes["/sandbox/mcp"] = call_tool(f"{home.url}/sandbox/mcp", sandbox, PRIVATE)
        for path in (f"/{PRIVATE}", f"{PUBLIC}/downloads/{PRIVATE}", f"/console/join/{PRIVATE}", f"/oauth/{PRIVATE}"):
            requests.get(home.url + path, {"q": PRIVATE})
        requests.request("PURGE", f"{home.url}/v1/me")
        requests.post(mcp, json=[PRIVATE], headers={"Authorization": f"Bearer {api.key}", "Origin": PRIVATE})
        eventually(lambda: "Job ended." in home.log.read_text())
        served, worked = scrape(home.url), scrape(f"http://127.0.0.1:{port}", SCRAPER)
        refused = [requests.get(f"http://127.0.0.1:{port}{path}").status_code for path in ("/metrics", "/v1/me")]
        command(settings, "rotate-master-key")
        exits, text = [server.wait(60), worker.wait(60)], home.log.read_text()
    lines = [json.loads(line) for line in text.splitlines() if not line.startswith(_GREETINGS)]
    secrets = PRIVATE, TOKEN, SCRAPER, api.key, sandbox, *credentials.values()
    return SimpleNamespace(**locals())


def test_a_request_has_one_id_in_its_answer_its_line_and_its_events(day):
    for route, answer in day.writes.items():
        id, log = answer.headers["X-Request-Id"], "instance" if "oauth" in route else day.made["organization_id"]
        [line] = [each for each in day.lines if each.get("request_id") == id and "status" in each]
        assert (line["route"], line["status"]) == (route, answer.status_code)
        assert json.loads(command(day.settings, "audit", "log", "--org", log, "--request-id", id, "--json").stdout)
        assert line.keys() == json.loads(documented("monitoring.md", "request_id")).keys()


def test_a_workers_lines_name_their_run(day):
    started, ended, done = [each for each in day.lines if each.get("run_id") == day.run["test_run_id"]]
    assert (started["organization_id"], done["outcome"]) == (day.made["organization_id"], "done")
    assert (ended["verdict"], ended["attempts"]) == ("PASS", {"PASS": 2})


def test_nothing_private_is_logged_or_counted(day):
    counted = repr(day.served | day.worked)
    assert [each for each in day.secrets if each in day.text + counted] == []
    assert not re.search(r"[0-9a-f]{8}-[0-9a-f]{4}|PURGE", counted)
    routes = {each.get("route") for each in day.lines}
    assert routes >= {"unmatched", f"{PUBLIC}/downloads/{{token}}", "/console/join/{token}"}
    assert any(each["logger"].startswith("mcp.") for each in day.lines) and "/healthz" not in routes


def test_the_metrics_follow_a_run(day):
    assert (day.waiting["testigo_runs", "queued"], day.served["testigo_runs", "queued"]) == (1, 0)
    assert day.waiting["testigo_queue_wait_seconds",] > day.served["testigo_queue_wait_seconds",] == 0
    assert day.served["testigo_http_requests_total", "POST", "/v1/test-runs", "202"] == 1
    assert day.served["testigo_http_request_duration_seconds_count", "POST", "sandbox:refunds.create", "200"] == 2
    assert [each["testigo_attempts_total", "PASS"] for each in (day.served, day.worked)] == [0, 2]
    assert day.worked["testigo_runs_ended_total", "completed", "PASS"] == 1
    assert day.worked["testigo_jobs_total", "run", "done"] == 1
    assert day.worked["testigo_events_total",] >= day.worked["testigo_commit_duration_seconds_count",] > 2
    assert day.refused == [401, 404]


def test_processes_stop_when_their_master_key_is_rotated_away(day):
    assert day.exits == [2, 2]
    assert ["has been rotated" in each["message"] for each in day.lines if each["level"] == "critical"] == [True] * 2


@pytest.mark.parametrize(
    ("settings", "headers", "status"),
    [
        ({}, {"X-Forwarded-For": "127.0.0.1"}, 401),
        ({"public_url": "https://testigo.example.com"}, {}, 401),
        ({"metrics_token": SCRAPER}, {"Authorization": "Bearer año"}, 401),
        ({"metrics_token": SCRAPER, "public_url": "https://a.example"}, {"Authorization": f"Bearer {SCRAPER}"}, 200),
    ],
)
def test_a_service_that_others_can_reach_wants_the_token(tmp_path, settings, headers, status):
    with serving(Settings(tmp_path, **settings), "127.0.0.1", 0, work=False, monitored=True) as running:
        assert requests.get(f"{running.url}/metrics", headers=headers).status_code == status


def test_the_metrics_say_that_the_database_is_gone(postgres, tmp_path):
    url = postgres.new_database()
    with serving(Settings(tmp_path, url), "127.0.0.1", 0, work=False, monitored=True) as running:
        up = scrape(running.url)
        with psycopg.connect(postgres.url(), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")
        down = scrape(running.url)
    assert (up["testigo_database_up",], up["testigo_runs", "running"]) == (1, 0)
    assert (down["testigo_database_up",], ("testigo_runs", "running") in down) == (0, False)


def test_a_failure_is_logged_with_its_request_and_stack_but_not_its_text(tmp_path, monkeypatch, caplog):
    def fail(*_):
        try:
            int(PRIVATE)
        except ValueError as error:
            raise ExceptionGroup(PRIVATE, [Misconfigured("Mend \ud800 it."), error]) from None

    for handler in logging.getLogger().handlers:  # pytest's report could not carry the surrogate either.
        monkeypatch.setattr(handler, "formatter", JsonLines())
    with serving(Settings(tmp_path), "127.0.0.1", 0, work=False) as running, caplog.at_level(logging.ERROR):
        monkeypatch.setattr(running.instance.store, "read", fail)
        answer = requests.get(f"{running.url}/healthz")

    line = json.loads(caplog.text)
    ours, other = line["exception"]["causes"]
    assert (line["request_id"], line["level"]) == (answer.json()["request_id"], "error")
    assert (ours["message"], other["type"], other["stack"][-1].endswith("in fail")) == (
        "Mend ? it.",
        "ValueError",
        True,
    )
    assert PRIVATE not in caplog.text


@pytest.mark.parametrize(("name", "value"), [("LOG_LEVEL", "loud"), ("METRICS_TOKEN", "x"), ("TRUSTED_PROXIES", "*")])
def test_a_bad_setting_is_refused_by_name(name, value):
    with pytest.raises(Misconfigured, match=f"TESTIGO_{name}"):
        Settings.from_environment({f"TESTIGO_{name}": value})
