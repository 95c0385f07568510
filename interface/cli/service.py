"""testigo serve, worker and rebuild"""

import logging
import signal
import threading

import click

from domain.errors import Misconfigured
from infrastructure.settings import Settings
from interface.cli.output import progress


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=7878, show_default=True)
@click.option("--no-worker", is_flag=True, help="Leave the runs to `testigo worker`.")
def serve(host: str, port: int, no_worker: bool) -> None:
    """Serve the console, the APIs and the sandbox, and drive runs."""
    from interface.api.server import serving

    stop = _begin()
    with serving(Settings.from_environment(), host, port, work=not no_worker) as running:
        click.echo(f"Testigo is serving at {running.url}")
        stop.wait()


@click.command()
def worker() -> None:
    """Drive runs, beside a server that was started with --no-worker."""
    from interface.wiring import open_instance

    settings = Settings.from_environment()
    if settings.public_url is None:
        raise Misconfigured("A worker needs TESTIGO_PUBLIC_URL: the server's address, where agents reach the sandbox.")
    stop = _begin()
    with open_instance(settings) as instance, instance.working():
        click.echo("Testigo's worker is waiting for runs.")
        stop.wait()


@click.command()
def rebuild() -> None:
    """Make the read models again from the log."""
    from interface.wiring import open_instance

    with open_instance(Settings.from_environment()) as instance:
        for log_id in instance.store.log_ids():
            with instance.store.read(log_id) as log:
                size = log.size()
            with progress(f"Log {log_id}", size) as report:
                instance.store.rebuild(log_id, report)
    click.echo("The read models are rebuilt.")


def wait_for_signal() -> threading.Event:
    """Set by Ctrl-C or SIGTERM. A second signal ends the process at once."""
    stop = threading.Event()

    def stopping(*_: object) -> None:
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, signal.SIG_DFL)
        stop.set()
        click.echo("Stopping, once the attempts under way have ended.", err=True)

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, stopping)
    return stop


def _begin() -> threading.Event:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    return wait_for_signal()
