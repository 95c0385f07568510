"""testigo rebuild, backup, rotate-master-key and copy-store"""

from dataclasses import replace
from pathlib import Path

import click

from domain.common.errors import Invalid
from infrastructure.crypto.master_key import WrongMasterKey
from infrastructure.settings import Settings
from interface.cli.options import json_option
from interface.cli.output import print_json, progress
from interface.client.operators import operator


@click.command()
def rebuild() -> None:
    """Rebuild the read models (the tables that serve reads) from the log."""
    from interface.wiring import open_instance

    with open_instance(Settings.from_environment()) as instance:
        for log_id in instance.store.log_ids():
            with instance.store.read(log_id) as log:
                size = log.size()
            with progress(f"Log {log_id}", size) as report:
                instance.store.rebuild(log_id, report)
    click.echo("The read models are rebuilt.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy a SQLite store to a new file. The service may keep running."""
    from infrastructure.store.backup import back_up

    back_up(Settings.from_environment(), file)
    click.echo(f"Wrote {file}. It does not hold the master key, which a restore needs too.")


@click.command("rotate-master-key")
@click.option(
    "--new-key-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file that holds the new key. Without it, one is made.",
)
def rotate_master_key(new_key_file: Path | None) -> None:
    """Encrypt every secret with a new master key. Running processes stop, and must be started with it."""
    from infrastructure.store import rotation
    from interface.wiring import open_instance

    settings, new_key = Settings.from_environment(), _read_key(new_key_file) if new_key_file else None
    rotation.require_store(settings)
    try:
        with open_instance(settings) as instance:
            done = rotation.rotate_master_key(settings, instance.store, operator(), new_key)
    except WrongMasterKey:
        if not (new_key and settings.master_key):
            raise
        with open_instance(replace(settings, master_key=new_key)):
            click.echo("The store has the new key already. Put it in TESTIGO_MASTER_KEY.")
        return
    click.echo(f"Encrypted {done.secrets:,} secrets with the new key.")
    if done.old_key_file:
        click.echo(f"It is in {settings.home / 'master.key'}. Back it up, and start every server and worker with it.")
        click.echo(f"Earlier backups need the old key, which is in {done.old_key_file}.")
    else:
        click.echo("Put it in TESTIGO_MASTER_KEY, and start every server and worker with it.")
        click.echo("Earlier backups need the old key.")


@click.command("copy-store")
@click.option("--to", "url", metavar="URL", help="A postgresql:// URL. By default, TESTIGO_DATABASE_URL.")
@json_option
def copy_store(url: str | None, as_json: bool) -> None:
    """Copy the home's SQLite store into an empty PostgreSQL database."""
    from infrastructure import copying

    settings = Settings.from_environment()
    url = url or settings.database_url or ""
    if not url.startswith("postgres"):
        raise Invalid("--to", "Give the postgresql:// URL of an empty database, here or in TESTIGO_DATABASE_URL.")
    checkpoints = copying.copy_store(settings, url, progress)
    if as_json:
        print_json({"checkpoints": checkpoints})
        return
    click.echo("\n".join(checkpoints.values()))
    click.echo("Copied, with these checkpoints. Start with TESTIGO_DATABASE_URL and the same master key.")
    click.echo(f"Move {settings.home / 'testigo.db'} away, so that nothing goes on writing to it.")


def _read_key(file: Path) -> str:
    key = file.read_bytes().strip()
    if not (key.isascii() and key.decode().isprintable()):
        raise Invalid("--new-key-file", "It must hold one line of ASCII text. Try `openssl rand -base64 32`.")
    return key.decode()
