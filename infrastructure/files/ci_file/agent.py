"""`agent`, as a connection's settings."""

import re
from collections.abc import Mapping
from typing import Any

from domain.agents.connections.config import ConnectionConfig, Place, Protocol
from domain.agents.connections.fields import Fields
from domain.agents.connections.scrubbing import Scrubber
from domain.agents.connections.secrets import hidden_spans
from domain.agents.connections.validation import validate
from domain.common.errors import Invalid
from infrastructure.files.ci_file.environment import Expanded, expand, spelt, with_texts
from infrastructure.files.ci_file.keys import AGENT, MESSAGE
from infrastructure.files.ci_file.spelling import camel, for_api, in_file_spelling

_CONFIG_FIELDS = {
    "url": "base_url",
    "auth": "auth_config",
    "pre_chat": "pre_chat_config",
    "post_chat": "post_chat_config",
    "vars": "template_vars",
}
_OWN_KEYS = ("body", "headers", "vars", "extract", "opening_messages", "equals")
_TEMPLATES = ("body", "headers", "opening_messages", "system", "model", "scope", "audience")
_PAST_THE_HOST = re.compile(r"\s*(\w+://[^/?#]+[/?]|/)")


def read_agent(written: object, environment: Mapping[str, str]) -> tuple[Protocol, ConnectionConfig]:
    texts: dict[Place, Expanded] = {}

    def expanded(place: Place, source: str) -> str:
        texts[place] = expand(source, environment, spelt("agent", place))
        return texts[place].text

    agent = with_texts(written, expanded)
    try:
        protocol, config = _connection(agent)
        routed, variables = _route_secrets(texts, config)
        if variables:
            agent = with_texts(agent, lambda place, text: routed.get(place, text))
            return _connection(agent | {"vars": (agent.get("vars") or {}) | variables})
    except Invalid as error:
        scrubber = Scrubber(secret.value for each in texts.values() for secret in each.secrets)
        raise Invalid(error.field, scrubber.text(error.problem)) from None
    return protocol, config


def _connection(agent: object) -> tuple[Protocol, ConnectionConfig]:
    given = for_api(agent, AGENT, "agent")
    is_socket = str(given["url"]).strip().lower().startswith(("ws://", "wss://"))
    usual = Protocol.WEBSOCKET if is_socket else Protocol.HTTP
    protocol = Protocol(Fields("agent", given).choice("protocol", [each.value for each in Protocol], usual))
    if str(given.get("auth", {}).get("type")).lower() == "api_key":
        given["auth"]["type"] = "apiKey"
    fields: dict[str, Any] = {field: given[camel(key)] for key, field in _CONFIG_FIELDS.items() if camel(key) in given}
    config = ConnectionConfig(message_config={key: given[key] for key in map(camel, MESSAGE) if key in given}, **fields)
    try:
        validate(protocol, config)
    except Invalid as error:
        raise in_file_spelling(error) from None
    return protocol, config


def _route_secrets(texts: dict[Place, Expanded], config: ConnectionConfig) -> tuple[dict[Place, str], dict[str, str]]:
    """New texts for the places where a secret would be stored in the clear, and the secret variables that they name."""
    hidden = hidden_spans(config)
    routed: dict[Place, str] = {}
    variables = {}
    for place, expanded in texts.items():
        for secret in reversed(expanded.secrets):
            is_hidden = secret.is_within(hidden.get(_config_place(place), ()))
            if is_hidden and secret.value == expanded.text:
                continue
            # As a variable it is also scrubbed when the agent echoes it without the text around it.
            name = f"env_{secret.name}_secret"
            variables[name] = secret.value
            start, end = secret.span
            if _takes_placeholder(place, expanded.text[:start]):
                text = routed.get(place, expanded.text)
                routed[place] = text[:start] + "{{" + name + "}}" + text[end:]
            elif not is_hidden:
                advice = "A secret can go in auth, a header, a body, a URL's path or query, or a var such as api_key."
                raise secret.refusal(spelt("agent", place), advice)
    return routed, variables


def _takes_placeholder(place: Place, before: str) -> bool:
    if place[0] in ("vars", "done") or "extract" in place[:2]:
        return False
    if any(step in _TEMPLATES for step in place[:2]):
        return True
    return place[-1] in ("url", "token_url") and bool(_PAST_THE_HOST.match(before))


def _config_place(place: Place) -> Place:
    own = next((index + 1 for index, step in enumerate(place) if step in _OWN_KEYS), len(place))
    steps = (*(camel(step) if isinstance(step, str) else step for step in place[:own]), *place[own:])
    field = _CONFIG_FIELDS.get(str(place[0]))
    return (field, *steps[1:]) if field else ("message_config", *steps)
