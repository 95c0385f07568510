"""A short `make chaos`, and proof that each of its checks can fail."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.chaos import checks, faults
from tests.chaos.trial import run_trial
from tests.support.postgres import running_cluster

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit and /proc.")

ON_POSTGRESQL = faults.freeze_worker_holding_lock, faults.kill_database, faults.drain_worker


@pytest.fixture(scope="module")
def records(postgres, tmp_path_factory):
    with running_cluster(postgres.binaries) as cluster, ThreadPoolExecutor() as threads:
        plans = {"postgresql": (cluster, ON_POSTGRESQL), "sqlite": (None, faults.ON_SQLITE)}
        trials = {
            name: threads.submit(run_trial, tmp_path_factory.mktemp(name), *plan, seed=1, outages_s=[1])
            for name, plan in plans.items()
        }
    return {name: trial.result() for name, trial in trials.items()}


@pytest.mark.parametrize("database", ["postgresql", "sqlite"])
def test_every_promise_holds_through_faults(records, database):
    assert checks.broken_promises(records[database]) == {}
    assert {"PASS", "FAIL"} <= {each["facts"]["result"]["verdict"] for each in records[database].of("attempt.finished")}


def one(record, topic):
    """If it can be, an event that a client was told of, by its idempotency key."""
    made = {each.made for each in record.exchanges}
    return max(record.of(topic), key=lambda event: "idempotency" in event and event["stream"] in made)


def without(topic):
    def damage(record):
        lost = one(record, topic)
        return {"events": [each for each in record.events if each is not lost]}

    return damage


def twice(topic):
    return lambda record: {"events": [*record.events, one(record, topic)]}


def answered(was, **changes):
    return lambda record: {
        "exchanges": [replace(each, **changes) if each.status == was else each for each in record.exchanges]
    }


def a_window_for_each_request(record):
    return {"outages": [], "exchanges": [replace(each, window=n) for n, each in enumerate(record.exchanges)]}


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        (without("case.created"), checks.every_acknowledged_command_is_in_the_log_once),
        (twice("case.created"), checks.every_acknowledged_command_is_in_the_log_once),
        (lambda _: {"sandbox_calls": ["lost"]}, checks.every_acknowledged_command_is_in_the_log_once),
        (without("run.finished"), checks.every_run_and_evaluation_has_ended),
        (without("attempt.finished"), checks.each_attempt_has_one_result),
        (twice("attempt.finished"), checks.each_attempt_has_one_result),
        (lambda record: {"deserved": dict.fromkeys(record.deserved, "FAIL")}, checks.no_verdict_is_wrong),
        (lambda record: {"quota": record.quota - 1}, checks.the_quota_held),
        (lambda record: {"rate_limit": record.rate_limit // 2}, checks.the_rate_limit_held),
        (a_window_for_each_request, checks.the_rate_limit_held),
        (answered(503, status=200), checks.the_api_answered_503_while_the_database_was_down),
        (answered(503, retry_after=None), checks.the_api_answered_503_while_the_database_was_down),
        (answered(503, status=500), checks.no_request_got_500_or_hung),
        (answered(201, sent=0), checks.no_request_got_500_or_hung),
        (lambda _: {"verify_exit": 1}, checks.audit_verify_passes),
    ],
)
def test_a_broken_record_fails_its_check(records, damage, check):
    record = records["postgresql"]

    assert check in checks.broken_promises(replace(record, **damage(record)))
