"""What is kept of the calls and passages that an agent reports. These shapes are stored: fields are only ever added."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.agents.conversation import CallSource, Reply, ReportedCall
from domain.common.json_values import as_text, well_formed
from domain.common.wording import abridged

MAX_CALLS = 1000
MAX_CALLS_CHARACTERS = 1_000_000
"""Of all the calls of one turn."""
MAX_VALUE = 20_000
"""The characters of one argument, or of a result."""
MAX_NAME = 200
MAX_CONTEXT = 200_000
"""More than a judge reads, so that no judge scores a reply against passages that were cut."""

Scrub = Callable[[str], str]


@dataclass(frozen=True)
class KeptCall:
    name: str
    arguments: Any
    result: Any
    failed: bool
    source: CallSource
    altered: tuple[str, ...] = ()
    """The arguments that held a secret or were cut, so that their values are not those that the agent reported."""


@dataclass(frozen=True)
class Report:
    """The agent's own word on one turn."""

    calls: tuple[KeptCall, ...] | None
    """None if the agent said nothing of its calls."""
    gap: str | None = None
    """Why there may have been more calls, as a clause."""
    context: tuple[str, ...] = ()


def report_of(reply: Reply, scrub: Scrub) -> Report | None:
    """With no secret in it, and within the limits. None if the agent reported nothing."""
    if reply.calls is None and not reply.context and not reply.calls_gap:
        return None
    calls: list[KeptCall] = []
    gap, size = reply.calls_gap and scrub(reply.calls_gap), 0
    for reported in reply.calls or ():
        call = _kept(reported, scrub)
        size += len(as_text([call.name, call.arguments, call.result]))
        if len(calls) == MAX_CALLS or size > MAX_CALLS_CHARACTERS:
            gap = f"its report is over the limit of {MAX_CALLS:,} calls or {MAX_CALLS_CHARACTERS:,} characters a turn"
            break
        if call.name != reported.name:
            gap = gap or "the name of a tool held a secret or was too long to keep"
        calls.append(call)
    return Report(None if reply.calls is None else tuple(calls), gap, _passages(reply.context, scrub))


def _kept(call: ReportedCall, scrub: Scrub) -> KeptCall:
    name, altered = abridged(cleaned(call.name, scrub), MAX_NAME), []
    arguments: Any
    if isinstance(call.arguments, dict) and all(cleaned(key, scrub) == key for key in call.arguments):
        arguments = {key: _fitted(value, scrub) for key, value in call.arguments.items()}
        altered = [key for key, value in arguments.items() if value != call.arguments[key]]
    else:  # As text, they are shown, and no check takes them for known.
        arguments = None if call.arguments is None else _fitted(as_text(cleaned(call.arguments, scrub)), str)
    return KeptCall(name, arguments, _fitted(call.result, scrub), call.failed, call.source, tuple(altered))


def _fitted(value: Any, scrub: Scrub) -> Any:
    """A secret is scrubbed while it is whole, before the value is cut."""
    text = as_text(clean := cleaned(value, scrub))
    return clean if len(text) <= MAX_VALUE else abridged(text, MAX_VALUE)


def cleaned(value: Any, scrub: Scrub) -> Any:
    """The value as JSON, with no secret in it."""
    if isinstance(value, dict):
        return {cleaned(str(key), scrub): cleaned(item, scrub) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [cleaned(item, scrub) for item in value]
    if value is None or isinstance(value, bool):
        return value
    text = scrub(well_formed(str(value)))
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_number and text == str(value) else text


def _passages(context: tuple[str, ...], scrub: Scrub) -> tuple[str, ...]:
    kept, room = [], MAX_CONTEXT
    for passage in context:
        if room <= 0:
            break
        kept.append(abridged(scrub(well_formed(passage)), room))
        room -= len(kept[-1])
    return tuple(kept)
