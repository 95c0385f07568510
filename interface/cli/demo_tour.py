"""The demo: two sample agents, tested through the real service on a store of its own."""

import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import msgspec
import requests

from application.audit.entries import Filters
from application.audit.exporting import export_events
from application.identity.organizations import Installation, initialise
from infrastructure.settings import Settings
from interface.cli.output import print_fields, progress, write_whole
from interface.cli.results import print_comparison
from interface.cli.service import STOPPING, wait_for_signal
from interface.cli.verify import verify_bundle_file
from interface.client.operators import operator, operator_in
from interface.demo.agents import careful, next_release
from interface.demo.agents.server import serve_agent
from interface.reports.bundle import bundle_lines
from interface.reports.formats import RUN_FORMATS
from interface.server.serving import serving
from interface.views.comparisons import RunComparison

_BUNDLE = "audit-bundle.jsonl"
_CONNECTIONS = "/api/v1/public/agent-connections"
_CONNECTION = {"name": "Billing agent", "protocol": "http", "authConfig": {}, "messageConfig": {}}
_VERSIONS = {"careful": careful, "next-release": next_release}


def run_demo(out: Path, console_port: int | None = None) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory(prefix="testigo-demo-") as home,
        serving(Settings(Path(home), rate_limit=100_000), "127.0.0.1", console_port or 0) as running,
        ExitStack() as agents,
    ):
        made = initialise(
            running.instance.services,
            operator(),
            organization="Demo",
            project="Billing support",
            email="admin@localhost",
            allow_private_agents=True,
        )
        api = _Api(running.url, made.key.token)
        click.echo("Testing two versions of a billing agent. Each scenario gets a private sandbox.\n")
        urls = {label: agents.enter_context(serve_agent(agent)) for label, agent in _VERSIONS.items()}
        connection_id = api.call("POST", _CONNECTIONS, json=_CONNECTION | {"baseUrl": urls["careful"]}).json()["id"]
        runs = {label: _test(api, connection_id, label, url) for label, url in urls.items()}
        base, head = runs.values()
        comparison = api.call("GET", "/v1/test-runs/compare", params={"base": base, "head": head}).content
        click.echo()
        print_comparison(msgspec.json.decode(comparison, type=RunComparison))
        _write_reports(api, runs, comparison, out)
        with export_events(running.instance.services, operator_in(made.organization_id), Filters(), "bundle") as log:
            write_whole(out / _BUNDLE, bundle_lines(log))
        click.echo(f"  {_BUNDLE}")
        if console_port is not None:
            _stay_open(running.url, made)
            return
    click.echo("\nThe service is gone. Verifying its log from that file alone:\n")
    if not verify_bundle_file(out / _BUNDLE):
        raise SystemExit(1)


class _Api:
    def __init__(self, url: str, key: str) -> None:
        self._url = url
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.headers["Authorization"] = f"Bearer {key}"

    def call(self, method: str, path: str, **options: Any) -> requests.Response:
        response = self._session.request(method, self._url + path, timeout=120, **options)
        response.raise_for_status()
        return response


def _stay_open(url: str, made: Installation) -> None:
    stop = wait_for_signal()
    click.echo(f"\nThe console is open at {url}/console")
    print_fields({"email": made.admin_email, "password": made.admin_password, "api_key": made.key.token}, False)
    click.echo("Both sample agents are still running. Ctrl-C ends the demo, and deletes its data.")
    stop.wait()
    click.echo(STOPPING, err=True)


def _test(api: _Api, connection_id: str, label: str, agent_url: str) -> str:
    api.call("PATCH", f"{_CONNECTIONS}/{connection_id}", json={"baseUrl": agent_url})
    build = api.call("POST", "/v1/agent-builds", json={"agent_connection_id": connection_id, "label": label}).json()
    run = api.call("POST", "/v1/test-runs", json={"agent_build_id": build["agent_build_id"], "label": label}).json()
    with progress(f"{label:12}", run["progress"]["attempts_total"]) as report:
        while run["verdict"] is None:
            time.sleep(0.1)
            run = api.call("GET", f"/v1/test-runs/{run['test_run_id']}").json()
            report(run["progress"]["attempts_done"])
    return str(run["test_run_id"])


def _write_reports(api: _Api, runs: dict[str, str], comparison: bytes, out: Path) -> None:
    click.echo(f"\nThe reports are in {out.resolve()}")
    for label, run_id in runs.items():
        files = {name: out / f"{label}.{each.extension}" for name, each in RUN_FORMATS.items()}
        for name, file in files.items():
            file.write_bytes(api.call("GET", f"/v1/test-runs/{run_id}/export", params={"format": name}).content)
        click.echo("  " + "  ".join(file.name for file in files.values()))
    (out / "comparison.json").write_bytes(msgspec.json.format(comparison))
    click.echo("  comparison.json")
