"""testigo run --replay"""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from dataclasses import replace
from pathlib import Path

import click

from domain.cases.selection import Selection
from domain.common.verdicts import Verdict
from domain.common.wording import counted
from infrastructure.files.ci_file import placing_in, read_tests
from interface.cli.output import plain, print_json
from interface.cli.results import print_check, verdict_text
from interface.client.backend import open_backend
from interface.views.replays import CaseReplay, FileReplay
from interface.wording.figures import counts_text


def replay_file(
    file: Path, run: str, replaced: Sequence[str], selection: Selection, project_id: str | None, as_json: bool
) -> Verdict:
    warnings: list[str] = []
    tests = replace(read_tests(file, os.environ, warnings.append, replaced), selection=selection)
    with open_backend(project_id) as backend, placing_in(file, tests):
        replay = backend.replay(run, tests)
    for warning in (*warnings, *replay.warnings):
        click.echo(f"Warning: {plain(warning)}", err=True)
    if as_json:
        print_json(replay)
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        _print_replay(replay)
    return replay.verdict


def _print_replay(replay: FileReplay) -> None:
    for case in replay.cases:
        if not (case.verdict is case.original_verdict is Verdict.PASS):
            _print_case(case)
    click.echo(f"\nReplay of run {replay.replayed_run_number}: {counts_text(replay.counts)}.")
    click.echo(f"{counted(replay.changed, 'verdict')} changed.")
    if replay.left_out:
        click.echo(f"{counted(replay.left_out, 'case')} of the run had no match among those replayed.")
    note = "This is a replay. No agent was called and no run was stored, so it is neither a gate nor a baseline."
    click.echo(f"{verdict_text(replay.verdict)}: {note}")


def _print_case(case: CaseReplay) -> None:
    key = f" [{plain(case.template_key)}]" if case.template_key else ""
    before = "as before" if case.verdict is case.original_verdict else f"was {case.original_verdict or 'not run'}"
    click.echo(f"{verdict_text(case.verdict)} {plain(case.name)}{key} ({before})")
    attempts = [each for each in case.attempts if each.verdict is Verdict.FAIL]
    failed = {check.name: check for attempt in attempts for check in attempt.checks if not check.passed}
    for check in failed.values():
        print_check(check)
    if case.reason and not failed:
        click.echo(f"    {plain(case.reason)}")
