"""The promises. Each takes a Record, and yields what is wrong with it."""

from collections import Counter, defaultdict
from itertools import pairwise

LONGEST_WAIT_S = 25
LONGEST_503_S = 5
WINDOW_S = 60


def every_acknowledged_command_is_in_the_log_once(record):
    keyed = [event for event in record.events if "idempotency" in event]
    requests, streams = {event.get("request_id") for event in record.events}, {event["stream"] for event in keyed}
    for each in record.exchanges:
        if each.made and (each.made not in streams or (each.status != 200 and each.request_id not in requests)):
            yield f"{each.made} was acknowledged, and is not in the log"
    for key, times in Counter(event["idempotency"]["key"] for event in keyed).items():
        if times > 1:
            yield f"the idempotency key {key} took effect {times} times"
    for request_id in set(record.sandbox_calls) - requests:
        yield f"the sandbox call {request_id} was answered, and is not in the log"


def every_run_and_evaluation_has_ended(record):
    ends = Counter(event["stream"] for event in record.of("run.finished", "evaluation.completed"))
    for queued in record.of("run.queued", "evaluation.queued"):
        if ends[queued["stream"]] != 1:
            yield f"{queued['stream']} ({queued['topic']}) ended {ends[queued['stream']]} times"
    for finished in record.of("run.finished"):
        if finished["facts"]["ending"] != "completed":
            yield f"the run {finished['stream']} ended as {finished['facts']['ending']}"


def each_attempt_has_one_result(record):
    results = defaultdict(list)
    for event in record.of("attempt.finished"):
        results[event["subject"]].append((event["facts"]["case_id"], event["facts"]["attempt_no"]))
    for queued in record.of("run.queued"):
        found, wanted = results[queued["stream"]], len(queued["facts"]["cases"]) * queued["facts"]["repeats"]
        if not len(found) == len(set(found)) == wanted:
            yield f"the run {queued['stream']} has {len(found)} results, for {len(set(found))} of {wanted} attempts"


def no_verdict_is_wrong(record):
    for event in record.of("attempt.finished"):
        verdict, deserved = event["facts"]["result"]["verdict"], record.deserved.get(event["stream"])
        if verdict not in (deserved, "INCONCLUSIVE"):
            yield f"the attempt {event['stream']} is {verdict}, and deserved {deserved}"


def the_quota_held(record):
    runs = sum(event["project"] == record.rationed_project for event in record.of("run.queued"))
    if runs != record.quota:
        yield f"{runs} runs were let in on a quota of {record.quota}"


def the_rate_limit_held(record):
    """A crash of PostgreSQL empties the counters, so only that may start a window early."""
    admitted = Counter((each.client, each.window) for each in record.exchanges if each.window and each.status != 429)
    for (client, _), count in admitted.items():
        if count > record.rate_limit:
            yield f"{client} made {count} requests in one window, on a limit of {record.rate_limit}"
    for (client, end), (same, next_end) in pairwise(sorted(admitted)):
        crashed = any(each.unclean and end - WINDOW_S <= each.end and each.start < end for each in record.outages)
        if client == same and next_end - end < WINDOW_S and not crashed:
            yield f"{client} got a new window {WINDOW_S - (next_end - end)} s early"
    if not any(each.status == 429 for each in record.exchanges):
        yield "no client reached the limit"


def the_api_answered_503_while_the_database_was_down(record):
    for outage in record.outages:
        during = [each for each in record.exchanges if outage.start <= each.sent < outage.end]
        if not any(each.status == 503 for each in during):
            yield "an outage saw no 503"
        for each in during:
            if each.ended < outage.end and not (each.status == 503 and each.retry_after):
                yield f"an outage saw {each.status}, with Retry-After: {each.retry_after}"
            if each.status == 503 and each.ended - each.sent > LONGEST_503_S:
                yield f"a 503 took {each.ended - each.sent:.0f} s"
        if not any(each.made and each.sent > outage.end for each in record.exchanges):
            yield "no command succeeded after an outage"


def no_request_got_500_or_hung(record):
    for each in record.exchanges:
        if each.status not in (None, 200, 201, 202, 402, 429, 503):
            yield f"{each.client} got {each.status} for the request {each.request_id}"
        if each.ended - each.sent > LONGEST_WAIT_S:
            yield f"{each.client} waited {each.ended - each.sent:.0f} s"


def audit_verify_passes(record):
    if record.verify_exit != 0:
        yield f"it exited {record.verify_exit}: {record.verify_output}"


CHECKS = (
    every_acknowledged_command_is_in_the_log_once,
    every_run_and_evaluation_has_ended,
    each_attempt_has_one_result,
    no_verdict_is_wrong,
    the_quota_held,
    the_rate_limit_held,
    the_api_answered_503_while_the_database_was_down,
    no_request_got_500_or_hung,
    audit_verify_passes,
)


def broken_promises(record):
    return {check: problems for check in CHECKS if (problems := list(check(record)))}
