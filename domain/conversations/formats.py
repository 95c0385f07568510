"""Reading one row of a log: OpenAI's messages, Anthropic's content blocks or ShareGPT.

The formats share most of their shape, and real logs mix them, so one reader takes the parts of them all.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from domain.checks.pii import find_pii
from domain.common.errors import Invalid
from domain.common.json_values import as_text, read_json
from domain.common.wording import listed, shortened
from domain.conversations.logged import Entry, LoggedCall, LoggedConversation, Role

MAX_ENTRIES = 5000
MAX_NAME = 200

_MESSAGES = ("messages", "conversations", "conversation")
_IDS = ("id", "conversation_id", "conversationId", "session_id", "thread_id")
_ROLES = {
    **dict.fromkeys(("user", "human", "customer"), Role.CUSTOMER),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "agent", "ai", "bot", "model"), Role.AGENT),
    **dict.fromkeys(("system", "developer"), Role.SYSTEM),
    **dict.fromkeys(("function_call", "tool_call"), Role.CALL),
}
_RESULT_ROLES = ("tool", "function", "observation", "function_response", "tool_response")
_TEXTS = ("text", "input_text", "output_text", "refusal")
_THOUGHTS = ("thinking", "redacted_thinking", "reasoning")
_ATTACHMENTS = ("image", "image_url", "input_image", "document", "file", "input_file")
_CALLS = ("tool_use", "server_tool_use", "mcp_tool_use")
_TAG = re.compile(r"<(think|thinking|tool_call|tool_response)>(.*?)(?:</\1>|\Z)", re.DOTALL)
_ERROR = re.compile(r"\s*error\s*:", re.IGNORECASE)


def read_conversation(text: str) -> LoggedConversation:
    """Raises Invalid, with a place inside the row."""
    try:
        row = read_json(text)
    except ValueError as error:
        cause = re.sub(r"at line (\d+), (.*)", r"at \2 of the row's line \1" if "\n" in text else r"at \2", str(error))
        raise Invalid("", f"{cause[0].upper()}{cause[1:]}.") from None
    row = {"messages": row} if isinstance(row, list) else row
    if not isinstance(row, dict):
        raise Invalid("", "A row must be an object with `messages`, or a list of messages.")
    key = next((name for name in _MESSAGES if row.get(name) is not None), None)
    if key is None:
        found = listed([shortened(name, 40) for name in row]) or "none"
        raise Invalid("", f"It has neither `messages` nor `conversations`. Its fields are: {found}.")
    if not isinstance(row[key], list):
        raise Invalid(key, "It must be a list of messages.")
    reader = _Reader()
    for index, message in enumerate(row[key]):
        reader.read_message(message, f"{key}[{index}]")
    if not (roles := {entry.role for entry in reader.entries} - {Role.SYSTEM}):
        raise Invalid(key, "It has no message of a customer or an agent.")
    id_key = next((name for name in _IDS if type(row.get(name)) in (str, int) and str(row[name]).strip()), None)
    if id_key and len(str(row[id_key])) > MAX_NAME:
        raise Invalid(id_key, f"It can have at most {MAX_NAME} characters.")
    return LoggedConversation(
        own_id=str(row[id_key]) if id_key else None,
        entries=tuple(reader.entries),
        metadata={name: value for name, value in row.items() if name not in (key, id_key)},
        shows_calls=Role.CALL in roles,
        gap="the log has nothing that the agent said or did" if roles == {Role.CUSTOMER} else reader.gap,
        pii_types=_personal_data_in(reader.entries, {name: value for name, value in row.items() if name != key}),
    )


class _Reader:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.gap: str | None = None
        self._waiting: list[tuple[Any, int]] = []
        """The id and the place of each call of the agent's latest step that has no result yet."""
        self._earlier: dict[str, int] = {}
        """The place of each earlier call that has no result yet, by its id."""
        self._step_ended = False

    def read_message(self, message: Any, place: str) -> None:
        if not isinstance(message, dict):
            raise Invalid(place, "A message must be an object.")
        name = message.get("role", message.get("from"))
        if name is None and self._read_item(message, place):
            return
        name = name.strip().lower() if isinstance(name, str) else ""
        content = message.get("content", message.get("value"))
        if name in _RESULT_ROLES:
            failed = message.get("is_error") is True or message.get("status") == "error"
            self._add_result(message.get("tool_call_id"), content, failed, message.get("name"))
        elif (role := _ROLES.get(name)) is None:
            if any(key in message for key in _MESSAGES):
                raise Invalid(place, "It is a whole conversation. Make the list of them the file's top level.")
            raise Invalid(place, "Its `role` or `from` must say who speaks, such as user, assistant, human or gpt.")
        elif role is Role.CALL:
            self._add_written_calls(content, place)
        else:
            if role is not Role.SYSTEM and not message.keys() & {"content", "value", "tool_calls", "function_call"}:
                raise Invalid(place, "It has neither `content` nor `value`.")
            self._read_content(role, content, place, is_tagged="from" in message)
            self._read_beside_content(message, place)

    def _read_item(self, item: dict[str, Any], place: str) -> bool:
        """Reads an item of OpenAI's Responses API, which has a type and no role."""
        if item.get("type") == "function_call":
            self._add_call(item.get("call_id"), item.get("name"), item.get("arguments"), place)
        elif item.get("type") == "function_call_output":
            self._add_result(item.get("call_id"), item.get("output"))
        else:
            return item.get("type") in _THOUGHTS
        return True

    def _read_beside_content(self, message: dict[str, Any], place: str) -> None:
        if isinstance(refusal := message.get("refusal"), str) and refusal:
            self._add(Entry(Role.AGENT, refusal))
        if message.get("audio") or message.get("toolCalls"):
            self._note_unread(place)
        calls = message.get("tool_calls") or []
        if not isinstance(calls, list):
            raise Invalid(f"{place}.tool_calls", "It must be a list.")
        for index, call in enumerate(calls):
            self._add_function(call, f"{place}.tool_calls[{index}]")
        if not calls and message.get("function_call"):
            self._add_function(message["function_call"], f"{place}.function_call")

    def _read_content(self, role: Role, content: Any, place: str, is_tagged: bool) -> None:
        """A message is one entry however many parts it has, unless a call of the agent's comes between them."""
        if isinstance(content, str):
            parts = list(_untagged(content, role)) if is_tagged else [content]
        else:
            parts = content if isinstance(content, list) else [] if content is None else [content]
        said: list[str] = []
        has_result = False
        for index, given in enumerate(parts):
            part = {"type": "text", "text": given} if isinstance(given, str) else given
            if not isinstance(part, dict):
                raise Invalid(f"{place}.content", "It must be text or a list of parts.")
            kind = str(part.get("type"))
            if kind in _TEXTS and isinstance(text := part.get("text", part.get("refusal")), str):
                said += [text] if text.strip() else []
            elif kind in _ATTACHMENTS:
                said.append("[image]" if "image" in kind else "[file]")
            elif kind in _CALLS or kind == "written_call":
                self._say(role, said)
                if kind in _CALLS:
                    self._add_call(part.get("id"), part.get("name"), part.get("input"), f"{place}.content[{index}]")
                else:
                    self._add_written_calls(part.get("text"), place)
            elif kind.endswith("tool_result"):
                has_result = True
                self._add_result(part.get("tool_use_id"), part.get("content"), part.get("is_error") is True)
            elif kind not in _THOUGHTS:
                self._note_unread(f"{place}.content[{index}]")
        if role is Role.CUSTOMER and not said and not has_result:
            said.append("")  # The customer has spoken, so an earlier "yes" is no longer the last word.
        self._say(role, said)

    def _say(self, role: Role, said: list[str]) -> None:
        if said:
            self._add(Entry(role, "\n".join(said)))
            said.clear()

    def _note_unread(self, place: str) -> None:
        self.gap = self.gap or f"{place} holds something that cannot be read, such as audio"

    def _add(self, entry: Entry) -> None:
        if len(self.entries) == MAX_ENTRIES:
            raise Invalid("", f"A conversation can have at most {MAX_ENTRIES:,} messages and calls.")
        self._step_ended |= entry.role is Role.CUSTOMER
        self.entries.append(entry)

    def _add_written_calls(self, written: Any, place: str) -> None:
        """ShareGPT has a call, or a list of parallel ones, as JSON in a text."""
        calls = _parsed(written)
        for call in calls if isinstance(calls, list) and calls else [calls]:
            self._add_function(call, place)

    def _add_function(self, call: Any, place: str) -> None:
        function = call.get("function") or call.get("custom") or call if isinstance(call, dict) else None
        if not isinstance(function, dict):
            raise Invalid(place, "A call must be a JSON object with `name` and `arguments`.")
        arguments = next(
            (function[key] for key in ("arguments", "args", "parameters", "input") if key in function), None
        )
        self._add_call(call.get("id"), function.get("name"), arguments, place)

    def _add_call(self, id: Any, name: Any, arguments: Any, place: str) -> None:
        if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME or not name.strip().isprintable():
            raise Invalid(place, f"A call needs the `name` of its tool, in at most {MAX_NAME} printable characters.")
        if self._step_ended:
            self._earlier |= {str(each): index for each, index in self._waiting if each}
            self._waiting, self._step_ended = [], False
        self._waiting.append((id, len(self.entries)))
        self._add(Entry(Role.CALL, call=LoggedCall(name.strip(), {} if arguments == "" else _parsed(arguments))))

    def _add_result(self, id: Any, content: Any, failed: bool = False, name: Any = None) -> None:
        """Logs repeat ids and leave them out, so a result goes to the first call of the latest step that it fits."""
        self._step_ended = True
        same = [each for each in self._waiting if id and each[0] == id]
        if not same and id and str(id) in self._earlier:
            index = self._earlier.pop(str(id))
        elif fitting := same or [each for each in self._waiting if not (id and each[0])]:
            best = next((each for each in fitting if self._call(each[1]).tool == name), fitting[0])
            self._waiting.remove(best)
            index = best[1]
        else:
            self.gap = self.gap or "the log has the result of a call, but not the call"
            return
        result = _parsed(_plain(content))
        is_error = bool(result.get("error") if isinstance(result, dict) else _ERROR.match(str(result)))
        call = replace(self._call(index), answered=True, result=result, failed=failed or is_error)
        self.entries[index] = Entry(Role.CALL, call=call)

    def _call(self, index: int) -> LoggedCall:
        call = self.entries[index].call
        assert call
        return call


def _untagged(text: str, role: Role) -> Iterator[str | dict[str, Any]]:
    """The parts of a ShareGPT message, which may have thoughts, calls and results between tags."""
    start = 0
    for match in _TAG.finditer(text) if role is not Role.SYSTEM else ():
        is_result = match[1] == "tool_response"
        if is_result or role is Role.AGENT:
            yield text[start : match.start()].strip()
            start = match.end()
            if is_result:
                yield {"type": "tool_result", "content": match[2].strip()}
            elif match[1] == "tool_call":
                yield {"type": "written_call", "text": match[2].strip()}
    yield text[start:].strip() if start else text


def _plain(content: Any) -> Any:
    """A result that is a list of text parts is their text."""
    if (
        isinstance(content, list)
        and content
        and all(isinstance(each, dict) and each.get("type") in _TEXTS for each in content)
    ):
        return "\n".join(as_text(each.get("text", "")) for each in content)
    return content


def _parsed(value: Any) -> Any:
    """The object or list that a text holds, or else the value as it is."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            return read_json(value)
        except ValueError:
            return value
    return value


def _personal_data_in(entries: list[Entry], others: dict[str, Any]) -> tuple[str, ...]:
    """Each part is scanned by itself, which is quick for the many that have no long number."""
    parts = [*(entry.text for entry in entries), *({name: value} for name, value in others.items())]
    parts += [part for entry in entries if entry.call for part in (entry.call.arguments, entry.call.result)]
    return tuple(sorted({kind.value for part in parts if part for kind in find_pii(as_text(part))}))
