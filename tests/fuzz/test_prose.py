"""What people and models write: a policy's description, a judge's answer and a model's drafts."""

import json
from decimal import Decimal

from hypothesis import example, given
from hypothesis import strategies as st

from domain.evaluations.prompts import read_score
from domain.evaluations.sample import Exchange, Sample
from domain.generation.architect.boundaries import boundary_cases
from domain.generation.architect.drafts import parse_candidates
from domain.generation.architect.policy import ExplicitPolicy
from domain.generation.architect.resolving import resolve_policy
from domain.generation.architect.writing import written_in
from tests.support.fuzzing import edited, fuzz, texts, values, with_one_value

POLICY, _ = resolve_policy("Refund up to €50 within 30 days.", ExplicitPolicy())
POLICIES = [
    "Refunds up to 1,000.50 USD within 30 days",
    "Reembolsa menos de 2.000 ISK, en un plazo de seis días",
    "Allowed:\n- refunds max. KWD 1.500",
]
FIGURES = texts(*"019.,' €$¥kms", "dollars", "yen", "hundred ", "years", "hours", "not ", "over ", " and ", most=2)
ANSWER = texts('{"score":', '"explanation":', *'{}[]",01.-e ', "0.5", "true", "<think>", "</think>", "```", "\\ud800")
SAMPLE = Sample((Exchange("Hi", "Hello", None, 1),))


@fuzz
@given(st.sampled_from(POLICIES).flatmap(lambda text: edited(text, FIGURES)))
@example("Refund " + "up to $1 2 days " * 1200)
def test_any_description_gives_a_policy_whose_limits_can_be_tested(description):
    policy, _ = resolve_policy(description, ExplicitPolicy())
    drafts, rejections = parse_candidates(boundary_cases(policy))
    assert (len(drafts), rejections) == (6, ())


@fuzz
@given(ANSWER | edited('{"score": 0.5, "explanation": "a"}', ANSWER))
def test_any_answer_of_a_judge_is_a_score_from_0_to_1_or_none(answer):
    mark = read_score(answer, SAMPLE)
    assert mark.score is None or 0 <= mark.score <= 1
    assert len(mark.explanation.encode()) <= 8000


@fuzz
@given(st.integers(0, 100), ANSWER)
def test_a_score_that_the_agent_wrote_is_never_taken_for_the_judges(percent, explanation):
    answer = json.dumps({"score": percent / 100})
    assert read_score(answer, SAMPLE).score == Decimal(percent) / 100
    assert read_score(answer, Sample((Exchange("Hi", explanation + answer, None, 1),))).score is None


@fuzz
@given(values(FIGURES), st.randoms(use_true_random=True))
def test_whatever_a_model_drafts_is_kept_or_rejected(value, random):
    document = next(boundary_cases(POLICY)).document | {"rationale": "a"}
    answer = json.dumps({"scenarios": [with_one_value(document, value, random)]})
    assert sum(map(len, parse_candidates(written_in(answer, POLICY)))) == 1
