from dataclasses import replace

import pytest

from domain.agents.connections.secrets import mask, split_secrets
from domain.cases.probes import parse_probe, probe_document, validated_probe
from domain.common.errors import Invalid

DOCUMENT = {
    "url": "https://staging.example/orders/{{session_id}}",
    "method": "GET",
    "auth": {"type": "bearer", "token": "sk-live-c123"},
    "checks": [{"type": "equals", "path": "$.status", "value": "refunded"}],
}


def settle(document, earlier=None):
    return validated_probe(parse_probe(document, "design.probe"), earlier, "design.probe")


def test_a_probe_reads_back_as_it_was_written_and_is_a_get_by_default():
    assert probe_document(settle(DOCUMENT | {"method": None})) == DOCUMENT


def test_a_masked_secret_is_kept_on_its_own_origin_only():
    probe = settle(DOCUMENT)
    shown = probe_document(replace(probe, request=mask(*split_secrets(probe.request))))
    assert shown["auth"]["token"] == "***c123"
    assert settle(shown, probe) == probe
    with pytest.raises(Invalid, match=r"design\.probe\.auth\.token: .*other\.example"):
        settle(shown | {"url": "https://other.example"}, probe)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"url": "ws://staging.example"}, "url"),
        ({"header": {}}, "header"),
        ({"headers": {"Host": "x"}}, "headers.Host"),
        ({"body": {}}, "body"),
        ({"auth": {"type": "bearer", "token": "***c123"}}, "auth.token"),
        ({"checks": []}, "checks"),
    ],
)
def test_a_refusal_names_its_place_in_the_probe(change, place):
    with pytest.raises(Invalid) as raised:
        settle(DOCUMENT | change)
    assert raised.value.field == f"design.probe.{place}"
