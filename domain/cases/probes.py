"""A case's state probe, as users write it and as it is kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.requests import PLAIN_REQUEST, REQUEST_KEYS
from domain.agents.connections.settings import validate
from domain.agents.connections.shapes import JsonValue, NotBlank
from domain.agents.connections.unmasking import restore_masked
from domain.cases.design import Probe
from domain.checks.state import parse_state_checks
from domain.common.errors import Invalid
from domain.common.fields import Fields

_PROBE_NAMES = {"baseUrl": ".url", "authConfig": ".auth", "messageConfig": ""}


def parse_probe(document: object, field: str) -> Probe:
    """Reads the shape only, so secrets may still be masked."""
    if not isinstance(document, dict):
        raise Invalid(field, "must be an object.")
    fields = Fields(document, field).only(("url", *REQUEST_KEYS, "auth", "checks"))
    url, auth = fields.get("url", NotBlank), fields.child("auth").values
    fields.child("headers")
    message = {"method": "GET"} | {key: fields.get(key, JsonValue) for key in REQUEST_KEYS if key in fields}
    checks = fields.values.get("checks")
    if not isinstance(checks, list) or not checks:
        raise fields.invalid("checks", "must be a list of at least one check.")
    return Probe(ConnectionConfig(url, auth, message), tuple(parse_state_checks(checks, f"{field}.checks")))


def validated_probe(probe: Probe, earlier: Probe | None, field: str) -> Probe:
    """The probe with its secrets in the clear, fit to be sent. Masked ones come from `earlier`, in the clear too."""
    with probe_fields(field):
        request = restore_masked(probe.request, earlier.request) if earlier else probe.request
        validate(PLAIN_REQUEST, request)
    return replace(probe, request=request)


def probe_document(probe: Probe) -> dict[str, Any]:
    request = probe.request
    auth = {"auth": request.auth_config} if request.auth_config else {}
    return {"url": request.base_url, **request.message_config, **auth, "checks": list(probe.checks)}


@contextmanager
def probe_fields(field: str) -> Iterator[None]:
    """A refusal raised inside names its place in the probe, instead of in a connection."""
    try:
        yield
    except Invalid as error:
        head, dot, rest = error.field.partition(".")
        if head not in _PROBE_NAMES:
            raise
        raise Invalid(field + _PROBE_NAMES[head] + dot + rest, error.problem) from None
