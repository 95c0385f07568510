"""Where the secrets of a connection are, and the config without them."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote_plus, unquote, unquote_plus

from domain.agents.connections.config import ConnectionConfig, Place
from domain.agents.connections.fields import field_name
from domain.agents.connections.scrubbing import HIDDEN, LONG, Scrubber, Span, cover, merge
from domain.agents.connections.secret_names import is_harmless_header, is_secret_name, is_secret_parameter
from domain.agents.connections.templates import PLACEHOLDER, TemplateError, compile_text, leaves, names_in
from domain.agents.connections.variables import run_variables
from domain.common.errors import Invalid
from domain.common.json_values import as_text

__all__ = [
    "Scrubber",
    "mask",
    "refuse_masked",
    "reveal",
    "secret_values",
    "split_secrets",
]

_REQUESTS = ("message_config", "pre_chat_config", "post_chat_config")
_PUBLIC_AUTH_KEYS = {"type", "name", "in", "tokenUrl", "scope", "audience", "clientAuth"}
_LOGIN = re.compile(r"://(?=[^/?#]*@)([^/?#:]*)(?::([^/?#]*))?@")
_PARAMETER = re.compile(r"[?&#]([^=&#?\s]+)=([^&#]+)")
_ONLY_PLACEHOLDERS = re.compile(rf"\s*((bearer|basic|token) +)?({PLACEHOLDER.pattern}\s*)+", re.IGNORECASE)
MASKED = re.compile(r"\*\*\*(.{4})?", re.DOTALL)


def split_secrets(config: ConnectionConfig) -> tuple[ConnectionConfig, dict[Place, str]]:
    """The config as it may be stored, and the whole original of each value that was changed for that.

    A hidden string becomes `***`, as does each credential inside a URL. A hidden number becomes 0.
    """
    found = list(_hidden(config))
    stored = {
        place: cover(leaf, spans, lambda _: HIDDEN) if isinstance(leaf, str) else 0 for place, leaf, spans in found
    }
    return changed(config, stored), {place: as_text(leaf) for place, leaf, _ in found}


def reveal(stored: ConnectionConfig, secrets: Mapping[Place, str]) -> ConnectionConfig:
    stand_ins = dict(leaves(vars(stored)))
    return changed(
        stored,
        {place: text if isinstance(stand_ins[place], str) else json.loads(text) for place, text in secrets.items()},
    )


def mask(stored: ConnectionConfig, secrets: Mapping[Place, str]) -> ConnectionConfig:
    """The config as the API shows it: `***` and a secret's last four characters, or `***` alone for a short one."""
    config = reveal(stored, secrets)
    masked = {place: cover(as_text(leaf), spans, last_four) for place, leaf, spans in _hidden(config)}
    # What was once taken for a secret stays hidden, whatever today's rules make of it.
    return changed(config, {place: last_four(text) for place, text in secrets.items()} | masked)


def hidden_spans(config: ConnectionConfig) -> dict[Place, list[Span]]:
    """The parts of each value that `mask` covers."""
    return {place: merge(spans) for place, _, spans in _hidden(config)}


def refuse_masked(config: ConnectionConfig) -> None:
    for place, _, part in _secret_parts(vars(config), _secret_variables(config)):
        if MASKED.fullmatch(part):
            raise Invalid(field_name(place), "holds a masked value. Give the secret itself.")


def secret_values(config: ConnectionConfig, runtime_vars: Mapping[str, Any]) -> set[str]:
    """Everything that a Scrubber must know for a run."""
    names = _secret_variables(config)
    values = _values(vars(config), names) | _values({"template_vars": dict(runtime_vars)}, names)
    variables = run_variables(config, runtime_vars)
    for user, password in _logins(config):
        with suppress(TemplateError):
            user, password = compile_text(user)(variables), compile_text(password)(variables)
            values |= {f"{user}:{password}", f"{quote_plus(user)}:{quote_plus(password)}"}
    return values


def _secret_variables(config: ConnectionConfig) -> set[str]:
    """The variables that are used in a secret's place."""
    return {
        name
        for place, leaf in leaves(vars(config))
        if isinstance(leaf, str)
        for start, end in _secret_spans(place, leaf, set())
        for name in names_in(leaf[start:end])
    }


def _values(fields: dict[str, Any], names: set[str]) -> set[str]:
    values = set()
    for place, text, part in _secret_parts(fields, names):
        values.add(part)
        values |= {piece.strip() for piece in PLACEHOLDER.split(part)[::2] if len(piece.strip()) > LONG}
        if part != text:
            values |= {unquote(part), unquote_plus(part)}
        if str(place[-1]).lower() == "cookie":
            values |= {pair.partition("=")[2] for pair in part.split(";") if "{{" not in pair}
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


def _hidden(config: ConnectionConfig) -> Iterator[tuple[Place, Any, list[Span]]]:
    """Each value with something to hide: a secret in its place, or a copy of one anywhere else."""
    names = _secret_variables(config)
    copies = Scrubber(value for value in _values(vars(config), names) if len(value) >= LONG)
    for place, leaf, text in _texts(vars(config)):
        if place != ("environment",) and (spans := _literal_spans(place, text, names) + copies.spans(text)):
            yield place, leaf, spans


def _secret_parts(fields: dict[str, Any], names: set[str]) -> Iterator[tuple[Place, str, str]]:
    for place, _, text in _texts(fields):
        for start, end in _literal_spans(place, text, names):
            yield place, text, text[start:end]


def _texts(fields: dict[str, Any]) -> Iterator[tuple[Place, Any, str]]:
    return ((place, leaf, as_text(leaf)) for place, leaf in leaves(fields) if type(leaf) in (str, int, float))


def _literal_spans(place: Place, text: str, names: set[str]) -> list[Span]:
    spans = _secret_spans(place, text, names)
    return [(start, end) for start, end in spans if start < end and not _ONLY_PLACEHOLDERS.fullmatch(text[start:end])]


def _secret_spans(place: Place, text: str, names: set[str]) -> list[Span]:
    if _is_secret_place(place, names):
        return [(0, len(text))]
    logins = [login.span(group) for login in _LOGIN.finditer(text) for group in (1, 2) if login[group]]
    return logins + [found.span(2) for found in _PARAMETER.finditer(text) if is_secret_parameter(unquote(found[1]))]


def _is_secret_place(place: Place, names: set[str]) -> bool:
    field, *steps = map(str, place)
    if field == "auth_config":
        return bool(steps) and steps[0] not in _PUBLIC_AUTH_KEYS
    if field in _REQUESTS and len(steps) > 1:
        if steps[0] == "loginSteps":
            return steps[2:3] == ["value"]
        if steps[0] == "headers":
            return not is_harmless_header(steps[1])
        return steps[0] in ("body", "openingMessages") and any(map(is_secret_name, steps[1:]))
    if field in ("template_vars", "environments"):
        steps = steps[1:] if field == "environments" else steps
        dotted = ".".join(steps) + "."
        return any(map(is_secret_name, steps)) or any(dotted.startswith(name + ".") for name in names)
    return False


def last_four(secret: str) -> str:
    return HIDDEN + (secret[-4:] if len(secret) >= LONG else "")


def changed(config: ConnectionConfig, changes: Mapping[Place, Any]) -> ConnectionConfig:
    """A copy in which no two places share an object, as they can after YAML's aliases."""

    def copy(value: Any, place: Place) -> Any:
        if isinstance(value, dict):
            return {key: copy(item, (*place, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [copy(item, (*place, index)) for index, item in enumerate(value)]
        return changes.get(place, value)

    return ConnectionConfig(**copy(vars(config), ()))
