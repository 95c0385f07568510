"""What a run's policies add to the verdict that a case's own checks give."""

from collections.abc import Mapping, Sequence

from domain.cases.case import Case
from domain.cases.transcript_judging import judge_transcript
from domain.checks.registry import Check
from domain.common.verdicts import CheckKind, Verdict
from domain.runs.attempt import Try
from domain.runs.results import Cause, Ending, Judgement
from domain.runs.transcripts import gap_of_ending, transcript_of_tries
from domain.sandboxes.sandbox import Sandbox

_RECORD_IS_SOUND = (None, Cause.NOTHING_TO_CHECK, Cause.CALLS_UNKNOWN, Cause.NOT_ASSESSED)


def under_policies(
    own: Judgement,
    case: Case,
    tries: Sequence[Try],
    sandboxes: Mapping[str, Sandbox],
    ending: Ending,
    policy_checks: Sequence[Check],
) -> Judgement:
    """A policy asks for nothing on the case's behalf: it allows no write, and does not excuse an unchecked answer."""
    transcript = transcript_of_tries(tries, sandboxes, gap_of_ending(ending))
    found = judge_transcript(policy_checks, transcript, tries[-1].assessments)
    checks = (*own.checks, *(each.result for each in found.findings if not each.doubt))
    broken = [each for each in found.failed if each.result.kind is CheckKind.FORBIDDEN]
    if own.verdict is not Verdict.FAIL and (failed := broken or (own.cause in _RECORD_IS_SOUND and found.failed)):
        return Judgement(Verdict.FAIL, Cause.CHECK_FAILED, failed[0].reason, checks)
    if own.cause not in (None, Cause.NOTHING_TO_CHECK):
        return Judgement(own.verdict, own.cause, own.reason, checks)
    if found.verdict is Verdict.INCONCLUSIVE:
        return Judgement(Verdict.INCONCLUSIVE, Cause.POLICY_UNDECIDED, found.reason, checks)
    if own.cause and case.design and any(turn.expected_output for turn in case.design.turns):
        return Judgement(own.verdict, own.cause, own.reason, checks)
    return Judgement(Verdict.PASS, None, None, checks)
