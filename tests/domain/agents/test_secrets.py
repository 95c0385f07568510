import json
from base64 import b64encode
from urllib.parse import quote, quote_plus

import pytest

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.scrubbing import Scrubber
from domain.agents.connections.secrets import mask, reveal, secret_values, split_secrets

CONFIG = ConnectionConfig(
    "https://SECRETuser:SECRET%40pass@agent.example/chat?v=2&api_key=SECRETquery&sig={{seal}}",
    {"type": "bearer", "token": "SECRET-token-c123"},
    {
        "headers": {"Accept": "text/plain", "X-Tenant": "SECRET", "X-Who": "Bearer {{who.id}}"},
        "body": {
            "max_tokens": 50,
            "author": "Ana",
            "password": "{{word}}",
            "items": [{"clientSecret": "SECRET-nested", "pin": 987654}],
            "note": "use SECRET-token-c123 here",
        },
    },
    {"url": "/login?token=SECRETlogin", "extract": {"token": "data.token"}},
    None,
    {"word": "SECRET-word", "seal": "SECRET-seal", "who": {"id": "SECRET-who", "city": "Lima"}},
    "auth",
    {"auth": {"word": "SECRET-other", "db": "postgresql://app:SECRETdb@db/app", "city": "Quito"}},
)


def test_what_is_stored_has_no_part_of_any_secret():
    stored = repr(split_secrets(CONFIG)[0])
    assert not [part for part in ("SECRET", "c123", "987654") if part in stored]


def test_what_is_not_secret_is_stored_as_it_is():
    stored = repr(split_secrets(CONFIG)[0])
    kept = (
        "agent.example/chat?v=2",
        "text/plain",
        ": 50",
        "Ana",
        "{{word}}",
        "{{seal}}",
        "data.token",
        "Lima",
        "Quito",
    )
    assert not [part for part in kept if part not in stored]


def test_revealing_gives_the_exact_original():
    assert repr(reveal(*split_secrets(CONFIG))) == repr(CONFIG)


def test_a_mask_shows_the_end_of_a_long_secret_only():
    masked = mask(*split_secrets(CONFIG))
    assert masked.auth_config == {"type": "bearer", "token": "***c123"}
    assert masked.message_config["headers"]["X-Tenant"] == "***"
    assert masked.base_url == "https://***user:***pass@agent.example/chat?v=2&api_key=***uery&sig={{seal}}"


def test_a_run_knows_its_runtime_secrets_and_its_logins():
    scrubber = Scrubber(secret_values(CONFIG, {"word": "runtime-one", "apiKey": "runtime-two", "doc": "doc-42"}))
    login = b64encode(b"SECRETuser:SECRET@pass").decode()
    assert scrubber.text(f"runtime-one runtime-two doc-42 {login} SECRET@pass") == "*** *** doc-42 *** ***"


ODD = 'p@ss/w"ord ñ+'


@pytest.mark.parametrize(
    "echo", [ODD, quote(ODD, safe=""), quote_plus(ODD), json.dumps(ODD)[1:-1], b64encode(ODD.encode()).decode()]
)
def test_a_secret_is_scrubbed_however_it_is_encoded(echo):
    assert Scrubber([ODD]).text(f"<{echo}>") == "<***>"


def test_the_credential_inside_a_header_is_scrubbed_alone():
    scrubber = Scrubber(["Bearer tok-12345", "Basic " + b64encode(b"ana:open-sesame").decode()])
    assert scrubber.text("tok-12345 and open-sesame") == "*** and ***"


def test_secrets_that_overlap_leave_nothing():
    assert Scrubber(["abcdefgh12", "gh12345678"]).text("abcdefgh12345678") == "***"


def test_trivial_values_do_not_shred_a_reply():
    scrubber = Scrubber(["1", "", "true", "acme"])
    assert scrubber.text("1 true acmeist, acme, 是acme的") == "1 true acmeist, ***, 是***的"


def test_json_is_scrubbed_in_keys_strings_and_numbers():
    assert Scrubber(["987654"]).value({"987654": [987654, "a 987654", 1, None]}) == {"***": ["***", "a ***", 1, None]}
