"""`testigo audit verify`, on sound logs and on logs that someone has been at."""

import asyncio
import json
import threading

import pytest
import stripe

from application.audit.verification.verdicts import VerdictVerifier
from application.ports.jobs import Job, JobKind
from application.runs.execution.claiming import claim_run
from application.runs.execution.runner import drive_run
from domain.log.checkpoints import Signer
from domain.log.merkle import leaf_hash
from domain.log.opening import origin_of
from domain.log.proofs import encoded
from interface.cli.verify import verify_bundle_file
from tests.support.agents import carefully, give_credit
from tests.support.api import eventually
from tests.support.tampering import Unguarded, invoke

EVENT = "WHERE log_id = :log AND position = :at"


@pytest.fixture
def site(own_service, tmp_path):
    return Unguarded(own_service(), tmp_path / "home")


@pytest.fixture
def run(site, stub):
    """Its first attempt passes, and its second fails."""
    agent = stub(lambda request: (len(agent.requests) == 2 and give_credit(request)) or carefully(request))
    run = site.run(agent.url, "refund_full", "cancel_period_end", concurrency=1)
    assert [each["verdict"] for each in run["scenarios"]] == ["PASS", "FAIL"]
    return run


@pytest.fixture
def export(site, tmp_path):
    def write(*filters):
        site.audit("export", tmp_path / "bundle.jsonl", *filters)
        return tmp_path / "bundle.jsonl"

    return write


def verdicts(derived, different=0, **not_derivable):
    return {"derived": derived, "different": different, "model_judged": 0, "not_derivable": not_derivable}


def first_fault(found):
    return found["first_bad_position"], found["faults"][0]["problem"]


def last(log, topic):
    return next(event for event in reversed(log) if event["topic"] == topic)


def forge_pass(log):
    verdict, ending = last(log, "attempt.finished"), last(log, "run.finished")
    verdict["facts"]["result"] |= {"verdict": "PASS", "cause": None}
    for check in verdict["payload"]["data"]["checks"]:
        check["passed"] = True
    ending["facts"]["verdict"] = "PASS"
    ending["facts"]["totals"] |= {"passed": 2, "succeeded": 2, "failed": 0}
    return verdict


def test_an_untouched_log_verifies_in_the_store_and_with_no_store(site, run, export, tmp_path, capsys):
    earlier, key = site.checkpoint(), site.request("GET", "/v1/audit/verifier-key").text
    bundle = export()

    live = site.verify("--key", key, "--since", earlier)
    nowhere = {"TESTIGO_HOME": str(tmp_path / "none"), "TESTIGO_DATABASE_URL": "not a database"}
    offline = invoke("audit", "verify", bundle, env=nowhere)

    assert (live["attempts"], live["runs"]) == (verdicts(2), verdicts(1))
    assert (live["since"], live["read_models"], live["checkpoint"]) == ("holds", "holds", site.checkpoint())
    assert "does not show who signed" in offline.stdout and f"{live['events']}/{live['events']}" in offline.stderr
    assert not (tmp_path / "none").exists()
    assert verify_bundle_file(bundle) and capsys.readouterr().out == offline.stdout
    assert site.audit("verify").stdout.count("They equal what the log gives") == 2


MOVE = "UPDATE events SET position = {} WHERE log_id = :log AND position = {}".format
ROW_EDITS = {
    "envelope": ([f"UPDATE events SET envelope = :leaf {EVENT}"], "at", "does not match its leaf hash"),
    "envelope and hash": ([f"UPDATE events SET envelope = :junk, hashes = :hash {EVENT}"], "at", "subtree hashes"),
    "payload": ([f"UPDATE payloads SET body = :body {EVENT}"], "at", "payload does not match"),
    "unreadable payload": ([f"UPDATE payloads SET body = :junk {EVENT}"], "at", "cannot be read"),
    "deleted event": ([f"DELETE FROM events {EVENT}"], "at", "missing"),
    "deleted last event": (["DELETE FROM events WHERE log_id = :log AND position = :size"], "size", "ends here"),
    "swapped events": ([MOVE(0, ":at"), MOVE(":at", ":judged"), MOVE(":judged", 0)], "at", "subtree hashes"),
    "deleted payload": ([f"DELETE FROM payloads {EVENT}"], "at", "no later erasure"),
    "added payload": (["INSERT INTO payloads VALUES (:log, :bare, :body)"], "bare", "the envelope has none"),
    "stray payload": (["INSERT INTO payloads VALUES (:log, :beyond, :body)"], "beyond", "payload of no event"),
    "index column": ([f"UPDATE events SET actor = 'operator' {EVENT}"], "at", "differ from its envelope: actor"),
    "subtree": (
        ["UPDATE events SET hashes = :lone WHERE log_id = :log AND position = :full"],
        "full",
        "subtree hashes",
    ),
    "head": (["UPDATE logs SET frontier = :junk WHERE id = :log"], None, "head"),
    "size": (["UPDATE logs SET size = 3 WHERE id = :log"], None, "3 are stated"),
    "deleted head": (["DELETE FROM logs WHERE id = :log"], None, "checkpoint"),
    "attempt": (
        ["UPDATE attempts SET result = :passed"],
        "judged",
        "of attempts differs from what the log gives, in result",
    ),
    "run": (["UPDATE resources SET state = :state WHERE kind = 'run'"], "finished", "in state"),
    "deleted attempt": (["DELETE FROM attempts WHERE result <> :passed"], "judged", "of attempts is missing"),
    "added usage": (["INSERT INTO usage VALUES (:log, '2020-01', 'runs', 1)"], None, "no event gives it"),
}
"""Each has its statements, the name of the position at which it must be caught, and words of the fault."""


@pytest.mark.parametrize(("statements", "place", "words"), ROW_EDITS.values(), ids=ROW_EDITS)
def test_an_edit_of_the_stores_rows_is_caught_at_its_position(site, run, statements, place, words):
    # An event at an even position completes a subtree, whose hashes are stored with it.
    at = next(position for position in site.positions("sandbox.called") if position % 2 == 0)
    judged = site.positions("attempt.finished")[1]
    values = {"at": at, "judged": judged, "size": site.verify()["events"], "full": 8, "beyond": 999}
    values |= {"bare": site.positions("run.started")[0], "finished": site.positions("run.finished")[0]}
    values["leaf"] = site.sql(f"SELECT envelope FROM events {EVENT}", at=at)[0][0].replace(b":200", b":404")
    values["body"] = site.sql(f"SELECT body FROM payloads {EVENT}", at=at)[0][0].replace(b"GET", b"PUT")
    values["passed"] = next(result for (result,) in site.sql("SELECT result FROM attempts") if b"PASS" in result)
    values["state"] = site.sql("SELECT state FROM resources WHERE kind = 'run'")[0][0].replace(b"FAIL", b"PASS")
    values |= {"junk": b"\xff{", "hash": leaf_hash(b"\xff{")}
    values["lone"] = site.sql(f"SELECT hashes FROM events {EVENT}", at=8)[0][0][:32]

    for statement in statements:
        site.sql(statement, **values)
    position, problem = first_fault(site.verify(exit=1))

    assert position == (values[place] if place else None)
    assert words in problem


@pytest.mark.parametrize(
    ("change", "words"), [("envelope = 7", "wrong type"), ("topic = CAST(:junk AS TEXT)", "cannot be read")]
)
def test_a_value_that_only_sqlite_would_store_is_caught_at_its_position(site, run, change, words):
    if not site.store.database.is_sqlite:
        pytest.skip("PostgreSQL refuses the edit itself.")
    at = site.positions("sandbox.called")[0]

    site.sql(f"UPDATE events SET {change} {EVENT}", at=at, junk=b"\xff{")
    position, problem = first_fault(site.verify(exit=1))

    assert position == at
    assert words in problem


def judge_early(log):
    verdict = forge_pass(log)
    verdict["facts"]["judged_position"] = last(log, "sandbox.opened")["position"]
    return verdict


def claim_scrubbing(log):
    last(log, "attempt.turn_recorded")["facts"]["scrubbed"] = True
    return forge_pass(log)


def drop_a_check(log):
    last(log, "attempt.finished")["payload"]["data"]["checks"].pop()
    return last(log, "attempt.finished")


def pass_the_run(log):
    last(log, "run.finished")["facts"]["verdict"] = "PASS"
    return last(log, "run.finished")


def raise_the_count(log):
    last(log, "run.finished")["facts"]["totals"]["passed"] = 2
    return last(log, "run.finished")


@pytest.mark.parametrize(
    ("forge", "words"),
    [
        (forge_pass, "is recorded as PASS, but its evidence gives FAIL"),
        (judge_early, "evidence is not in the log"),
        (claim_scrubbing, "its evidence gives FAIL"),
        (drop_a_check, "has checks that its evidence does not give"),
        (pass_the_run, "its attempts give FAIL"),
        (raise_the_count, "totals that its attempts do not give: passed"),
    ],
)
def test_a_verdict_that_is_forged_and_validly_signed_is_caught_by_deriving_it(site, run, export, forge, words):
    with site.forging() as log:
        position = forge(log)["position"]
    for found in (site.verify(exit=1), site.verify(export(), exit=1)):
        assert (found["fault_counts"], found["first_bad_position"]) == ({"verdict": 1}, position)
        assert words in found["faults"][0]["problem"]


def test_a_different_verdict_by_another_checker_is_counted_and_is_no_fault(site, run):
    with site.forging() as log:
        forge_pass(log)["facts"]["checker"] = 0
    assert site.verify()["attempts"] == verdicts(1, other_checker=1)
    assert "could not be derived again: 1" in site.audit("verify").stdout


def test_an_earlier_checkpoint_shows_a_log_that_was_truncated_or_signed_again(site, run, export, tmp_path):
    kept = tmp_path / "run.json"
    kept.write_bytes(site.export(run).content)
    queued = site.positions("run.queued")[0]

    with site.undoing():
        with site.forging() as log:
            del log[queued - 1 :]
        site.verify()
        position, problem = first_fault(site.verify("--since", kept, exit=1))
        assert (position, "truncated" in problem) == (queued, True)
        assert site.verify(export(), "--since", kept, exit=1)["since"] == "fails"

    with site.undoing():
        with site.forging() as log:
            log[queued - 1]["actor"] = "operator"
        site.verify()
        for found in (site.verify("--since", kept, exit=1), site.verify(export(), "--since", kept, exit=1)):
            assert "rewritten" in first_fault(found)[1]

    for table in ("events WHERE log_id", "logs WHERE id"):
        site.sql(f"DELETE FROM {table} = :log")
    assert "no such log" in first_fault(site.verify("--since", kept, exit=1))[1]


def change(lines, index, name, old, new):
    assert old in lines[index][name]
    lines[index][name] = lines[index][name].replace(old, new)


def rehash(lines, index):
    change(lines, index, "envelope", ":200", ":404")
    lines[index]["leaf_hash"] = encoded([leaf_hash(lines[index]["envelope"].encode())])[0]


BUNDLE_EDITS = {
    "envelope": (lambda lines, index: change(lines, index, "envelope", ":200", ":404"), True, True),
    "payload": (lambda lines, index: change(lines, index, "payload", "GET", "PUT"), True, True),
    "deleted payload": (lambda lines, index: lines[index].update(payload=None), True, True),
    "position": (lambda lines, index: lines[index].update(position=2**70), True, False),
    "deleted line": (lambda lines, index: lines.pop(index), True, False),
    "swapped lines": (lambda lines, index: lines.insert(index, lines.pop(index + 1)), True, True),
    "deleted tail": (lambda lines, index: lines.__delitem__(slice(index, None)), True, False),
    "envelope and hash": (rehash, False, True),
    "checkpoint": (lambda lines, index: change(lines, 0, "checkpoint", "=\n\n", "=\n\n\n\n"), False, False),
}
"""Each is caught. The flags say whether its position can be named in a whole bundle, and in a filtered one."""


@pytest.mark.usually_on("sqlite")
@pytest.mark.parametrize(("edit", "in_whole", "in_filtered"), BUNDLE_EDITS.values(), ids=BUNDLE_EDITS)
def test_an_edit_of_a_bundle_is_caught_at_its_position(site, run, export, edit, in_whole, in_filtered):
    at = site.positions("sandbox.called")[0]

    for filters, located in (((), in_whole), (("--project", site.project_id), in_filtered)):
        bundle = export(*filters)
        lines = [json.loads(line) for line in bundle.read_text().splitlines()]
        edit(lines, [line.get("position") for line in lines].index(at))
        bundle.write_text("\n".join(map(json.dumps, lines)))
        assert site.verify(bundle, exit=1)["first_bad_position"] == (at if located else None), filters


@pytest.mark.parametrize("cut", [60, -20], ids=["in the header", "in the last line"])
def test_a_bundle_that_is_cut_short_is_caught(site, run, export, cut):
    for filters in ((), ("--project", site.project_id)):
        bundle = export(*filters)
        bundle.write_text(bundle.read_text()[:cut])
        assert "cannot be read" in site.audit("verify", bundle, exit=1).stdout


def test_a_filtered_bundle_verifies_and_says_what_it_cannot_show(site, run, export):
    earlier = site.checkpoint()
    for filters, attempts, runs in (
        (("--project", site.project_id), verdicts(2), verdicts(1)),
        (("--subject-id", run["test_run_id"]), verdicts(0, not_in_bundle=2), verdicts(1)),
        (("--action", "run.*"), verdicts(0), verdicts(0, not_in_bundle=1)),
        (("--actor", "system:runner"), verdicts(0, not_in_bundle=2), verdicts(0, not_in_bundle=1)),
        (("--to", site.positions("attempt.finished")[0]), verdicts(1), verdicts(0)),
        (("--actor", "system:nobody"), verdicts(0), verdicts(0)),
    ):
        found = site.verify(export(*filters))
        assert (found["whole"], found["attempts"], found["runs"]) == (False, attempts, runs), filters

    assert site.verify(export("--action", "run.*"), "--since", earlier, exit=2)["since"] == "not_checked"


def test_erased_evidence_is_told_apart_from_tampering(site, run, export, stub):
    sibling = site.sibling()
    for each in (run, sibling.run(stub(carefully).url, "refund_full")):
        site.audit("erase", each["test_run_id"], "--reason", "Asked for.", "--yes")

    for found in (site.verify(), site.verify(export())):
        assert (found["attempts"], found["runs"]) == (verdicts(0, erased=3), verdicts(2))
    bundle = export("--project", site.project_id, "--action", "attempt.*")
    *events, erasure = [json.loads(line) for line in bundle.read_text().splitlines()[1:]]

    assert site.verify(bundle)["erased_payloads"] == 4
    assert {json.loads(line["envelope"])["project"] for line in (*events, erasure)} == {site.project_id}
    assert erasure["supporting"] and not any("supporting" in line for line in events)
    bundle.write_text("\n".join(bundle.read_text().splitlines()[:-1]))
    assert site.verify(bundle, exit=1)["first_bad_position"] == site.positions("attempt.turn_recorded")[0]


def test_a_late_write_must_overturn_a_pass_until_the_run_is_canceled(site, stub):
    go_on = threading.Event()
    agent = stub(lambda request: carefully(request) if len(agent.requests) < 3 else go_on.wait() and "Too late.")
    keys = "refund_full", "cancel_period_end", "plan_pause", "cancel_undo"
    run = site.start(*keys, agent_build_id=site.build(agent.url), concurrency=1)
    eventually(lambda: len(agent.requests) == 3 and site.read(run)["counts"]["pass"] == 2)
    with pytest.raises(stripe.PermissionError):
        give_credit(agent.requests[0])
    assert site.verify()["attempts"] == verdicts(3)
    site.post(f"/v1/test-runs/{run['test_run_id']}/cancel", status=200)
    with pytest.raises(stripe.PermissionError):
        give_credit(agent.requests[1])
    go_on.set()

    found = site.verify()
    assert (found["attempts"], found["runs"]) == (verdicts(4), verdicts(1))

    with site.forging() as log:
        log.remove(last(log, "attempt.overturned"))
        last(log, "run.canceled")["facts"]["totals"] |= {"passed": 2, "inconclusive": 2}
    position, problem = first_fault(site.verify(exit=1))
    assert (position, "still has its PASS" in problem) == (site.positions("attempt.finished")[0], True)


def test_an_interrupted_attempt_is_derived_from_all_its_tries(own_service, stub, tmp_path):
    def lose_the_run_once(request):
        if len(agent.requests) > 1:
            return carefully(request)
        give_credit(request)
        claim_run(site.services, job)
        return "Lost."

    site, agent = Unguarded(own_service(work=False), tmp_path / "home"), stub(lose_the_run_once)
    run = site.start("refund_full", agent_build_id=site.build(agent.url))
    job = Job(JobKind.RUN, site.organization_id, run["test_run_id"])
    for _ in range(2):
        asyncio.run(drive_run(site.services, job, asyncio.Event()))

    assert "in interrupted try 1" in site.attempt(site.read(run))["reason"]
    assert site.verify()["attempts"] == verdicts(1)


def test_the_store_is_verified_at_one_moment_while_it_is_written_to(site, monkeypatch):
    size, conclude = site.verify()["events"], VerdictVerifier.conclude
    monkeypatch.setattr(VerdictVerifier, "conclude", lambda self: (site.sibling(), conclude(self)))

    assert site.verify()["events"] == size < int(site.checkpoint().split("\n")[1])


def test_keys_and_checkpoints_are_taken_as_people_keep_them(site, export, tmp_path):
    note, bundle, kept = site.checkpoint(), export(), tmp_path / "kept.txt"
    key = json.loads(bundle.read_text().splitlines()[0])["verifier_key"]

    for option, text in (("--since", note), ("--since", bundle.read_text()), ("--key", key)):
        kept.write_bytes(text.strip().replace("\n", "\r\n").encode("utf-8-sig"))
        site.verify(bundle, option, kept)
    kept.write_bytes(bundle.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    site.verify(kept)
    assert site.verify(bundle, "--since", note.strip())["since"] == "holds"

    stranger = Signer(origin_of(site.organization_id), bytes(32))
    for target in ((), (bundle,)):
        assert site.verify(*target, "--key", stranger.verifier, exit=1)["checkpoint"] is None
        assert site.verify(*target, "--since", stranger.sign(1, bytes(32)), exit=1)["since"] == "fails"

    kept.write_bytes(b"\x89PNG\xff")
    for arguments, words in (
        ([kept], "not a bundle"),
        (["--key", "missing.key"], "Give a verifier key"),
        (["--since", kept], "Give a checkpoint"),
        (["--org", "unknown"], "no organisation"),
        (["--org", "instance", "--key", key], "different logs"),
    ):
        assert words in site.audit("verify", *arguments, exit=2).stderr


def test_where_there_is_no_store_none_is_made(tmp_path):
    refused = invoke("audit", "verify", exit=2, env={"TESTIGO_HOME": str(tmp_path)})

    assert "There is no store" in refused.stderr and not list(tmp_path.iterdir())
