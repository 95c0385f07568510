"""Changed evidence verifies only if it means the same, and no evidence, even if validly signed, breaks the verifier."""

import io
import json
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from application.audit.verification.verifying import verify_log
from domain.common.errors import Invalid
from domain.log.checkpoints import BadCheckpoint, Signer, VerifierKey
from domain.log.merkle import Frontier, leaf_hash
from infrastructure.settings import Settings
from infrastructure.store.scratch import open_scratch
from interface.reports.bundle_reading import DamagedHeader, read_bundle, read_checkpoint, read_key
from interface.server.serving import serving
from tests.support.agents import carefully
from tests.support.fuzzing import edited, fuzz, texts, values, with_one_value
from tests.support.stub_agent import StubAgent
from tests.support.tampering import compact, invoke
from tests.support.tenants import Tenant

SIGNER = Signer("testigo/log", bytes(32))
NOTE = SIGNER.sign(10, bytes(32))
PIECES = texts(*'01Aa=+_ \n—"{}[],', most=2)


@fuzz
@given(edited(NOTE, PIECES))
def test_a_changed_checkpoint_opens_only_as_what_was_signed(note):
    for read in (str, read_checkpoint):
        with suppress(BadCheckpoint, Invalid):
            assert SIGNER.verifier.open(read(note)) == SIGNER.verifier.open(NOTE)


@fuzz
@given(edited(str(SIGNER.verifier), PIECES))
def test_a_changed_verifier_key_is_refused_or_is_the_same_key(text):
    for read in (VerifierKey.parse, read_key):
        with suppress(BadCheckpoint, Invalid):
            assert read(text) == SIGNER.verifier


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    """The whole log of a scenario and a reply case that were run, and a part of it."""
    home = tmp_path_factory.mktemp("evidence")
    with serving(Settings(home), "127.0.0.1", 0) as running, StubAgent(carefully) as agent, StubAgent() as other:
        api = Tenant(running)
        api.run(agent.url, "refund_full")
        api.execute(api.connect(other.url, name="Other"), api.case("Hi", ("contains", "Hello")))
    for name, filters in (("whole", []), ("part", ["--project", api.project_id])):
        invoke("audit", "export", home / name, *filters, env={"TESTIGO_HOME": str(home)})
    made = {name: (home / name).read_bytes() for name in ("whole", "part")}
    assert [*map(verifies, [*made.values(), signed_again(made["whole"], lambda events: None)])] == [True] * 3
    return made


def verifies(bundle):
    with suppress(Invalid, DamagedHeader), open_scratch() as scratch:
        findings = verify_log(read_bundle(io.BytesIO(bundle), "bundle"), scratch, None, None, lambda _: None)
        assert findings.verified or findings.faults
        return findings.verified
    return False


def lines_of(bundle):
    return [json.loads(line) for line in bundle.split(b"\n") if line.strip()]


def meaning(bundle):
    header, *lines = lines_of(bundle)
    return header["checkpoint"].split("\n")[:3], [
        (line["position"], line["envelope"], line["payload"]) for line in lines
    ]


@fuzz
@given(st.sampled_from(["whole", "part"]), st.data(), values(PIECES), st.randoms(use_true_random=True))
def test_a_changed_bundle_verifies_only_if_it_has_the_same_events(bundles, kind, data, value, random):
    sound = bundles[kind]
    scribbled = data.draw(edited(sound, PIECES.map(str.encode) | st.binary(max_size=2)))
    header, *lines = lines_of(sound)
    refilled = (
        [with_one_value(header, value, random), *lines]
        if random.random() < 0.3
        else [header, *with_one_value(lines, value, random)]
    )
    for changed in (scribbled, b"\n".join(map(compact, refilled))):
        assert not verifies(changed) or meaning(changed) == meaning(sound)


def signed_again(bundle, change):
    """Under another key, after `change` has had the events: each an envelope with its `payload`."""
    header, *lines = lines_of(bundle)
    signer, tree = Signer(header["origin"], bytes(32)), Frontier()
    events = [json.loads(line["envelope"]) | {"payload": json.loads(line["payload"] or "null")} for line in lines]
    events[0]["facts"]["verifier_key"] = header["verifier_key"] = str(signer.verifier)
    change(events)
    for line, event in zip(lines, events, strict=True):
        payload = event.pop("payload")
        line["payload"] = None if payload is None else compact(payload).decode()
        leaf = compact(event if payload is None else event | {"payload_hash": sha256(compact(payload)).hexdigest()})
        line |= {"envelope": leaf.decode(), "leaf_hash": b64encode(leaf_hash(leaf)).decode()}
        tree.append(leaf)
    return b"\n".join(map(compact, [header | {"checkpoint": signer.sign(tree.size, tree.root)}, *lines]))


@fuzz
@given(values(PIECES), st.randoms(use_true_random=True))
def test_any_value_in_a_signed_log_verifies_or_is_a_fault(bundles, value, random):
    def change(events):
        at = random.randrange(len(events))
        part = random.choice(["facts", "payload", random.choice(list(events[at]))])
        events[at][part] = with_one_value(events[at][part], value, random)

    verifies(signed_again(bundles["whole"], change))
