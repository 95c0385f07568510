"""Restores the secrets that an edit left masked, unless the edit would show them or send them somewhere new."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from domain.agents.connections.config import ConnectionConfig, Place, field_name
from domain.agents.connections.destinations import Destinations
from domain.agents.connections.protocol import ProtocolSpec
from domain.agents.connections.requests import PLAIN_REQUEST
from domain.agents.connections.scrubbing import HIDDEN, Span, cover
from domain.agents.connections.secrets import MASKED, changed, hidden_spans, last_four, refuse_masked
from domain.agents.connections.templates import leaves
from domain.common.errors import Invalid
from domain.common.json_values import as_text

_STARS = re.compile(r"(?=\*\*\*)")
_LEAD = re.compile(r"(?:(?<=[?&#])[^=&#?\s]+=|://|:)\Z")
_LEAD_LENGTH = 200
_AGAIN = "Give the secret again."

_Mask = Callable[[str], str]
"""How a secret was shown to whoever made the edit."""


@dataclass(frozen=True, repr=False)
class _Restored:
    value: Any
    spans: list[Span]
    """Where the stored secrets are in it."""


def restore_masked(
    sent: ConnectionConfig, stored: ConnectionConfig, spec: ProtocolSpec[Any] = PLAIN_REQUEST, masked: _Mask = last_four
) -> ConnectionConfig:
    """`sent`, with each mask replaced by what `stored`, which is in the clear, has at that place."""
    restored = dict(_restorations(sent, stored, spec, masked))
    config = changed(sent, {place: each.value for place, each in restored.items()})
    refuse_masked(config, spec)
    if not restored:
        return config
    before, after, hidden = Destinations(stored, spec), Destinations(config, spec), hidden_spans(config, spec)
    for place, each in restored.items():
        if not set(each.spans) <= set(hidden.get(place, ())):
            raise Invalid(field_name(place), f"is masked, and this change would show or alter its value. {_AGAIN}")
        if origins := after.of(place).beyond(before.of(place)):
            raise Invalid(field_name(place), f"is masked, and this change would let it reach {origins[0]}. {_AGAIN}")
    return config


def _restorations(
    sent: ConnectionConfig, stored: ConnectionConfig, spec: ProtocolSpec[Any], masked: _Mask
) -> Iterator[tuple[Place, _Restored]]:
    values, hidden = dict(leaves(vars(stored))), hidden_spans(stored, spec)
    masks = {masked(as_text(values[place])[start:end]) for place, spans in hidden.items() for start, end in spans}
    for place, leaf in leaves(vars(sent)):
        if not isinstance(leaf, str) or HIDDEN not in leaf or leaf == values.get(place):
            continue
        text, spans = as_text(values.get(place)), hidden.get(place, [])
        if leaf == cover(text, spans, masked):
            yield place, _Restored(values[place], spans)
            continue
        edited = _restore_inside(leaf, text, [span for span in spans if span != (0, len(text))], masked)
        rest = cover(edited.value, edited.spans, lambda _: " ")
        if (
            MASKED.fullmatch(leaf)
            or any(mask in rest for mask in masks - {HIDDEN})
            or (spans and _has_damaged_mask(rest, text))
        ):
            raise Invalid(field_name(place), "holds a masked value that matches no secret stored there. " + _AGAIN)
        if edited.spans:
            yield place, edited


def _has_damaged_mask(rest: str, stored: str) -> bool:
    """True if the text has stars that the stored text lacks, which are the remains of a damaged mask."""
    return rest.count(HIDDEN) > stored.count(HIDDEN) and (rest.startswith(HIDDEN) or f" {HIDDEN}" in rest)


def _restore_inside(sent: str, stored: str, spans: list[Span], masked: _Mask) -> _Restored:
    """A mask in an edited text is known by its last four characters and by what leads to it, such as `token=`."""
    secrets: dict[str, set[str]] = {}
    for start, end in spans:
        secrets.setdefault(_lead(stored, start), set()).add(stored[start:end])
    text, position = "", 0
    found: list[Span] = []
    for stars in _STARS.finditer(sent) if spans else ():
        at = stars.start()
        fitting = [each for each in secrets.get(_lead(sent, at), ()) if sent.startswith(masked(each), at)]
        if at >= position and len(fitting) == 1:
            text += sent[position:at]
            found.append((len(text), len(text) + len(fitting[0])))
            text += fitting[0]
            position = at + len(masked(fitting[0]))
    return _Restored(text + sent[position:], found)


def _lead(text: str, at: int) -> str:
    found = _LEAD.search(text, max(0, at - _LEAD_LENGTH), at)
    return found[0] if found else ""
