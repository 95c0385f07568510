"""How a command that gives a verdict ends."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import click

from domain.common.errors import Refusal
from domain.common.verdicts import Verdict

EXIT_CODES = {Verdict.PASS: 0, Verdict.FAIL: 1, Verdict.INCONCLUSIVE: 3}


@contextmanager
def crash_is_inconclusive() -> Iterator[None]:
    """Python would exit with 1, which here means that the agent failed."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except KeyboardInterrupt:
        click.echo("Stopped before there was a verdict.", err=True)
        raise SystemExit(EXIT_CODES[Verdict.INCONCLUSIVE]) from None
    except Exception:
        click.echo(f"{traceback.format_exc()}Testigo itself failed, which says nothing about the agent.", err=True)
        raise SystemExit(EXIT_CODES[Verdict.INCONCLUSIVE]) from None
