"""`agent`, as a connection's settings."""

import re
from collections.abc import Mapping
from typing import Any

from domain.agents.connections.config import ConnectionConfig, Place, Protocol
from domain.agents.connections.secrets import hidden_spans
from domain.agents.connections.settings import validate
from domain.agents.connections.templates import with_leaves
from domain.common.errors import Invalid
from domain.common.fields import Fields, camel, place_text
from infrastructure.agents.protocols import spec_of
from infrastructure.files.ci_file.keys import agent_shape, snake
from infrastructure.files.ci_file.spelling import CONFIG_FIELDS, config_place, for_api, in_file_spelling
from infrastructure.files.environment import Expanded, expand_all, without_secrets

_SHARED_TEMPLATES = ("body", "headers", "scope", "audience")
_PAST_THE_HOST = re.compile(r"\s*(\w+://[^/?#]+[/?]|/)")


def read_agent(written: object, environment: Mapping[str, str]) -> tuple[Protocol, ConnectionConfig]:
    agent, texts = expand_all(written, environment, "agent")
    try:
        protocol, config = _connection(agent)
        routed, variables = _route_secrets(texts, protocol, config)
        if variables:
            agent = with_leaves(agent, routed)
            return _connection(agent | {"vars": (agent.get("vars") or {}) | variables})
    except Invalid as error:
        raise without_secrets(error, texts) from None
    return protocol, config


def _protocol_of(agent: Mapping[str, Any]) -> Protocol:
    """The one that is named, or else the first that takes the URL's scheme."""
    if agent.get("protocol") is not None:
        return Protocol(Fields(agent, "agent").choice("protocol", list(Protocol), any_case=True))
    scheme = str(agent.get("url")).strip().lower().partition("://")[0]
    return next((each for each in Protocol if scheme in spec_of(each).schemes), Protocol.HTTP)


def _connection(agent: object) -> tuple[Protocol, ConnectionConfig]:
    written = agent if isinstance(agent, dict) else {}
    protocol = _protocol_of(written)
    spec, shape = spec_of(protocol), agent_shape(protocol)
    # The other protocols are imported only to tell a key of theirs from a misspelt one.
    given = for_api(agent, shape if written.keys() <= shape["properties"].keys() else agent_shape(*Protocol), "agent")
    given.pop("protocol", None)
    if str(given.get("auth", {}).get("type")).lower() == "api_key":
        given["auth"]["type"] = "apiKey"
    fields = {field: given.pop(camel(key)) for key, field in CONFIG_FIELDS.items() if camel(key) in given}
    # In the protocol's order, so that reordering the file's lines does not change the connection.
    config = ConnectionConfig(message_config={key: given[key] for key in spec.by_key if key in given} | given, **fields)
    try:
        validate(spec, config)
    except Invalid as error:
        raise in_file_spelling(error) from None
    return protocol, config


def _route_secrets(
    texts: dict[Place, Expanded], protocol: Protocol, config: ConnectionConfig
) -> tuple[dict[Place, str], dict[str, str]]:
    """New texts for the places where a secret would be stored in the clear, and the secret variables that they name."""
    spec = spec_of(protocol)
    hidden = hidden_spans(config, spec)
    templates = {*_SHARED_TEMPLATES, *(snake(each.key) for each in spec.settings if each.is_template)}
    routed: dict[Place, str] = {}
    variables = {}
    for place, expanded in texts.items():
        for secret in reversed(expanded.secrets):
            is_hidden = secret.is_within(hidden.get(config_place(place, agent_shape(protocol)), ()))
            if is_hidden and secret.value == expanded.text:
                continue
            # As a variable it is also scrubbed when the agent echoes it without the text around it.
            variables[secret.variable] = secret.value
            start, end = secret.span
            if _takes_placeholder(place, expanded.text[:start], templates):
                text = routed.get(place, expanded.text)
                routed[place] = text[:start] + "{{" + secret.variable + "}}" + text[end:]
            elif not is_hidden:
                advice = "A secret can go in auth, a header, a body, a URL's path or query, or a var such as api_key."
                raise secret.refusal(place_text("agent", place), advice)
    return routed, variables


def _takes_placeholder(place: Place, before: str, templates: set[str]) -> bool:
    if place[0] in ("vars", "done") or "extract" in place[:2]:
        return False
    if any(step in templates for step in place[:2]):
        return True
    return place[-1] in ("url", "token_url") and bool(_PAST_THE_HOST.match(before))
