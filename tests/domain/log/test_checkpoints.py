from base64 import b64decode, b64encode

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from hypothesis import given
from hypothesis import strategies as st

from domain.log.checkpoints import BadCheckpoint, Checkpoint, Signer, VerifierKey

# The example of c2sp.org/signed-note.
SPEC_KEY = "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k"
SPEC_TEXT = b"This is an example message.\n"
SPEC_SIGNATURE = "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM="

ORIGIN, ROOT = "testigo/log", bytes(range(32))
SIGNER = Signer(ORIGIN, bytes(32))
KEY, NOTE = SIGNER.verifier, SIGNER.sign(42, ROOT)
TEXT, SIGNATURE = NOTE.split("\n\n")
WITNESS = f"— witness.example {b64encode(KEY.id + bytes(72)).decode()}\n"  # Only its name tells it from ours.
hashes = st.binary(min_size=32, max_size=32)


def test_the_key_of_the_specification_is_read_and_written_as_published():
    key, signature = VerifierKey.parse(SPEC_KEY), b64decode(SPEC_SIGNATURE)
    assert (key.origin, key.id, str(key)) == ("example.com/foo", signature[:4], SPEC_KEY)
    Ed25519PublicKey.from_public_bytes(key.public_key).verify(signature[4:], SPEC_TEXT)


def test_a_signed_note_that_is_no_checkpoint_is_refused():
    with pytest.raises(BadCheckpoint, match="an origin, a size, a root"):
        VerifierKey.parse(SPEC_KEY).open(f"{SPEC_TEXT.decode()}\n— example.com/foo {SPEC_SIGNATURE}\n")


def test_the_signature_covers_the_three_lines_with_their_last_newline():
    dash, name, encoded = SIGNATURE.removesuffix("\n").split(" ")
    assert f"{ORIGIN}\n42\n{b64encode(ROOT).decode()}" == TEXT
    assert (dash, name, b64decode(encoded)[:4]) == ("\u2014", ORIGIN, KEY.id)
    Ed25519PublicKey.from_public_bytes(KEY.public_key).verify(b64decode(encoded)[4:], f"{TEXT}\n".encode())


@given(hashes, st.integers(0, 2**63 - 1), hashes)
def test_a_published_key_opens_what_its_signer_signed(seed, size, root):
    signer = Signer(ORIGIN, seed)
    assert VerifierKey.parse(f"{signer.verifier}\n").open(signer.sign(size, root)) == Checkpoint(ORIGIN, size, root)


def test_a_plus_in_the_base64_is_part_of_the_key():
    key = VerifierKey(ORIGIN, b"\xef\xbe\xfb" * 10 + b"\xef\xbe")
    assert str(key).count("+") > 2
    assert VerifierKey.parse(str(key)) == key


@pytest.mark.parametrize("signatures", [SIGNATURE + WITNESS, WITNESS + SIGNATURE])
def test_a_witness_may_add_its_signature(signatures):
    assert KEY.open(f"{TEXT}\n\n{signatures}") == Checkpoint(ORIGIN, 42, ROOT)


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ("", "an origin, a size, a root"),
        (f"{TEXT}\n", "an origin, a size, a root"),
        (f"{TEXT}\n{SIGNATURE}", "an origin, a size, a root"),
        (NOTE.replace("\n42\n", "\nmany\n"), "an origin, a size, a root"),
        (f"{TEXT}\n\n", "not signed by this log's key"),
        (f"{TEXT}\n\n{WITNESS}", "not signed by this log's key"),
        (Signer(ORIGIN, ROOT).sign(42, ROOT), "not signed by this log's key"),
        (Signer("testigo/other", bytes(32)).sign(42, ROOT), "of the log testigo/other"),
        (NOTE.replace("\n42\n", "\n41\n"), "does not match its text"),
        (NOTE.replace("\n42\n", "\n042\n"), "does not match its text"),
        (f"{Checkpoint(ORIGIN, 42, bytes(32)).text}\n{SIGNATURE}", "does not match its text"),
        (NOTE[:-9], "does not match its text"),
    ],
)
def test_a_damaged_checkpoint_is_refused_with_the_cause(note, cause):
    with pytest.raises(BadCheckpoint, match=cause):
        KEY.open(note)


def test_no_character_of_a_checkpoint_can_be_changed():
    for at in range(len(NOTE)):
        with pytest.raises(BadCheckpoint):
            KEY.open(NOTE[:at] + ("7" if NOTE[at] != "7" else "A") + NOTE[at + 1 :])


def test_no_character_of_a_verifier_key_can_be_changed_or_cut_off():
    for at, character in enumerate(SPEC_KEY):
        for damaged in (SPEC_KEY[:at], SPEC_KEY[:at] + ("7" if character != "7" else "A") + SPEC_KEY[at + 1 :]):
            with pytest.raises(BadCheckpoint, match="verifier key"):
                VerifierKey.parse(damaged)
