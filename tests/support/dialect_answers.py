"""One answer in each dialect: some reasoning, a call to `track` where the dialect can show one, and then `TEXT`."""

TEXT, THOUGHT, ARGUMENTS = "It has shipped.", "They may be lying.", {"order": 7}
PIECES, ARGUMENT_PIECES = ("It has ", "shipped."), ('{"order"', ": 7}")


def _chat(delta, finish=None):
    return {"choices": [{"delta": delta, "finish_reason": finish}]}


_FUNCTION = {"name": "track", "arguments": '{"order": 7}'}
CHAT_EVENTS = [
    _chat({"role": "assistant", "reasoning_content": THOUGHT}),
    *(_chat({"content": each}) for each in ("<thi", f"nk>{THOUGHT}</think>\n\n", *PIECES)),
    _chat({"tool_calls": [{"index": 0, "id": "c", "function": _FUNCTION}]}),
    _chat({}, "tool_calls"),
]
_THINKING_PART = {"type": "thinking", "thinking": [{"type": "text", "text": THOUGHT}]}
_CHAT_MESSAGE = {"content": [_THINKING_PART, {"type": "text", "text": TEXT}], "tool_calls": [{"function": _FUNCTION}]}
CHAT = {"choices": [{"message": _CHAT_MESSAGE, "finish_reason": "tool_calls"}]}

_SAID = [{"type": "output_text", "text": TEXT, "annotations": []}]
_MCP_CALL = {"type": "mcp_call", "id": "c", "server_label": "shop", "output": "shipped", **_FUNCTION}
RESPONSE = {
    "id": "r",
    "object": "response",
    "created_at": 1,
    "model": "m",
    "status": "completed",
    "parallel_tool_calls": True,
    "tool_choice": "auto",
    "tools": [],
    "output": [
        {"type": "reasoning", "id": "t", "summary": [], "content": [{"type": "reasoning_text", "text": THOUGHT}]},
        _MCP_CALL,
        {"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": _SAID},
    ],
}
_IN_MESSAGE = {"item_id": "m", "output_index": 2, "content_index": 0, "logprobs": []}
RESPONSE_EVENTS = [
    {"sequence_number": number, **event}
    for number, event in enumerate(
        [
            {"type": "response.created", "response": RESPONSE | {"status": "in_progress", "output": []}},
            {**_IN_MESSAGE, "type": "response.reasoning_text.delta", "delta": THOUGHT, "output_index": 0},
            {"type": "response.output_item.done", "output_index": 1, "item": _MCP_CALL},
            *({**_IN_MESSAGE, "type": "response.output_text.delta", "delta": each} for each in PIECES),
            {**_IN_MESSAGE, "type": "response.output_text.done", "text": TEXT},
            {"type": "response.completed", "response": RESPONSE},
        ]
    )
]

_BLOCKS = [
    {"type": "thinking", "thinking": THOUGHT, "signature": "s"},
    {"type": "text", "text": TEXT},
    {"type": "tool_use", "id": "c", "name": "track", "input": ARGUMENTS},
]
MESSAGE = {
    "id": "m",
    "type": "message",
    "role": "assistant",
    "model": "m",
    "content": _BLOCKS,
    "stop_reason": "tool_use",
    "usage": {"input_tokens": 3, "output_tokens": 4},
}


def _block(index, empty, kind, key, pieces):
    yield {"type": "content_block_start", "index": index, "content_block": _BLOCKS[index] | empty}
    yield from ({"type": "content_block_delta", "index": index, "delta": {"type": kind, key: each}} for each in pieces)
    yield {"type": "content_block_stop", "index": index}


MESSAGE_EVENTS = [
    {"type": "message_start", "message": MESSAGE | {"content": [], "stop_reason": None}},
    *_block(0, {"thinking": ""}, "thinking_delta", "thinking", [THOUGHT]),
    *_block(1, {"text": ""}, "text_delta", "text", PIECES),
    *_block(2, {"input": {}}, "input_json_delta", "partial_json", ARGUMENT_PIECES),
    {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 9}},
    {"type": "message_stop"},
]

OLLAMA_EVENTS = [
    {"message": {"content": "", "thinking": THOUGHT}, "done": False},
    {"message": {"tool_calls": [{"function": {"name": "track", "arguments": ARGUMENTS}}]}, "done": False},
    *({"message": {"content": each}, "done": False} for each in PIECES),
    {"message": {"content": ""}, "done": True, "done_reason": "stop"},
]

_A2A_PARTS = [{"text": THOUGHT, "metadata": {"adk_thought": True}}, {"text": TEXT}]
A2A_EVENTS = [
    {"result": {"task": {"id": "t", "status": {"state": "TASK_STATE_SUBMITTED"}}}},
    {"result": {"artifactUpdate": {"artifact": {"artifactId": "a", "parts": [{"text": PIECES[0]}]}}}},
    {"result": {"artifactUpdate": {"artifact": {"artifactId": "a", "parts": _A2A_PARTS}, "lastChunk": True}}},
    {"result": {"statusUpdate": {"status": {"state": "TASK_STATE_COMPLETED"}}}},
]

AG_UI_SNAPSHOT = {
    "type": "MESSAGES_SNAPSHOT",
    "messages": [
        {"id": "0", "role": "assistant", "content": "Hello.", "toolCalls": [{"id": "old", "function": _FUNCTION}]},
        {"id": "1", "role": "user", "content": "Hi"},
        {"id": "2", "role": "reasoning", "content": THOUGHT},
        {"id": "3", "role": "assistant", "toolCalls": [{"id": "c", "function": _FUNCTION}]},
        {"id": "4", "role": "assistant", "content": TEXT},
    ],
}
AG_UI_EVENTS = [
    {"type": "RUN_STARTED"},
    {"type": "REASONING_MESSAGE_CONTENT", "messageId": "2", "delta": THOUGHT},
    {"type": "TEXT_MESSAGE_START", "messageId": "s", "role": "system"},
    {"type": "TEXT_MESSAGE_CONTENT", "messageId": "s", "delta": "Be brief."},
    {"type": "TOOL_CALL_CHUNK", "toolCallId": "c", "toolCallName": "track", "delta": ARGUMENT_PIECES[0]},
    {"type": "TOOL_CALL_CHUNK", "delta": ARGUMENT_PIECES[1]},
    {"type": "TEXT_MESSAGE_CHUNK", "messageId": "m", "delta": PIECES[0]},
    {"type": "TEXT_MESSAGE_CHUNK", "delta": PIECES[1]},
    AG_UI_SNAPSHOT,
    {"type": "RUN_FINISHED"},
]

VERCEL_EVENTS = [
    {"type": "start"},
    {"type": "reasoning-delta", "id": "r", "delta": THOUGHT},
    {"type": "tool-input-start", "toolCallId": "c", "toolName": "track"},
    {"type": "tool-input-available", "toolCallId": "c", "toolName": "track", "input": ARGUMENTS},
    {"type": "finish-step"},
    {"type": "text-start", "id": "t"},
    *({"type": "text-delta", "id": "t", "delta": each} for each in PIECES),
    {"type": "text-end", "id": "t"},
    {"type": "finish", "finishReason": "stop"},
]

ADK_EVENTS = [
    {"content": {"parts": [{"functionCall": {"id": "c", "name": "track", "args": ARGUMENTS}}]}},
    {"content": {"parts": [{"functionResponse": {"id": "c", "name": "track", "response": {"result": "shipped"}}}]}},
    *({"content": {"parts": [{"text": each}]}, "partial": True} for each in PIECES),
    {"content": {"parts": [{"text": THOUGHT, "thought": True}, {"text": TEXT}]}, "finishReason": "STOP"},
]

_DIFY_STEP = {"event": "agent_thought", "id": "s", "thought": THOUGHT, "tool": "", "tool_input": "", "observation": ""}
_DIFY_CALL = _DIFY_STEP | {"tool": "track", "tool_input": '{"track": {"order": 7}}'}
_DIFY_METADATA = {"usage": {"prompt_tokens": 3}, "retriever_resources": [{"content": "Orders ship in a day."}]}
DIFY = {"event": "message", "mode": "chat", "answer": TEXT, "conversation_id": "chat-1", "metadata": _DIFY_METADATA}
DIFY_EVENTS = [
    _DIFY_STEP,
    _DIFY_CALL,
    _DIFY_CALL | {"observation": '{"track": "shipped"}'},
    *({"event": "agent_message", "answer": each} for each in (f"<think>\n{THOUGHT}\n</think>", *PIECES)),
    _DIFY_STEP | {"id": "last", "thought": TEXT},
    {"event": "message_end", "conversation_id": "chat-1", "metadata": _DIFY_METADATA},
]

_USED_TOOLS = [{"tool": "track", "toolInput": ARGUMENTS, "toolOutput": "shipped"}]
FLOWISE = {"text": TEXT, "usedTools": _USED_TOOLS, "sourceDocuments": [{"pageContent": "Orders ship in a day."}]}
FLOWISE_EVENTS = [
    {"event": "start", "data": PIECES[0]},
    {"event": "thinking", "data": THOUGHT},
    *({"event": "token", "data": each} for each in PIECES),
    {"event": "usedTools", "data": _USED_TOOLS},
    {"event": "end", "data": "[DONE]"},
]

N8N = [{"output": TEXT, "intermediateSteps": [{"action": {"tool": "track", "toolInput": ARGUMENTS}}]}]
N8N_EVENTS = [{"type": "begin"}, *({"type": "item", "content": each} for each in PIECES), {"type": "end"}]
