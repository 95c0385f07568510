"""python -m tests.chaos [--seed N] [--faults N]"""

import os
import random
import shutil
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import click

from tests.chaos.checks import CHECKS, broken_promises
from tests.chaos.faults import ON_POSTGRESQL, ON_SQLITE
from tests.chaos.trial import run_trial
from tests.support.postgres import find_binaries, running_cluster


@click.command()
@click.option("--seed", default=1, show_default=True, help="Settles the faults' order, pauses and lengths.")
@click.option("--faults", type=click.IntRange(3), default=54, show_default=True, help="A third are on SQLite.")
def chaos(seed, faults):
    """Put both deployments through faults under load. Exits 1 if a promise is broken."""
    binaries = find_binaries()
    if binaries is None:
        raise click.UsageError("PostgreSQL's server programs (initdb, postgres) were not found.")
    for name in [name for name in os.environ if name.startswith("TESTIGO_")]:
        del os.environ[name]
    folder = Path(tempfile.mkdtemp(prefix="testigo-chaos-"))
    click.echo(f"Seed {seed}. The logs are in {folder}, which is kept if anything fails.")
    with running_cluster(binaries, fsync=True) as cluster, ThreadPoolExecutor() as threads:
        trials = [
            threads.submit(_try, folder / "PostgreSQL", cluster, ON_POSTGRESQL, faults - faults // 3, seed),
            threads.submit(_try, folder / "SQLite", None, ON_SQLITE, faults // 3, seed),
        ]
    held = [_sum_up(*trial.result()) for trial in trials]
    if not all(held):
        raise SystemExit(1)
    shutil.rmtree(folder)


def _try(folder, cluster, kinds, count, seed):
    faults, landed = list(islice(cycle(kinds), count)), []
    random.Random(seed).shuffle(faults)

    def report(one):
        landed.append(one)
        click.echo(
            f"{folder.name} {len(landed)}/{count} {one.fault}: {one.what}. Working {one.recovery_s:.1f} s later."
        )

    folder.mkdir()
    return folder.name, landed, run_trial(folder, cluster, faults, seed, report)


def _sum_up(name, landed, record):
    click.echo(f"\n{name}: {len(landed)} faults landed")
    for fault, times in sorted(Counter(each.fault for each in landed).items()):
        slowest = max(each.recovery_s for each in landed if each.fault == fault)
        click.echo(f"  {times:3} {fault:28} working again within {slowest:.1f} s")
    for title, counts in (
        ("answers", Counter(str(each.status or "none") for each in record.exchanges)),
        ("verdicts", Counter(each["facts"]["result"]["verdict"] for each in record.of("attempt.finished"))),
        ("events", Counter(each["topic"] for each in record.of("run.queued", "run.resumed", "attempt.restarted"))),
    ):
        click.echo(f"  {title}: " + ", ".join(f"{count:,} × {what}" for what, count in sorted(counts.items())))
    commands = sum(bool(each.made) for each in record.exchanges)
    click.echo(f"  acknowledged: {commands:,} commands, {len(record.sandbox_calls):,} sandbox calls")
    click.echo(f"  the agent hid {len(record.hidden_errors):,} errors, in {len(set(record.hidden_errors)):,} attempts")
    broken = broken_promises(record)
    for check in CHECKS:
        click.echo(f"  {'BROKEN' if check in broken else 'ok':6} {check.__name__.replace('_', ' ')}")
        for problem in broken.get(check, [])[:10]:
            click.echo(f"           {problem}")
    return not broken


chaos()
