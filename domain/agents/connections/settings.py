"""The settings that every protocol shares, read and checked."""

from dataclasses import dataclass

from domain.agents.connections.auth import Auth, ClientCredentials, read_auth
from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.fields import Fields
from domain.agents.connections.requests import REQUEST_KEYS, RequestTemplate, read_request
from domain.agents.connections.templates import PLACEHOLDER, names_in
from domain.agents.connections.urls import Endpoint, read_url
from domain.agents.connections.variables import TURN_NAMES, check_variables
from domain.common.json_paths import JsonPath

SHARED_MESSAGE_KEYS = ("settleMs",)

_SIDE_KEYS = ("url", *REQUEST_KEYS, "useAuth")


@dataclass(frozen=True)
class SideCall:
    """A request before or after a conversation."""

    request: RequestTemplate
    signed: bool
    extract: dict[str, JsonPath]


@dataclass(frozen=True, repr=False)
class Settings:
    endpoint: Endpoint
    auth: Auth
    pre_chat: SideCall | None
    post_chat: SideCall | None

    @property
    def endpoints(self) -> list[Endpoint]:
        """Every URL that the connection calls."""
        token = [self.auth.endpoint] if isinstance(self.auth, ClientCredentials) else []
        return [self.endpoint, *token, *(call.request.endpoint for call in (self.pre_chat, self.post_chat) if call)]


def read_settings(config: ConnectionConfig) -> Settings:
    endpoint = read_url("baseUrl", config.base_url, sockets=True)
    auth = read_auth(config.auth_config)
    check_variables(config)
    settle_seconds(config)
    before = Fields("preChatConfig", config.pre_chat_config).only((*_SIDE_KEYS, "extract"))
    after = Fields("postChatConfig", config.post_chat_config).only(_SIDE_KEYS)
    # A login cannot be signed with the token that it is there to fetch.
    logs_in = any(name.partition(".")[0] in before.child("extract").values for name in names_in(config.auth_config))
    return Settings(endpoint, auth, _side_call(before, endpoint, not logs_in), _side_call(after, endpoint, True))


def settle_seconds(config: ConnectionConfig) -> float:
    """How long to wait after the last reply, for an agent that goes on acting once it has answered."""
    return Fields("messageConfig", config.message_config).whole("settleMs", 0, 0, 60_000) / 1000


def _side_call(fields: Fields, base: Endpoint, can_sign: bool) -> SideCall | None:
    if not fields.values:
        return None
    endpoint = read_url(f"{fields.name}.url", fields.text("url"), base)
    extract = fields.child("extract")
    for name in extract.values:
        if name in TURN_NAMES:
            raise extract.invalid(name, "is a built-in variable. Choose another name.")
        if not PLACEHOLDER.fullmatch("{{" + name + "}}"):
            raise extract.invalid(name, "is not a variable name: use letters, digits, _ and -.")
    return SideCall(
        read_request(fields, endpoint),
        fields.flag("useAuth", can_sign and endpoint.origin == base.origin),
        {name: extract.path(name) for name in extract.values},
    )
