"""What follows from a protocol's declaration."""

import subprocess
import sys
from dataclasses import replace

import pytest

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.protocol import ProtocolSpec, Setting, public
from domain.agents.connections.secrets import mask, secret_values, split_secrets
from domain.agents.connections.settings import validate
from domain.agents.connections.unmasking import restore_masked
from domain.common.errors import Invalid

SETTINGS = (Setting("greeting", str, "Sent first."), public(Setting("relay", str, "A server on the way.")))
SPEC = ProtocolSpec("Lines", SETTINGS, lambda fields, endpoint: None, schemes=("tcp",))
CONFIG = ConnectionConfig("tcp://a.example:7", message_config={"greeting": "open-sesame", "relay": "tcp://b.example:7"})


def test_a_setting_is_secret_unless_it_is_declared_public():
    assert split_secrets(CONFIG, SPEC)[0].message_config == {"greeting": "***", "relay": "tcp://b.example:7"}
    assert secret_values(CONFIG, {}, SPEC) == {"open-sesame"}


@pytest.mark.parametrize(
    "edit",
    [{"base_url": "tcp://c.example:7"}, {"message_config": {"greeting": "***same", "relay": "tcp://c.example:7"}}],
)
def test_a_masked_setting_does_not_follow_an_address_to_another_server(edit):
    shown = mask(*split_secrets(CONFIG, SPEC), SPEC)

    assert restore_masked(shown, CONFIG, SPEC) == CONFIG
    with pytest.raises(Invalid, match=r"greeting: is masked, .* reach tcp://c\.example:7"):
        restore_masked(replace(shown, **edit), CONFIG, SPEC)


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        ({"base_url": "http://a.example"}, "baseUrl: must start with tcp://"),
        ({"base_url": "tcp://a.example"}, "baseUrl: has no valid host and port"),
        ({"message_config": {"greting": "x"}}, "Did you mean 'greeting'"),
        ({"message_config": {"relay": 7}}, "messageConfig.relay: must be text"),
        ({"pre_chat_config": {"url": "/login"}}, "preChatConfig.url: must start with http://"),
    ],
)
def test_validation_follows_the_declaration(edit, refusal):
    validate(SPEC, CONFIG)
    with pytest.raises(Invalid, match=refusal):
        validate(SPEC, replace(CONFIG, **edit))


def test_reading_a_file_imports_only_its_protocol_and_no_client():
    program = """
import sys
from infrastructure.files.ci_file.agent import read_agent
read_agent({"url": "https://agent.example", "retries": 1}, {})
print([name for name in sys.modules if name.startswith(("infrastructure.agents.protocols.", "aiohttp"))])
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout

    assert printed.strip() == "['infrastructure.agents.protocols.http']"
