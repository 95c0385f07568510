"""From a recorded conversation to its grade. The job and the verifier both go through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypedDict

from domain.cases.transcript import Transcript
from domain.cases.transcript_judging import judge_transcript, unmatched_tools
from domain.checks.assessed import Assessment
from domain.checks.registry import Check
from domain.common.verdicts import Verdict
from domain.conversations.imported import ConversationImport, ImportedConversation
from domain.gradings.grade import Grade, GradeGiven, UnmetCheck, grade_id
from domain.gradings.grading import Counts, Grading
from domain.runs.attempt import CHECKER_VERSION, Attempt
from domain.runs.transcripts import transcript_of
from domain.sandboxes.sandbox import Sandbox


class Identity(TypedDict, total=False):
    """The fields of a grade that say what was graded."""

    run_id: str
    case_id: str
    attempt_id: str
    original_verdict: Verdict | None
    conversation_id: str
    own_id: str


@dataclass(frozen=True)
class Recorded:
    """An attempt or an imported conversation, ready to be graded."""

    id: str
    transcript: Transcript
    identity: Identity

    @classmethod
    def of_attempt(cls, attempt: Attempt, sandboxes: Mapping[str, Sandbox]) -> Self:
        verdict = attempt.judged.result.verdict if attempt.judged else None
        ids = Identity(run_id=attempt.run_id, case_id=attempt.case.id, attempt_id=attempt.id, original_verdict=verdict)
        return cls(attempt.id, transcript_of(attempt, sandboxes), ids)

    @classmethod
    def of_row(cls, row: ImportedConversation, source: ConversationImport) -> Self:
        return cls(row.id, row.transcript(source), Identity(conversation_id=row.id, own_id=row.own_id))


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    reason: str | None
    unmet: tuple[UnmetCheck, ...]
    model_judged: bool
    assessments: tuple[Assessment, ...]


def outcome_of(checks: Sequence[Check], transcript: Transcript, assessments: Sequence[Assessment]) -> Outcome:
    judgement = judge_transcript(checks, transcript, assessments)
    unmet = tuple(
        UnmetCheck(
            each.name,
            each.verdict,
            each.result.expected,
            each.doubt if each.doubt and each.verdict is Verdict.INCONCLUSIVE else each.result.observed,
            each.turn,
            each.call,
            each.result.model_judged,
        )
        for each in judgement.findings
        if each.verdict is not Verdict.PASS
    )
    by_model = any(each.result.model_judged and each.verdict is not Verdict.INCONCLUSIVE for each in judgement.findings)
    return Outcome(judgement.verdict, judgement.reason, unmet, by_model, tuple(assessments))


class Grader:
    """Gives the grades of one grading in turn, from where the last one left off."""

    def __init__(self, grading: Grading, checks: Sequence[Check], last: Grade | None) -> None:
        self._grading, self._checks = grading, checks
        self._named_tools = unmatched_tools(checks, ())
        self.counts = last.so_far if last else Counts()
        self._unmatched = last.unmatched if last else tuple(range(len(self._named_tools)))

    def grade(self, recorded: Recorded, outcome: Outcome) -> Grade:
        """Call it in the command that stores the grade."""
        self.counts = self.counts.plus(outcome.verdict, outcome.model_judged)
        if self._unmatched:
            had = {*recorded.transcript.tools, *(call.tool for call in recorded.transcript.history.calls)}
            left = unmatched_tools(self._checks, had) if had else self._named_tools
            self._unmatched = tuple(place for place in self._unmatched if self._named_tools[place] in left)
        fields: dict[str, Any] = {**recorded.identity, **vars(outcome)}
        return Grade.begin(
            grade_id(self._grading.id, recorded.id),
            GradeGiven,
            project_id=self._grading.project_id,
            grading_id=self._grading.id,
            so_far=self.counts,
            checker=CHECKER_VERSION,
            tokens=sum(each.tokens for each in outcome.assessments),
            unmatched=self._unmatched,
            **fields,
        )
