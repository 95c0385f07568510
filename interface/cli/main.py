"""The `testigo` command. Its parts import the service only when they run, so that it starts at once."""

import io
import sys
from typing import Any

import click

from domain.errors import Refusal
from interface.cli import audit, client, demo, keys, new, organizations, projects, run, service, users


class _Refused(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise _Refused(refusal.detail) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise _Refused(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="testigo")
def main() -> None:
    """Tests AI agents by what they did, and can prove what happened. Begin with `testigo demo`."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (
    run.run,
    new.new,
    new.schema,
    client.compare,
    client.export,
    client.import_cases,
    audit.audit,
    demo.demo,
    organizations.init,
    organizations.org,
    projects.project,
    keys.key,
    users.user,
    service.serve,
    service.worker,
    service.rebuild,
):
    main.add_command(command)
