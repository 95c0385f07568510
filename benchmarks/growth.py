"""From 100,000 events in one organisation's log to 1,000,000."""

import shutil
import time
from statistics import median
from typing import Any

import requests

from benchmarks.rig import Rig, report, testigo
from benchmarks.service import session_of

SMALL, LARGE = 100_000, 1_000_000
_CASES, _REPEATS = 2000, 4


def on_sqlite(rig: Rig) -> None:
    _grow(rig, None)


def on_postgresql(rig: Rig) -> None:
    _grow(rig, rig.postgres.new_database())


def _grow(rig: Rig, database_url: str | None) -> None:
    """The log is filled by real runs. A copy is kept at the smaller size, so that both can be measured in turns."""
    large, agent = rig.home(database_url), rig.serve("agent", 0)
    api = large.init()
    server = large.serve()
    base, head = (api.run(agent)["test_run_id"] for _ in range(2))
    token = session_of(large, api)
    server.terminate()
    server.wait()
    file = rig.ci_file(agent, _CASES, _REPEATS)
    sizes = [_fill(large, file, SMALL)]
    small = rig.home(database_url and rig.postgres.new_database(copy_of=database_url))
    shutil.copytree(large.path, small.path)
    sizes.append(_fill(large, file, LARGE))
    report("events", f"{sizes[1] / sizes[0]:.1f}×", f"{sizes[0]:,} and {sizes[1]:,}")
    paths = {
        "a poll": f"/v1/test-runs/{head}",
        "a page of runs": "/v1/test-runs?limit=5",
        "a page of the log, by action": "/v1/audit/events?action=attempt.*",
        "a page of the log, by actor": f"/v1/audit/events?actor={api.key[:17]}",
        "a proof": f"/v1/audit/events/{SMALL // 2}/proof",
        "a compare": f"/v1/test-runs/compare?base={base}&head={head}",
    }
    _compare_reads(small, large, token, paths)
    for command in (("rebuild",), ("audit", "verify")):
        before, after = (testigo(home, *command) for home in (small, large))
        each, memory = after.seconds / sizes[1] / (before.seconds / sizes[0]), after.mebibytes / before.mebibytes
        name = " ".join(command)
        report(f"{name}: time for each event", f"{each:.2f}×", f"{before.seconds:.0f} s, {after.seconds:.0f} s")
        report(f"{name}: peak memory", f"{memory:.2f}×", f"{before.mebibytes:.0f} MiB, {after.mebibytes:.0f} MiB")


def _fill(home: Any, file: object, events: int) -> int:
    while True:
        testigo(home, "run", file)
        if (size := int(home.json("audit", "log", "--limit", 1)[0]["position"])) >= events:
            return size


def _compare_reads(small: Any, large: Any, token: str, paths: dict[str, str]) -> None:
    for home in (small, large):
        home.serve()
    with requests.Session() as session:
        session.headers["Authorization"] = f"Bearer {token}"

        def seconds(url: str) -> float:
            began = time.perf_counter()
            session.get(url).raise_for_status()
            return time.perf_counter() - began

        for what, path in paths.items():
            rounds = [(seconds(small.url + path), seconds(large.url + path)) for _ in range(30)]
            before, after = (median(side) * 1000 for side in zip(*rounds, strict=True))
            report(what, f"{after / before:.2f}×", f"{before:.1f} ms, {after:.1f} ms", "2×", after < 2 * before)
    small.close()
    large.close()
