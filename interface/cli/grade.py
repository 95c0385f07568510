"""testigo grade"""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stdout
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from domain.common.errors import Invalid
from domain.common.verdicts import Verdict
from interface.cli.exit_codes import EXIT_CODES, crash_is_inconclusive
from interface.cli.options import OUTPUT, RUN, json_option, project_option
from interface.cli.output import plain, progress, write_whole
from interface.cli.signals import on_signal

if TYPE_CHECKING:
    from interface.client.backend import Backend
    from interface.views.gradings import GradingDetail, GradingResult

_KEY = re.compile(r"[a-z][a-z0-9_]*")
_MOST_SHOWN = 100
_LOG = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("policy")
@click.argument("more_runs", type=RUN, nargs=-1, metavar="")
@click.option("--run", "runs", type=RUN, multiple=True, metavar="RUN...", help="Grade the attempts of these runs.")
@click.option("--from", "start", metavar="DATE", help="Grade the runs that ended on this day (UTC) or later.")
@click.option("--to", "end", metavar="DATE", help="The last day of the period, which is included.")
@click.option("--conversations", "log", type=_LOG, help="Import a JSON or JSON Lines log, and grade it.")
@click.option("--shows-calls", is_flag=True, help="The log records tool calls, so if it has none, none were made.")
@click.option("--junit", type=OUTPUT, help="Write JUnit XML.")
@click.option("--pdf", type=OUTPUT, help="Write the PDF report.")
@project_option
@json_option
def grade(
    policy: str,
    more_runs: tuple[str, ...],
    runs: tuple[str, ...],
    start: str | None,
    end: str | None,
    log: Path | None,
    shows_calls: bool,
    junit: Path | None,
    pdf: Path | None,
    project_id: str | None,
    as_json: bool,
) -> None:
    """Judge recorded conversations by POLICY, which is a file or a stored policy's key. No agent is called.

    Exits 0 on PASS, 1 on FAIL, 2 on bad usage or a bad file, and 3 on INCONCLUSIVE.
    """
    if end is not None and start is None:
        raise Invalid("--to", "Give --from too.")
    if sum((bool(runs), start is not None, log is not None)) != 1 or (more_runs and not runs):
        raise Invalid("", "Say what to grade, with exactly one of --run, --from and --conversations.")
    if shows_calls and not log:
        raise Invalid("--shows-calls", "It describes a log, so give --conversations too.")
    if "last" in (runs := (*runs, *more_runs)):
        raise Invalid("--run", "Give a run's number or its id.")

    from application.gradings.starting import GradingRequest, parse_period
    from infrastructure.files.ci_file.policies import read_policy_file
    from interface.client.backend import open_backend
    from interface.client.log_import import import_log

    try:
        first, last = parse_period(start, end)
    except Invalid as invalid:
        raise Invalid(f"--{invalid.field}", invalid.problem) from None
    document = None if _KEY.fullmatch(policy) and not Path(policy).is_file() else read_policy_file(Path(policy))
    with crash_is_inconclusive(), open_backend(project_id) as backend:
        run_ids = [backend.find(each).test_run_id for each in runs]
        policy_id = None if document else backend.gradings.policy_id(policy)
        import_id = import_log(backend, log, shows_calls).conversation_import_id if log else None
        started = backend.gradings.start(GradingRequest(policy_id, run_ids, first, last, import_id, document))
        grading = _wait_or_cancel(backend, started)
        if as_json:
            _print_json(grading, _results(backend, grading))
        with redirect_stdout(sys.stderr) if as_json else nullcontext():
            _print_grading(backend, grading)
        for format, target in {"junit": junit, "pdf": pdf}.items():
            if target:
                write_whole(target, backend.gradings.export(grading.grading_id, format))
    raise SystemExit(EXIT_CODES[grading.verdict or Verdict.INCONCLUSIVE])


def _wait_or_cancel(backend: "Backend", started: "GradingDetail") -> "GradingDetail":
    try:
        on_signal(signal.default_int_handler)
        with progress(f"Grading {started.number}", started.planned) as report:
            return backend.gradings.wait(started.grading_id, report)
    except KeyboardInterrupt:
        click.echo(f"Canceling grading {started.number}.", err=True)
        return backend.gradings.cancel(started.grading_id)


def _results(backend: "Backend", grading: "GradingDetail", verdict: Verdict | None = None) -> Iterator["GradingResult"]:
    cursor = None
    while True:
        page = backend.gradings.results(grading.grading_id, verdict, cursor)
        yield from page.data
        if (cursor := page.next_cursor) is None:
            return


def _print_json(grading: "GradingDetail", results: Iterator["GradingResult"]) -> None:
    """A line for each result, so that they are never all in memory."""
    head = {"grading_id": grading.grading_id, "verdict": grading.verdict, "counts": grading.counts}
    click.echo(msgspec.json.encode(head)[:-1] + b',"results":[', nl=False)
    for index, result in enumerate(results):
        shown = {name: getattr(result, name) for name in ("id", "verdict", "original_verdict", "failed_checks")}
        click.echo((b",\n" if index else b"\n") + msgspec.json.encode(shown), nl=False)
    click.echo(b"\n]}")


def _print_grading(backend: "Backend", grading: "GradingDetail") -> None:
    from interface.cli.results import verdict_text
    from interface.client.backend import server_url
    from interface.wording.gradings import notes_on, result_lines, source_text, title_of

    counts = grading.counts
    for verdict, count in {Verdict.FAIL: counts.failed, Verdict.INCONCLUSIVE: counts.inconclusive}.items():
        for result in islice(_results(backend, grading, verdict), min(count, _MOST_SHOWN)):
            before = f" (was {result.original_verdict} in its run)" if result.original_verdict else ""
            click.echo(f"{verdict_text(verdict)} {plain(title_of(result))}{before}")
            click.echo("\n".join(f"    {plain(line)}" for line in result_lines(result)))
        if count > _MOST_SHOWN:
            click.echo(f"{verdict_text(verdict)} and {count - _MOST_SHOWN:,} more. --junit and --json list them all.")
    click.echo(f"\nGrading {grading.number} of {source_text(grading)}. Id: {grading.grading_id}")
    click.echo(f"Policy: {plain(grading.policy_name)} [{grading.policy_key}], version {grading.policy_version}")
    for note in notes_on(grading):
        click.secho(plain(note), fg="yellow")
    tally = f"{counts.passed:,} passed, {counts.failed:,} failed, {counts.inconclusive:,} inconclusive"
    click.echo(f"{verdict_text(grading.verdict)}: {tally}, of {grading.planned:,}.")
    if grading.verdict is not Verdict.PASS and (server := server_url()):
        page = f"{server}/console/projects/{grading.project_id}/gradings/{grading.grading_id}"
        click.echo(f"\nTo see what happened, open {page}", err=True)
