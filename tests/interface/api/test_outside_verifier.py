"""Go's sumdb packages, which share no code with us, check what the routes serve."""

import os
import shutil
import subprocess
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from domain.identity.keys import Scope
from tests.support.tenants import Tenant

GOPATH = Path("/usr/share/gocode")


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    if not (shutil.which("go") and (GOPATH / "src/golang.org/x/mod/sumdb").is_dir()):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("The outside verifier needs Debian's golang-go and golang-golang-x-mod-dev.")
    folder = tmp_path_factory.mktemp("go")
    offline = {"GO111MODULE": "off", "GOPROXY": "off", "GOTELEMETRY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}
    subprocess.run(
        ["go", "build", "-o", folder / "verifier", Path(__file__).with_name("outside_verifier.go")],
        env=os.environ | offline | {"GOPATH": str(GOPATH), "GOCACHE": str(folder / "cache")},
        check=True,
    )
    return folder / "verifier"


@pytest.fixture
def go(program, api):
    """What the verifier says, given the log's published key."""
    key = text(api, "verifier-key").strip()

    def run(command, *arguments):
        result = subprocess.run([program, command, key, *arguments], capture_output=True, encoding="utf-8")
        assert result.returncode == result.stdout.startswith("rejected"), result.stderr
        return result.stdout.strip()

    return run


def text(api, path):
    response = api.request("GET", f"/v1/audit/{path}")
    assert response.status_code == 200, response.text
    return response.content.decode()


def size_of(checkpoint):
    return int(checkpoint.split("\n")[1])


def grow(api, events):
    """The checkpoint after each new event."""
    return [api.issue(Scope.READ) and text(api, "checkpoint") for _ in range(events)]


def hashes_between(api, old, new):
    return api.get("/v1/audit/consistency", **{"from": size_of(old), "to": size_of(new)})["hashes"]


def test_go_accepts_our_checkpoint_and_no_other(api, go, service):
    checkpoint = text(api, "checkpoint")
    size = size_of(checkpoint)
    assert go("checkpoint", checkpoint) == f"size {size}"
    assert "rejected: invalid signature" in go("checkpoint", checkpoint.replace(f"\n{size}\n", f"\n{size - 1}\n"))
    assert "rejected: note has no verifiable signatures" in go("checkpoint", text(Tenant(service), "checkpoint"))


def test_go_finds_each_event_in_the_log(api, go):
    size = size_of(grow(api, 12)[-1])
    positions = [row["position"] for row in api.get("/v1/audit/events", limit=40)["data"]]
    assert len(positions) > 12
    for position in positions:
        leaf = api.get(f"/v1/audit/events/{position}")["leaf"]
        assert go("inclusion", text(api, f"events/{position}/proof"), leaf) == f"index {position - 1} of {size}"


def test_go_rejects_a_changed_leaf(api, go):
    position = size_of(grow(api, 3)[0])
    proof, leaf = text(api, f"events/{position}/proof"), api.get(f"/v1/audit/events/{position}")["leaf"]
    changed = b64encode(b64decode(leaf).replace(b'"operator"', b'"system:x"')).decode()
    assert go("inclusion", proof, leaf).startswith("index")
    assert go("inclusion", proof, changed) == "rejected: invalid transparency proof"


def test_go_agrees_that_the_log_only_grew(api, go):
    checkpoints = grow(api, 17)
    for old, new in [*((each, checkpoints[-1]) for each in checkpoints), *((checkpoints[0], e) for e in checkpoints)]:
        assert go("consistency", old, new, *hashes_between(api, old, new)) == f"{size_of(old)} grew to {size_of(new)}"


def test_go_rejects_the_consistency_proof_of_other_sizes(api, go):
    old, middle, new = grow(api, 3)
    assert go("consistency", old, new, *hashes_between(api, old, middle)) == "rejected: invalid transparency proof"
