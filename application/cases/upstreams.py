"""The servers that a world forwards tools to: their addresses, their secrets, and sending them a call."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from application.common.secrets import read_secrets, store_secrets
from application.common.services import Services
from application.ports.agents import Target
from application.ports.store import Reader, Transaction
from application.ports.upstreams import ForwardedCall
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.requests import PLAIN_REQUEST
from domain.agents.connections.scrubbing import Scrubber, looks_like_a_token
from domain.agents.connections.secrets import reveal, secret_values
from domain.common.errors import Invalid
from domain.sandboxes.calls import Call
from domain.sandboxes.custom.definition import ParsedWorld, WorldDefinition
from domain.sandboxes.custom.parsing import parse_world
from domain.sandboxes.custom.running import ToolFailed
from domain.sandboxes.custom.serving import settled
from domain.sandboxes.custom.upstreams import MCP, ListedTool, upstream_fields

Requests = Mapping[str, ConnectionConfig]
"""The request to each of a world's servers, by its place in the document, with its secrets in the clear."""


def read_world_document(
    services: Services, organization_id: str, document: object, allow_private: bool, earlier: Requests | None = None
) -> ParsedWorld:
    """Checks the servers' addresses, and asks the MCP server for its tools. So use it outside the log's lock."""

    def checked(place: str, request: ConnectionConfig) -> Target:
        with upstream_fields(place):
            services.agents.check_addresses(target := Target(Protocol.HTTP, request, allow_private))
        return target

    def list_tools(request: ConnectionConfig) -> Sequence[ListedTool]:
        try:
            with services.slow_requests.admitting(organization_id):
                return services.upstreams.list_tools(checked(MCP, request))
        except ToolFailed as failure:
            raise Invalid(MCP, f"its tools could not be listed. {failure}") from None

    parsed = parse_world(document, list_tools, earlier)
    for place, request in parsed.upstreams.items():
        checked(place, request)
    return parsed


def sealed(tx: Transaction, parsed: ParsedWorld, before: WorldDefinition | None = None) -> ParsedWorld:
    """Puts the secrets in the vault. One that has not changed keeps its reference, and so makes no new version."""
    upstreams, earlier = dict(parsed.definition.upstreams), before.upstreams if before else {}
    for place, request in parsed.upstreams.items():
        _, secrets = store_secrets(tx, request, PLAIN_REQUEST, earlier[place].secrets if place in earlier else ())
        upstreams[place] = replace(upstreams[place], secrets=secrets)
    return replace(parsed, definition=replace(parsed.definition, upstreams=upstreams))


def revealed(log: Reader, world: WorldDefinition) -> Requests:
    return {place: reveal(each.request, read_secrets(log, each.secrets)) for place, each in world.upstreams.items()}


def tokens_in(requests: Requests) -> set[str]:
    """A header's value counts as a secret, and may well be `staging`. These are the ones that cannot be a word."""
    return {secret for each in requests.values() for secret in secret_values(each, {}) if looks_like_a_token(secret)}


def to_forward(
    world: WorldDefinition,
    requests: Requests,
    call: Call,
    allow_private: bool,
    attempt_id: str | None = None,
    other_secrets: Collection[str] = (),
) -> ForwardedCall:
    """The server's answer loses each secret that it was sent, and any other that looks like a token."""
    tool = next(tool for tool in world.tools if tool.name == call.operation)
    request = requests[tool.upstream or ""]
    secrets = {*secret_values(request, {}), *tokens_in(requests), *filter(looks_like_a_token, other_secrets)}
    target = Target(Protocol.HTTP, request, allow_private)
    return ForwardedCall(target, tool.mcp_name, call.request.params, attempt_id, Scrubber(secrets))


def forward(services: Services, call: Call, forwarded: ForwardedCall) -> Call:
    """Sends a call whose outcome is FORWARDED, and gives what became of it."""
    return settled(call, partial(services.upstreams.send, forwarded))
