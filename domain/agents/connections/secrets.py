"""Where the secrets of a connection are, and the config without them.

The protocol's settings say which message settings are secret. A key that it does not declare counts as secret.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote_plus, unquote, unquote_plus

from domain.agents.connections.auth import PUBLIC_AUTH_KEYS
from domain.agents.connections.config import ConnectionConfig, Place, field_name
from domain.agents.connections.protocol import ProtocolSpec
from domain.agents.connections.requests import PLAIN_REQUEST
from domain.agents.connections.scrubbing import HIDDEN, LONG, Scrubber, Span, cover, looks_like_a_token, merge
from domain.agents.connections.secret_names import is_secret_name, is_secret_parameter
from domain.agents.connections.templates import PLACEHOLDER, TemplateError, compile_text, leaves, names_in, with_leaves
from domain.agents.connections.variables import run_variables
from domain.common.errors import Invalid
from domain.common.json_values import as_text

_LOGIN = re.compile(r"://(?=[^/?#]*@)([^/?#:]*)(?::([^/?#]*))?@")
_PARAMETER = re.compile(r"[?&#]([^=&#?\s]+)=([^&#]+)")
_ONLY_PLACEHOLDERS = re.compile(rf"\s*((bearer|basic|token) +)?({PLACEHOLDER.pattern}\s*)+", re.IGNORECASE)
MASKED = re.compile(r"\*\*\*(.{4})?", re.DOTALL)


def split_secrets(
    config: ConnectionConfig, spec: ProtocolSpec[Any] = PLAIN_REQUEST
) -> tuple[ConnectionConfig, dict[Place, str]]:
    """The config as it may be stored, and the whole original of each value that was changed for that.

    A hidden string becomes `***`, as does each credential inside a URL. A hidden number becomes 0.
    """
    found = list(_hidden(config, spec))
    stored = {
        place: cover(leaf, spans, lambda _: HIDDEN) if isinstance(leaf, str) else 0 for place, leaf, spans in found
    }
    return changed(config, stored), {place: as_text(leaf) for place, leaf, _ in found}


def reveal(stored: ConnectionConfig, secrets: Mapping[Place, str]) -> ConnectionConfig:
    stored_values = dict(leaves(vars(stored)))
    return changed(
        stored,
        {place: text if isinstance(stored_values[place], str) else json.loads(text) for place, text in secrets.items()},
    )


def mask(
    stored: ConnectionConfig, secrets: Mapping[Place, str], spec: ProtocolSpec[Any] = PLAIN_REQUEST
) -> ConnectionConfig:
    """The config as the API shows it: `***` and a secret's last four characters, or `***` alone for a short one."""
    config = reveal(stored, secrets)
    masked = {place: cover(as_text(leaf), spans, last_four) for place, leaf, spans in _hidden(config, spec)}
    # A value that was stored as a secret stays hidden, even if today's rules would show it.
    return changed(config, {place: last_four(text) for place, text in secrets.items()} | masked)


def hidden_spans(config: ConnectionConfig, spec: ProtocolSpec[Any] = PLAIN_REQUEST) -> dict[Place, list[Span]]:
    """The parts of each value that `mask` covers."""
    return {place: merge(spans) for place, _, spans in _hidden(config, spec)}


def refuse_masked(config: ConnectionConfig, spec: ProtocolSpec[Any] = PLAIN_REQUEST) -> None:
    for place, _, part in _SecretFinder(config, spec).parts(vars(config)):
        if MASKED.fullmatch(part):
            raise Invalid(field_name(place), "holds a masked value. Give the secret itself.")


def secret_values(
    config: ConnectionConfig, runtime_vars: Mapping[str, Any], spec: ProtocolSpec[Any] = PLAIN_REQUEST
) -> set[str]:
    """Every secret that must be scrubbed from what a run records."""
    finder = _SecretFinder(config, spec)
    values = finder.values(vars(config)) | finder.values({"template_vars": dict(runtime_vars)})
    variables = run_variables(config, runtime_vars)
    for user, password in _logins(config):
        with suppress(TemplateError):
            user, password = compile_text(user)(variables), compile_text(password)(variables)
            values |= {f"{user}:{password}", f"{quote_plus(user)}:{quote_plus(password)}"}
    with suppress(TemplateError):
        token = compile_text(as_text(config.auth_config.get("token") or ""))(variables).removeprefix("Bearer ")
        if not looks_like_a_token(token) and looks_like_a_token(header := f"Bearer {token}"):
            values.add(header)  # Only its scheme shows that a token made of words is a credential.
    return values


def _logins(config: ConnectionConfig) -> Iterator[tuple[str, str]]:
    """The pairs that are sent as Basic credentials."""
    auth = config.auth_config
    for user, password in (("username", "password"), ("clientId", "clientSecret")):
        if auth.get(user):
            yield auth[user], auth.get(password) or ""
    for _, leaf in leaves(vars(config)):
        if isinstance(leaf, str):
            yield from ((unquote(user), unquote(password)) for user, password in _LOGIN.findall(leaf))


def _hidden(config: ConnectionConfig, spec: ProtocolSpec[Any]) -> Iterator[tuple[Place, Any, list[Span]]]:
    """Each value with something to hide: a secret in its place, or a copy of one anywhere else."""
    finder = _SecretFinder(config, spec)
    copies = Scrubber(value for value in finder.values(vars(config)) if len(value) >= LONG)
    for place, leaf, text in _texts(vars(config)):
        if place != ("environment",) and (spans := finder.literal_spans(place, text) + copies.spans(text)):
            yield place, leaf, spans


def _texts(fields: dict[str, Any]) -> Iterator[tuple[Place, Any, str]]:
    return ((place, leaf, as_text(leaf)) for place, leaf in leaves(fields) if type(leaf) in (str, int, float))


class _SecretFinder:
    def __init__(self, config: ConnectionConfig, spec: ProtocolSpec[Any]) -> None:
        self._settings = spec.by_key
        self._secret_variables: set[str] = set()
        # A variable that is used in a secret's place is a secret too.
        self._secret_variables = {
            name
            for place, _, text in _texts(vars(config))
            for start, end in self._spans(place, text)
            for name in names_in(text[start:end])
        }

    def values(self, fields: dict[str, Any]) -> set[str]:
        values = set()
        for place, text, part in self.parts(fields):
            values.add(part)
            values |= {piece.strip() for piece in PLACEHOLDER.split(part)[::2] if len(piece.strip()) > LONG}
            if part != text:
                values |= {unquote(part), unquote_plus(part)}
            if str(place[-1]).lower() == "cookie":
                values |= {pair.partition("=")[2] for pair in part.split(";") if "{{" not in pair}
        return values

    def parts(self, fields: dict[str, Any]) -> Iterator[tuple[Place, str, str]]:
        """Each secret, after its place and the whole text that holds it."""
        for place, _, text in _texts(fields):
            for start, end in self.literal_spans(place, text):
                yield place, text, text[start:end]

    def literal_spans(self, place: Place, text: str) -> list[Span]:
        """Where secrets are written out in the text, and not only named by placeholders."""
        spans = ((start, end) for start, end in self._spans(place, text) if start < end)
        return [(start, end) for start, end in spans if not _ONLY_PLACEHOLDERS.fullmatch(text[start:end])]

    def _spans(self, place: Place, text: str) -> list[Span]:
        if self._is_secret_place(place):
            return [(0, len(text))]
        logins = [login.span(group) for login in _LOGIN.finditer(text) for group in (1, 2) if login[group]]
        return logins + [found.span(2) for found in _PARAMETER.finditer(text) if is_secret_parameter(unquote(found[1]))]

    def _is_secret_place(self, place: Place) -> bool:
        field, *keys = map(str, place)
        if not keys:
            return False
        if field == "auth_config":
            return keys[0] not in PUBLIC_AUTH_KEYS
        if field == "message_config":
            return keys[0] not in self._settings or self._settings[keys[0]].is_secret(keys[1:])
        if field in ("pre_chat_config", "post_chat_config"):
            return keys[0] in PLAIN_REQUEST.by_key and PLAIN_REQUEST.by_key[keys[0]].is_secret(keys[1:])
        keys = keys[1:] if field == "environments" else keys
        dotted = ".".join(keys) + "."
        return any(map(is_secret_name, keys)) or any(dotted.startswith(name + ".") for name in self._secret_variables)


def last_four(secret: str) -> str:
    return HIDDEN + (secret[-4:] if len(secret) >= LONG else "")


def changed(config: ConnectionConfig, changes: Mapping[Place, Any]) -> ConnectionConfig:
    return ConnectionConfig(**with_leaves(vars(config), changes))
