"""Counting each verdict as derived, different or not derivable."""

from collections.abc import Iterator
from contextlib import contextmanager

from application.audit.verification.deriving import CannotDerive, MissingEvent
from application.ports.findings import Area, Findings, SkipReason, Verdicts, cause_of
from domain.common.errors import Unavailable
from domain.common.events import Event
from domain.runs.attempt import CHECKER_VERSION


class Mismatch(Exception):
    """Its message is the rest of a sentence that starts with the name of what has the verdict."""


@contextmanager
def deriving(
    findings: Findings,
    counts: Verdicts,
    name: str,
    verdict: Event,
    by_model: bool = False,
    checker: int = CHECKER_VERSION,
) -> Iterator[None]:
    """Counts one verdict by what the block raises. `checker` is the version that gave it."""

    def differs(problem: str) -> None:
        if checker != CHECKER_VERSION:
            counts.not_derivable[SkipReason.OTHER_CHECKER] += 1
        else:
            counts.different += 1
            findings.fault(Area.VERDICT, verdict.position, f"{name} {problem}.")

    try:
        yield
    except Unavailable:
        raise
    except CannotDerive as error:
        counts.not_derivable[error.reason] += 1
    except MissingEvent:
        if findings.whole and findings.intact:
            differs("has a verdict whose evidence is not in the log")
        else:
            counts.not_derivable[SkipReason.NOT_IN_BUNDLE if findings.intact else SkipReason.DAMAGED] += 1
    except Mismatch as difference:
        differs(str(difference))
    except Exception as error:  # Forged events can break a check in any way.
        differs(f"has evidence that cannot be judged: {cause_of(error)}")
    else:
        counts.model_judged += by_model
        counts.derived += not by_model
