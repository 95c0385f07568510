"""What verifying a log found."""

from application.audit.checking import VerificationResult
from application.ports.findings import Area, AreaStatus, Verdicts
from domain.common.clock import iso
from interface.views.base import Time, View


class LogFault(View):
    area: Area
    position: int | None
    problem: str


class DerivedVerdicts(View):
    derived: int
    """How many verdicts were derived again and matched the record."""
    different: int
    not_derivable: dict[str, int]
    """By cause: `erased`, `scrubbed`, `other_checker` or `damaged`."""
    model_judged: int = 0
    """How many more matched, given what a model is recorded to have found. They are not among `derived`."""


class Verification(View):
    verified: bool
    """True if no fault was found. This uses the log's own key, so a rewrite by that key's holder goes unseen."""
    checked_at: Time
    events: int
    checkpoint: str | None
    """The checkpoint that was verified. Null if its signature is invalid."""
    verifier_key: str | None
    erased_payloads: int
    attempts: DerivedVerdicts
    runs: DerivedVerdicts
    grades: DerivedVerdicts
    """The results of gradings, one for each conversation."""
    gradings: DerivedVerdicts
    read_models: AreaStatus
    fault_count: int
    faults: list[LogFault]
    """The first 50 faults, by position."""


def verification(checked: VerificationResult) -> Verification:
    found = checked.findings
    return Verification.of(
        found,
        checked_at=iso(checked.at),
        attempts=_verdicts(found.attempts),
        runs=_verdicts(found.runs),
        grades=_verdicts(found.grades),
        gradings=_verdicts(found.gradings),
        read_models=found.read_models or AreaStatus.NOT_CHECKED,
        fault_count=found.fault_counts.total(),
        faults=[LogFault(**vars(each)) for each in found.faults],
    )


def _verdicts(counts: Verdicts) -> DerivedVerdicts:
    return DerivedVerdicts.of(counts, not_derivable={why.value: n for why, n in counts.not_derivable.items()})
