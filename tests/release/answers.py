"""What the GET routes and the commands say about a store, so that later code can be asked the same."""

from tests.support.api import PUBLIC

_ID_NAMES = ("id", "test_run_id", "scenario_id", "agent_build_id", "user_id", "world_id")
# Their items can each be read too.
_LISTS = (
    *(f"/v1/{kind}" for kind in ("test-runs", "schedules", "agent-builds", "users", "worlds")),
    *(f"{PUBLIC}/{kind}" for kind in ("agent-connections", "test-cases", "test-suites", "test-plans", "executions")),
)
_OTHERS = (
    *(f"/v1/{kind}" for kind in ("me", "sessions", "oauth-grants", "invitations", "keys", "projects", "organization")),
    "/v1/organization/usage",
    "/v1/overview",
    "/v1/scenarios",
    "/v1/audit/checkpoint",
    "/v1/audit/verifier-key",
    "/v1/audit/consistency?from=7",
    "/v1/audit/events/50",
    "/v1/audit/events/50/proof",
    "/v1/audit/events?limit=20",
    "/v1/audit/events?action=erasure.performed",
)


def questions(story):
    api, evaluation = story.api, f"{PUBLIC}/evaluations/{story.evaluation['id']}"
    base, head = story.passed["test_run_id"], story.failed["test_run_id"]
    paths = [
        *_LISTS,
        *_OTHERS,
        evaluation,
        f"{evaluation}/report",
        f"{PUBLIC}/executions/{story.execution['id']}/evaluations",
        f"/v1/test-runs/compare?base={base}&head={head}",
        f"/v1/architect/drafts/{story.drafts['draft_set_id']}",
        f"/v1/redteam/runs/{story.redteam['test_run_id']}",
        f"/v1/audit/resources/{story.case['id']}/history",
        f"/v1/audit/resources/{story.connection['id']}",
    ]
    for path in _LISTS:
        for item in _items(ask(api, story.admin, path)):
            paths.append(f"{path}/{next(item[name] for name in _ID_NAMES if name in item)}")
    for run in map(api.read, api.get("/v1/test-runs")["data"]):
        attempts = (attempt for case in run["scenarios"] for attempt in case["attempts"])
        paths += [f"/v1/test-runs/{run['test_run_id']}/attempts/{each['attempt_id']}" for each in attempts]
    org = f"--org {api.organization_id}"
    return paths, ["org list", f"org show {org}", *(f"{noun} list {org}" for noun in ("project", "key", "user"))]


def ask(api, admin, path):
    """With the key, unless the route is only for people."""
    personal = path.startswith(tuple(f"/v1/{kind}" for kind in ("me", "sessions", "oauth-", "invitations", "users")))
    answer = (admin if personal else api).request("GET", path)
    assert answer.status_code == 200, f"{path}: {answer.text}"
    return _without_wording(answer.json()) if "json" in answer.headers["Content-Type"] else answer.text


def _items(page):
    return page if isinstance(page, list) else next(value for value in page.values() if isinstance(value, list))


def _without_wording(value):
    """The sentence that tells an audit event is for people, and may be reworded."""
    if isinstance(value, list):
        return [_without_wording(each) for each in value]
    if isinstance(value, dict):
        return {
            name: _without_wording(each) for name, each in value.items() if name != "summary" or "action" not in value
        }
    return value
