"""The calls and the retrieved passages that an agent reports in its answer."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from domain.agents.connections.protocol import Setting, public
from domain.agents.connections.shapes import PathInJson
from domain.agents.conversation import ReportedCall
from domain.common.fields import Fields
from domain.common.json_paths import JsonPath, parse_path
from domain.common.json_values import as_text, read_json

REPORT_SETTINGS = (
    public(Setting("toolCallsPath", PathInJson, "Where the answer lists the agent's calls to its own tools.")),
    public(Setting("contextPath", PathInJson, "Where the answer lists the passages that the agent retrieved.")),
)

_ARGUMENT_KEYS = ("arguments", "args", "input")
_PASSAGE_KEYS = ("text", "content", "page_content", "pageContent")


class Reporting(Protocol):
    """A turn that is under way. The fields are those of `Reply`."""

    calls: tuple[ReportedCall, ...] | None
    context: tuple[str, ...]
    calls_gap: str | None


@dataclass(frozen=True)
class ReportReader:
    calls_path: JsonPath
    context_path: JsonPath

    def read(self, document: Any, turn: Reporting, *, may_repeat: bool = False) -> None:
        """Adds what an answer, or one event of a stream, reports. A closing event may list all the calls again."""
        if found := [each for each in self.calls_path.find(document) if each is not None]:
            read = [read_call(each) for each in _items(found)]
            calls, earlier = tuple(filter(None, read)), turn.calls or ()
            is_repeat = may_repeat and _asked(calls[: len(earlier)]) == _asked(earlier)
            turn.calls = calls if is_repeat else earlier + calls
            if len(calls) < len(read):
                turn.calls_gap = f"something at toolCallsPath '{self.calls_path.text}' is not a call with a name"
        if passages := [text for each in _items(self.context_path.find(document)) if (text := _passage(each))]:
            turn.context = tuple(dict.fromkeys((*turn.context, *passages)))


def read_report_settings(fields: Fields) -> ReportReader:
    return ReportReader(
        fields.get("toolCallsPath", default=parse_path("tool_calls")),
        fields.get("contextPath", default=parse_path("context")),
    )


def read_call(entry: Any) -> ReportedCall | None:
    """Reads `{name, arguments, result?, error?}`, or OpenAI's shape. None for anything else."""
    if not isinstance(entry, dict):
        return None
    asked = entry["function"] if isinstance(entry.get("function"), dict) else entry
    if not isinstance(name := asked.get("name"), str) or not name.strip():
        return None
    arguments = next((asked[key] for key in _ARGUMENT_KEYS if key in asked), None)
    result, error = entry.get("result"), entry.get("error")
    failed = bool(error) or entry.get("is_error") is True
    return ReportedCall(name.strip(), read_arguments(arguments), error if error and result is None else result, failed)


def read_arguments(arguments: Any) -> Any:
    """Arguments are often sent as the text of their JSON."""
    if isinstance(arguments, str):
        with suppress(ValueError):
            return read_json(arguments.strip() or "{}")
    return arguments


def _items(found: list[Any]) -> list[Any]:
    """A path may lead to one list, or to each of the items."""
    return [item for each in found for item in (each if isinstance(each, list) else [each])]


def _asked(calls: tuple[ReportedCall, ...]) -> list[tuple[str, Any]]:
    return [(call.name, call.arguments) for call in calls]


def _passage(item: Any) -> str | None:
    """Some agents use the same field for a session's state or for token ids, and those are not passages."""
    if isinstance(item, dict):
        item = next((as_text(item[key]) for key in _PASSAGE_KEYS if item.get(key)), None)
    return item if isinstance(item, str) and item.strip() else None
