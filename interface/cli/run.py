"""testigo run"""

import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import TYPE_CHECKING

import click

from domain.common.errors import Conflict, Refusal
from domain.common.verdicts import Verdict
from interface.cli.options import NAME, OUTPUT, RUN, json_option, project_option
from interface.cli.output import plain, print_json, progress, write_whole

if TYPE_CHECKING:
    from application.runs.ci.request import FileRun
    from interface.client.backend import Backend
    from interface.views.run_shapes import RunSummary

_EXIT_CODES = {Verdict.PASS: 0, Verdict.FAIL: 1, Verdict.INCONCLUSIVE: 3}


def _rate(text: str) -> Decimal:
    try:
        rate = Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 <= rate <= 1 and rate == round(rate, 9):
            return rate
    except InvalidOperation:
        pass
    raise ValueError("Give a share from 0 to 1, such as 0.95, or a percentage, such as 95%.")


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 65536):
        raise ValueError("Give HOST:PORT, such as 0.0.0.0:7879.")
    return host.strip("[]"), int(port)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), default="testigo.yaml")
@click.option("--baseline", type=RUN, metavar="RUN|last", help="Forgive the failures that this run had.")
@click.option("--min-pass-rate", type=_rate, metavar="R", help="The share of cases that must pass.")
@click.option("--only-failed", type=RUN, metavar="RUN|last", help="Run only the cases that did not pass there.")
@click.option("--label", type=NAME, help="What is being tested, such as a commit.")
@click.option("--junit", type=OUTPUT, help="Write JUnit XML.")
@click.option("--pdf", type=OUTPUT, help="Write the PDF report.")
@click.option("--markdown", type=OUTPUT, help="Write a summary for a pull request.")
@click.option("--listen", type=_address, metavar="HOST:PORT", default="127.0.0.1:0", help="Where to serve the sandbox.")
@project_option
@json_option
def run(
    file: Path,
    baseline: str | None,
    min_pass_rate: Decimal | None,
    only_failed: str | None,
    label: str | None,
    junit: Path | None,
    pdf: Path | None,
    markdown: Path | None,
    listen: tuple[str, int],
    project_id: str | None,
    as_json: bool,
) -> None:
    """Test the agent that FILE describes, here or on the server that TESTIGO_URL names.

    Exits 0 on PASS, 1 on FAIL, 2 on bad usage or a bad file, and 3 on INCONCLUSIVE.
    """
    from application.runs.ci.request import LAST
    from infrastructure.files.ci_file import placing_in, read_ci_file
    from interface.cli.results import print_gate
    from interface.client.backend import open_backend, server_url
    from interface.reports.gate_markdown import gate_markdown

    warnings: list[str] = []
    name = _shared_name(file) if server_url() else file.resolve().as_posix()
    request = read_ci_file(file, os.environ, name, warnings.append)
    request = replace(request, only_failed=only_failed, label=label or request.label)
    warnings += request.warnings
    for warning in warnings:
        click.echo(f"Warning: {plain(warning)}", err=True)
    has_scenarios = request.all_scenarios or request.scenario_keys or request.scenarios
    with _crash_is_inconclusive(), open_backend(project_id, listen if has_scenarios else None) as backend:
        if baseline and baseline != LAST:
            base = backend.find(baseline)
            if base.verdict is None:
                raise Conflict(f"Run {base.number} is still {base.status}, so it cannot be a baseline.")
        with placing_in(file, request):
            started, interrupted = _start(backend, request)
        try:
            if only_failed and started.verdict:
                click.echo(f"Nothing failed in run {started.number}, so this is its result.", err=True)
            else:
                _wait_or_cancel(backend, started, interrupted)
                backend.wait_for_evaluation(started)
            report = backend.gate(started.test_run_id, baseline, min_pass_rate)
            if as_json:
                print_json(backend.read(started.test_run_id))
        except (Refusal, KeyboardInterrupt) as error:
            click.echo(f"Run {started.number} has no verdict here. {plain(error)}", err=True)
            raise SystemExit(_EXIT_CODES[Verdict.INCONCLUSIVE]) from None
        with redirect_stdout(sys.stderr) if as_json else nullcontext():
            print_gate(report, wanted_baseline=baseline is not None)
        for format, target in {"junit": junit, "pdf": pdf}.items():
            if target:
                write_whole(target, [backend.export(started.test_run_id, format)])
        if markdown:
            write_whole(markdown, [gate_markdown(report, warnings).encode()])
    raise SystemExit(_EXIT_CODES[report.gate])


@contextmanager
def _crash_is_inconclusive() -> Iterator[None]:
    """Python would exit with 1, which here means that the agent failed."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception:
        click.echo(f"{traceback.format_exc()}Testigo itself failed, which says nothing about the agent.", err=True)
        raise SystemExit(_EXIT_CODES[Verdict.INCONCLUSIVE]) from None


def _shared_name(file: Path) -> str:
    """Returns the file's path within its git repository, which is the same in every checkout."""
    file = file.resolve()
    root = next((folder for folder in file.parents if (folder / ".git").exists()), Path.cwd())
    return Path(os.path.relpath(file, root)).as_posix()


def _start(backend: "Backend", request: "FileRun") -> tuple["RunSummary", bool]:
    """A first Ctrl-C waits for the run to exist, so that it can be canceled."""
    interruptions = []

    def remember(*_: object) -> None:
        interruptions.append(True)
        on_signal(signal.default_int_handler)

    on_signal(remember)
    return backend.start(request), bool(interruptions)


def _wait_or_cancel(backend: "Backend", started: "RunSummary", interrupted: bool) -> None:
    try:
        on_signal(signal.default_int_handler)
        if interrupted:
            raise KeyboardInterrupt
        with progress(f"Run {started.number}", started.progress.attempts_total) as report:
            backend.wait(started, report)
    except KeyboardInterrupt:
        click.echo(f"Canceling run {started.number}.", err=True)
        backend.cancel(started)


def on_signal(handler: "signal._HANDLER") -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, handler)
