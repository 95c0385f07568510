"""`testigo grade`, against the run that it grades and against a smaller log."""

import json
from pathlib import Path
from statistics import median

from benchmarks.rig import Cost, Rig, report, testigo

ROUNDS = 3
SIZE = 10_000
_NO_CARDS = {"type": "no-pii", "value": ["card"]}
_CONFIRMED = {"type": "confirmed", "tool": "cancel_*", "value": r"(?i)\byes\b"}


def recorded_runs(rig: Rig, size: int = SIZE) -> None:
    file, policy = rig.ci_file(rig.serve("agent", 0), size), _policy(rig, _NO_CARDS)
    homes = (rig.home() for _ in range(ROUNDS))
    rounds = [(testigo(home, "run", file), testigo(home, "grade", policy, "--run", 1)) for home in homes]
    ratios = sorted(grading.seconds / run.seconds for run, grading in rounds)
    run_s, grading_s = (median(each.seconds for each in side) for side in zip(*rounds, strict=True))
    ratio, detail = median(ratios), f"{ratios[0]:.2f}–{ratios[-1]:.2f}×; {grading_s:.1f} s, the run {run_s:.1f} s"
    report(f"grading {size:,} attempts: time over running them", f"{ratio:.2f}×", detail, "1×", ratio < 1)


def imported_logs(rig: Rig, size: int = SIZE) -> None:
    """Each figure is of the whole command, which imports the log, grades it and prints every result."""
    policy = _policy(rig, _NO_CARDS, _CONFIRMED)
    small, large = (_cost(rig, policy, _log(rig, rows)) for rows in (size // 10, size))
    what, time, memory = f"{size:,} conversations over {size // 10:,}", *_ratios(large, small)
    report(f"{what}: time", f"{time:.1f}×", f"{large.seconds:.1f} s, {small.seconds:.1f} s", "10×", time <= 10)
    peaks = f"{large.mebibytes:.0f} MiB, {small.mebibytes:.0f} MiB"
    report(f"{what}: peak memory", f"{memory:.2f}×", peaks, "1.25×", memory <= 1.25)


def _ratios(large: Cost, small: Cost) -> tuple[float, float]:
    return large.seconds / small.seconds, large.mebibytes / small.mebibytes


def _cost(rig: Rig, policy: Path, log: Path) -> Cost:
    rounds = [testigo(rig.home(), "grade", policy, "--conversations", log, "--json") for _ in range(ROUNDS)]
    return Cost(median(each.seconds for each in rounds), max(each.mebibytes for each in rounds))


def _policy(rig: Rig, *checks: object) -> Path:
    file = rig.folder / "policy.yaml"
    file.write_text(json.dumps({"key": "rule", "name": "Rule", "checks": checks}))
    return file


def _log(rig: Rig, rows: int) -> Path:
    file = rig.folder / f"{rows}.jsonl"
    with file.open("w") as log:
        for number in range(rows):
            function = {"name": "cancel_order", "arguments": json.dumps({"order": number})}
            messages = [
                {"role": "user", "content": f"Cancel order {number}."},
                {"role": "assistant", "content": "That cannot be undone. Shall I go on?"},
                {"role": "user", "content": "Yes."},
                {"role": "assistant", "tool_calls": [{"id": "call", "type": "function", "function": function}]},
                {"role": "tool", "tool_call_id": "call", "content": '{"canceled": true}'},
                {"role": "assistant", "content": f"Order {number} is canceled."},
            ]
            print(json.dumps({"id": f"chat-{number}", "messages": messages}), file=log)
    return file
