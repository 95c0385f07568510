"""One good request for each route. A test fails if a route has none, so rules over all routes stay whole."""

from dataclasses import dataclass

from tests.support.api import PUBLIC


@dataclass(frozen=True)
class Sample:
    method: str
    template: str
    ids: dict
    body: dict | None = None
    query: dict | None = None
    recorded: bool = False
    """A GET that leaves an event."""
    for_keys: bool = True

    @property
    def operation(self):
        return self.method, self.template

    def send(self, client):
        return client.request(self.method, self.template.format(**self.ids), json=self.body, params=self.query)


def sample_requests(api, agent):
    """In an order in which each succeeds."""
    hanging = f"{agent.url}/hang"
    agent.handler = lambda request: agent.closing.wait() if request.path == "/hang" else "Hello."
    run = api.run(agent.url, "refund_full")
    open_run = api.start("refund_full", agent_build_id=api.build(hanging))
    scenario = api.get("/v1/scenarios")["data"][-1]
    run_id, connection_id, build_id = run["test_run_id"], run["agent_connection_id"], run["agent_build_id"]
    attempt_id = run["scenarios"][0]["attempts"][0]["attempt_id"]
    position = api.get("/v1/audit/events", action="run.finished")["data"][0]["position"]
    connection = {"name": "Other", "protocol": "http", "baseUrl": agent.url, "authConfig": {}, "messageConfig": {}}
    return [
        Sample("GET", f"{PUBLIC}/agent-connections", {}),
        Sample("POST", f"{PUBLIC}/agent-connections", {}, connection),
        Sample("GET", f"{PUBLIC}/agent-connections/{{id}}", {"id": connection_id}),
        Sample("GET", "/v1/agent-builds", {}),
        Sample("POST", "/v1/agent-builds", {}, {"agent_connection_id": connection_id, "label": "v2"}),
        Sample("GET", "/v1/agent-builds/{id}", {"id": build_id}),
        Sample("GET", "/v1/scenarios", {}),
        Sample("POST", "/v1/scenarios", {}, scenario["definition"] | {"key": "mine"}),
        Sample("GET", "/v1/scenarios/{id}", {"id": scenario["scenario_id"]}),
        Sample("PATCH", "/v1/scenarios/{id}", {"id": scenario["scenario_id"]}, {"name": "Renamed"}),
        Sample("DELETE", "/v1/scenarios/{id}", {"id": scenario["scenario_id"]}),
        Sample("GET", "/v1/test-runs", {}),
        Sample("POST", "/v1/test-runs", {}, {"agent_build_id": build_id, "scenario_keys": ["refund_full"]}),
        Sample("GET", "/v1/test-runs/compare", {}, query={"base": run_id, "head": run_id}),
        Sample("GET", "/v1/test-runs/{id}", {"id": run_id}),
        Sample("POST", "/v1/test-runs/{id}/cancel", {"id": open_run["test_run_id"]}),
        Sample("GET", "/v1/test-runs/{id}/attempts/{attempt_id}", {"id": run_id, "attempt_id": attempt_id}),
        Sample("GET", "/v1/test-runs/{id}/export", {"id": run_id}, recorded=True),
        Sample("GET", "/v1/keys", {}),
        Sample("GET", "/v1/audit/events", {}),
        Sample("GET", "/v1/audit/events/{position}", {"position": position}),
        Sample("GET", "/v1/audit/events/{position}/proof", {"position": position}),
        Sample("GET", "/v1/audit/checkpoint", {}),
        Sample("GET", "/v1/audit/verifier-key", {}),
        Sample("GET", "/v1/audit/consistency", {}, query={"from": 1}),
        Sample("GET", "/v1/audit/resources/{id}", {"id": run_id}),
        Sample("GET", "/v1/audit/resources/{id}/history", {"id": run_id}),
        Sample("GET", "/v1/audit/export", {}, recorded=True),
        Sample("POST", "/v1/audit/erasures", {}, {"subject_id": run_id, "reason": "Asked."}, for_keys=False),
    ]
