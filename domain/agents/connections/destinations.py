"""The origins that a value of a config can be sent to. In case of doubt, an origin counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from domain.agents.connections.auth import ClientCredentials
from domain.agents.connections.config import ConnectionConfig, Place, field_name
from domain.agents.connections.protocol import ProtocolSpec
from domain.agents.connections.settings import read_settings
from domain.agents.connections.templates import leaves, names_in
from domain.agents.connections.urls import HTTP_SCHEMES, read_url

_ABSOLUTE = re.compile(r"\s*([a-z][a-z0-9+.-]*)://(?:[^/?#]*@)?([^/?#]*)", re.IGNORECASE)
_NEVER_CALLED = ("value", "equals")
"""The keys of text that is typed into a page, or compared with an answer."""


@dataclass(frozen=True)
class Reach:
    itself: frozenset[str]
    """The origins that can be sent the value."""
    derived: frozenset[str]
    """The origins that can be sent what it is exchanged for, such as a token."""

    def beyond(self, earlier: "Reach") -> list[str]:
        return sorted((self.itself - earlier.itself) | (self.derived - earlier.derived - earlier.itself))


class Destinations:
    """Raises Invalid for a config whose shared settings cannot be read."""

    def __init__(self, config: ConnectionConfig, spec: ProtocolSpec[Any]) -> None:
        settings = read_settings(config, spec)
        agent = {settings.endpoint.origin, *_other_origins(config, spec)}
        calls = {"pre_chat_config": settings.pre_chat, "post_chat_config": settings.post_chat}
        signed = agent | {call.request.endpoint.origin for call in calls.values() if call and call.signed}
        grant = settings.auth if isinstance(settings.auth, ClientCredentials) else None
        self._config = config
        self._origins = {name: {call.request.endpoint.origin} for name, call in calls.items() if call} | {
            "base_url": agent,
            "message_config": agent,
            "auth_config": {grant.endpoint.origin} if grant else signed,
        }
        self._signed = signed
        self._login = settings.pre_chat

    def of(self, place: Place) -> Reach:
        if place[0] in self._origins:
            fields = {str(place[0])}
        else:
            fields = self._using(str(place[2 if place[0] == "environments" else 1]))
        derived = set(self._signed) if "auth_config" in fields else set()
        if self._login and ("pre_chat_config" in fields or (self._login.signed and "auth_config" in fields)):
            for name in self._login.extract:
                users = self._using(name)
                derived |= self._origins_of(users) | (self._signed if "auth_config" in users else set())
        return Reach(self._origins_of(fields), frozenset(derived))

    def _origins_of(self, fields: set[str]) -> frozenset[str]:
        return frozenset(origin for field in fields for origin in self._origins[field])

    def _using(self, variable: str) -> set[str]:
        """The fields that use a variable. The agent always counts, or one edit could move it and the next use it."""
        return {"message_config"} | {
            field
            for field in self._origins
            if any(variable in (name, name.partition(".")[0]) for name in names_in(getattr(self._config, field)))
        }


def _other_origins(config: ConnectionConfig, spec: ProtocolSpec[Any]) -> Iterator[str]:
    """The origins that a protocol's own settings name, such as a login page. They are kept apart from the agent's."""
    for place, leaf in leaves(config.message_config, ("message_config",)):
        setting = spec.by_key.get(str(place[1]))
        may_be_called = not (setting and setting.is_template) and place[-1] not in _NEVER_CALLED
        if may_be_called and isinstance(leaf, str) and (url := _ABSOLUTE.match(leaf)):
            is_page = url[1].lower() in HTTP_SCHEMES
            yield f"a page at {read_url(field_name(place), leaf).origin}" if is_page else f"{url[1]}://{url[2]}"
