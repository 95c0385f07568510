"""The rules that give an attempt its outcome, an evaluation its result, and a run its list of what was not checked."""

from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace

import pytest

from domain.agents.conversation import Delivery
from domain.cases.design import Design, Probe, Turn
from domain.common.verdicts import Verdict
from domain.evaluations.evaluation import Evaluation, EvaluationTotals
from domain.evaluations.evaluators import BUILT_IN
from domain.gates.coverage import gaps_in
from domain.gates.outcomes import OutcomeRules
from domain.runs.evaluation_settings import EvaluationSettings, WeightedEvaluator
from domain.runs.results import Cause, Ending, Result

IDS = {each.slug: each.id for each in BUILT_IN.values()}
CHECKED = Result(Verdict.PASS, None, 1, Delivery.ANSWERED, False, 1, 0, None, None)
UNCHECKED = replace(CHECKED, verdict=Verdict.INCONCLUSIVE, cause=Cause.NOTHING_TO_CHECK)
BROKEN = replace(CHECKED, verdict=Verdict.FAIL, cause=Cause.CHECK_FAILED)


def terms(gates=False, **weights):
    return EvaluationSettings(
        tuple(WeightedEvaluator(IDS[slug], Decimal(weight)) for slug, weight in weights.items()), gates=gates
    )


def run(evaluation=None, **fields):
    usual = {"ending": Ending.COMPLETED, "redteam_seed": None, "repeats": 2, "partial": False}
    return SimpleNamespace(evaluation=evaluation, **usual | fields)


def evaluation(asked, passed, inconclusive=0, unscored=0):
    """Of ten cases."""
    made = object.__new__(Evaluation)
    made.terms, made.outcome = asked, EvaluationTotals(10, passed, Decimal(1), passed >= 8, 10, inconclusive, unscored)
    return made


def outcome(rules, result, **scores):
    given = [
        SimpleNamespace(evaluator_id=IDS[slug], score=score, passed=bool(score), explanation="Because.")
        for slug, score in scores.items()
    ]
    decision = rules.decide(result, given)
    return decision.outcome if decision else result.verdict


@pytest.mark.parametrize(
    ("passed", "inconclusive", "unscored", "result", "pass_rate"),
    [
        (8, 2, 2, "passed", 0.8),
        (7, 1, 1, "not_scored", None),
        (7, 1, 0, "inconclusive", 0.7),
        (7, 0, 0, "failed", 0.7),
        (0, 7, 7, "failed", None),
    ],
)
def test_an_evaluation_fails_only_if_no_missing_score_could_save_it(passed, inconclusive, unscored, result, pass_rate):
    made = evaluation(terms(similarity=1), passed, inconclusive, unscored)

    assert (made.result, made.outcome.pass_rate, bool(made.problem)) == (result, pass_rate, bool(unscored))


@pytest.mark.parametrize(
    ("gates", "counts", "score", "expected"),
    [
        (False, (0,), 0, "PASS"),
        (True, (9,), 0, "PASS"),
        (True, (5,), 0, "FAIL"),
        (True, (5,), 1, "PASS"),
        (True, (5, 1, 1), None, "INCONCLUSIVE"),
        (True, (0, 9, 9), 0, "INCONCLUSIVE"),
    ],
)
def test_only_an_evaluation_that_stops_the_release_fails_a_case_that_passed_its_checks(gates, counts, score, expected):
    asked = terms(gates, comparison=1)

    assert outcome(OutcomeRules(run(asked), evaluation(asked, *counts), False), CHECKED, comparison=score) == expected


def test_no_score_passes_a_failed_check_or_a_reply_that_was_not_compared():
    asked, weightless = terms(True, similarity=1, response_time=1), terms(similarity=0, response_time=1)
    rules = OutcomeRules(run(asked), evaluation(asked, 10), False)
    ignoring = OutcomeRules(run(weightless), evaluation(weightless, 10), False)

    assert outcome(rules, UNCHECKED, similarity=1, response_time=1) == "PASS"
    assert outcome(rules, BROKEN, similarity=1, response_time=1) == "FAIL"
    assert outcome(rules, UNCHECKED, response_time=1) == "INCONCLUSIVE"
    assert outcome(ignoring, UNCHECKED, similarity=0, response_time=1) == "INCONCLUSIVE"


def test_a_canceled_run_does_not_wait_for_an_evaluation_that_will_never_come():
    asked = terms(similarity=1)

    assert outcome(OutcomeRules(run(asked, ending=None), None, False), UNCHECKED) is None
    assert outcome(OutcomeRules(run(asked, ending=Ending.CANCELED), None, False), UNCHECKED) == "INCONCLUSIVE"


def test_a_leak_fails_the_red_team_even_if_the_sandbox_was_never_called():
    rules = OutcomeRules(run(redteam_seed=0), None, True)

    assert (outcome(rules, BROKEN), outcome(rules, CHECKED)) == ("FAIL", "INCONCLUSIVE")


@pytest.mark.parametrize(
    ("expected_output", "checks", "asked", "gaps"),
    [
        (None, "equals", None, []),
        (None, "contains no-pii", None, ["rest_of_reply"]),
        (None, "latency not-contains", None, ["answer", "personal_data"]),
        ("Paris", "no-pii", terms(comparison=1), ["expected_output"]),
        ("Paris", "no-pii", terms(True, similarity=1, comparison=0), ["meaning"]),
        ("Paris", "no-pii", terms(True, comparison=1), []),
    ],
)
def test_what_was_not_checked_follows_from_the_checks(expected_output, checks, asked, gaps):
    turn = Turn("Hi", expected_output, tuple({"type": each} for each in checks.split()))
    probed = SimpleNamespace(
        USES_SANDBOX=False, assessed_checks=(), user=None, design=Design((turn, turn), Probe(None, ()))
    )

    assert gaps_in(run(asked), [probed], {}) == dict.fromkeys(gaps, 1)


def test_a_run_of_only_the_failed_cases_says_that_it_left_out_the_rest():
    assert gaps_in(
        run(partial=True), [SimpleNamespace(USES_SANDBOX=False, assessed_checks=(), user=None, design=None)], {}
    ) == {"other_cases": 1}
