"""The messages in which a chat client gives an agent its earlier turns back, with their calls and results."""

from typing import Any

from domain.agents.dialects.answer import Answer, Passage
from domain.common.aggregates import new_id
from domain.common.json_values import as_text

Message = dict[str, Any]


def ag_ui_messages(answer: Answer) -> list[Message]:
    """They keep the agent's ids, by which a server with a memory of its own knows them again."""
    messages: dict[str, Message] = {}
    said = set(map(id, answer.said))

    def message(key: str | None, role: str) -> Message:
        key = key or new_id()
        return messages.setdefault(key, {"id": key, "role": role})

    for item in answer.items:
        if isinstance(item, Passage):
            if id(item) in said and (text := item.text):
                message(item.id, "assistant")["content"] = text
        elif item.has_result:
            arguments = item.reported.arguments
            function = {"name": item.name, "arguments": as_text({} if arguments is None else arguments)}
            call = {"id": item.id, "type": "function", "function": function}
            message(item.message_id, "assistant").setdefault("toolCalls", []).append(call)
            message(item.result_message_id, "tool").update(toolCallId=item.id, content=as_text(item.result))
    return list(messages.values())


def vercel_messages(answer: Answer) -> list[Message]:
    parts: list[Message] = []
    for item in answer.items:
        if isinstance(item, Passage):
            if text := item.text:
                parts += {"type": "step-start"}, {"type": "text", "text": text}
        elif item.has_result:
            call = {"type": f"tool-{item.name}", "toolCallId": item.id, "input": item.reported.arguments}
            if item.failed:
                parts.append(call | {"state": "output-error", "errorText": as_text(item.result)})
            else:
                parts.append(call | {"state": "output-available", "output": item.result})
    return [{"id": new_id(), "role": "assistant", "parts": parts}] if parts else []
