"""`${NAME}` in the settings of forwarded tools. In a world's code, data and descriptions it stays as it is."""

import re
from collections.abc import Mapping
from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.secrets import hidden_spans
from domain.common.fields import Fields, place_text
from infrastructure.files.environment import expand_all


def fill_forwarding(world: dict[str, Any], environment: Mapping[str, str]) -> None:
    tools = world["tools"] if isinstance(world.get("tools"), dict) else {}
    for name, tool in tools.items():
        if isinstance(tool, dict) and "forward" in tool:
            tools[name] = tool | {"forward": _filled(tool["forward"], f"tools.{name}.forward", environment)}
    if "forward_mcp" in world:
        world["forward_mcp"] = _filled(world["forward_mcp"], "forward_mcp", environment)


def _filled(written: object, field: str, environment: Mapping[str, str]) -> object:
    """A secret has to be in a place that is kept as one."""
    if not isinstance(written, str | dict):
        return written
    settings, texts = expand_all({"url": written} if isinstance(written, str) else written, environment, field)
    fields = Fields(settings, field)
    request = ConnectionConfig(fields.get("url", str, ""), message_config={"headers": fields.child("headers").values})
    hidden = hidden_spans(request)
    for place, expanded in texts.items():
        spans = hidden.get(("base_url",) if place == ("url",) else ("message_config", *place), ())
        if exposed := [secret for secret in expanded.secrets if not secret.is_within(spans)]:
            raise exposed[0].refusal(place_text(field, place), "Put it in `headers`.")
    if isinstance(timeout := settings.get("timeout_ms"), str) and re.fullmatch("[0-9]{1,18}", timeout):
        settings["timeout_ms"] = int(timeout)
    return settings["url"] if isinstance(written, str) else settings
