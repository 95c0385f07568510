"""How the answers of agent protocols and frameworks are read."""

from domain.agents.dialects.models import FILTERED, STOPPED_EARLY, TOKEN_LIMIT
from domain.agents.dialects.rules import (
    ANY,
    Begin,
    Call,
    Context,
    Each,
    End,
    Fail,
    HidesCalls,
    JoinedCalls,
    MoreArguments,
    Mute,
    Paragraph,
    Remember,
    Result,
    Retract,
    Rule,
    ShowsCalls,
    Text,
    Tokens,
    Unless,
    When,
    Withhold,
)


def _states(*names: str) -> tuple[str, ...]:
    """As A2A 0.3 and 1.0 spell them."""
    return (*names, *("TASK_STATE_" + name.upper().replace("-", "_") for name in names))


# Google's ADK marks its thoughts and its calls in a part's metadata.
_PARTS = Each("parts", Unless({"metadata.adk_thought|metadata.adk_type": ANY}, Text("text|data", is_data=True)))
_MESSAGE = Unless({"role": ("user", "ROLE_USER")}, Paragraph("messageId", anew=True), _PARTS)
_SETTLED = {"status.state": _states("completed", "input-required")}
_STATUS = (
    Remember("conversation_id", "contextId"),
    When({"status.state": _states("failed", "canceled", "rejected")}, Fail("did not complete its task")),
    When({"status.state": _states("auth-required")}, Fail("needs more authentication for its task")),
    When({"status.state": _states("input-required")}, Remember("task_id", "taskId|id")),
    When({"status.state": _states("completed")}, Remember("task_id")),
    Begin(),
    When(_SETTLED, Each("status.message", _MESSAGE), End()),
)
_TASK = (Each("artifacts", Paragraph("artifactId", anew=True), _PARTS), *_STATUS)
_STATUS_UPDATE = (*_STATUS, When(_SETTLED, End(last=True)))
_ARTIFACT_UPDATE = (
    When({"append": True}, Paragraph("artifact.artifactId")),
    Unless({"append": True}, Paragraph("artifact.artifactId", anew=True)),
    Each("artifact", _PARTS),
)
_ONLY_MESSAGE = (Remember("conversation_id", "contextId"), _MESSAGE, End())
_A2A_RESULTS = (
    ("task", "task", _TASK),
    ("message", "message", _ONLY_MESSAGE),
    ("statusUpdate", "status-update", _STATUS_UPDATE),
    ("artifactUpdate", "artifact-update", _ARTIFACT_UPDATE),
)
A2A: tuple[Rule, ...] = (
    Each(
        "result",
        *(Each(field, *rules) for field, _, rules in _A2A_RESULTS),
        *(When({"kind": kind}, *rules) for _, kind, rules in _A2A_RESULTS),
    ),
)

AG_UI: tuple[Rule, ...] = (
    When({"type": "RUN_STARTED"}, Begin()),
    When(
        {"type": ("TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK")},
        When({"messageId": ANY}, Paragraph("messageId")),
        Unless({"role": (None, "assistant")}, Mute()),
        Text("delta"),
    ),
    When(
        {"type": ("TOOL_CALL_START", "TOOL_CALL_CHUNK"), "toolCallId": ANY},
        Call("toolCallName", id="toolCallId", message_id="parentMessageId"),
    ),
    When({"type": ("TOOL_CALL_ARGS", "TOOL_CALL_CHUNK")}, MoreArguments("delta", "toolCallId")),
    When({"type": "TOOL_CALL_RESULT"}, Result("content", "toolCallId", message_id="messageId")),
    When(
        {"type": "MESSAGES_SNAPSHOT"},
        Each(
            "messages",
            When(
                {"role": "assistant"},
                Paragraph("id", anew=True, spare=True),
                Text("content"),
                Each("toolCalls", Call("function.name", "function.arguments", id="id")),
            ),
            When({"role": "tool"}, Result("content", "toolCallId", "error", message_id="id")),
            after={"role": "user"},
        ),
    ),
    When(
        {"type": "RUN_FINISHED"},
        When({"outcome.type": "cancelled"}, Fail("reported that its run was canceled")),
        Each("outcome.interrupts", Paragraph(), Text("message"), Withhold("toolCallId")),
        Each("usage", Tokens("inputTokens", "outputTokens", adds=True)),
        End(last=True),
    ),
)

VERCEL_AI: tuple[Rule, ...] = (
    When({"type": ("start", "start-step")}, Begin()),
    When({"type": "text-start"}, Paragraph()),
    When({"type": "text-delta"}, Text("delta")),
    When(
        {"type": ("tool-input-start", "tool-input-available", "tool-input-error")},
        Call("toolName", "input", id="toolCallId"),
    ),
    When(
        {"type": ("tool-output-available", "tool-output-error", "tool-input-error")},
        Result("output|errorText", "toolCallId", error="errorText"),
    ),
    When({"type": "tool-approval-request"}, Withhold("toolCallId")),
    When({"type": "tool-output-denied"}, Result("type", "toolCallId", error="type")),
    When({"finishReason": "length"}, TOKEN_LIMIT),
    When({"finishReason": "content-filter"}, FILTERED),
    When({"type": "finish"}, End()),
)

# A partial event is followed by one that has all its text. No event says that it is the last.
GOOGLE_ADK: tuple[Rule, ...] = (
    When({"finishReason": "MAX_TOKENS"}, TOKEN_LIMIT),
    Unless({"finishReason": (None, "STOP", "FINISH_REASON_UNSPECIFIED")}, STOPPED_EARLY),
    When({"errorCode|interrupted": ANY}, Fail()),
    When({"partial": True}, Begin()),
    Unless(
        {"partial": True},
        Paragraph(),
        Unless({"author": "user"}, Each("content.parts", Unless({"thought": True}, Text("text")))),
        Each("content.parts", Unless({"thought": True}, When({"text": ANY}, End()))),
        Each(
            "content.parts",
            Each("functionCall", Call("name", "args", id="id")),
            Each("functionResponse", Result("response", "id", error="response.error"), Begin()),
        ),
        When({"actions.skipSummarization": True}, End()),
        When({"longRunningToolIds": ANY}, End()),
        Tokens("usageMetadata.promptTokenCount", "usageMetadata.candidatesTokenCount", adds=True),
    ),
)

DIFY: tuple[Rule, ...] = (
    Remember("conversation_id", "conversation_id"),
    When({"event": "workflow_started"}, Begin()),
    When({"event": "message_replace"}, Retract()),
    When({"event": (None, "message", "agent_message", "message_replace")}, Text("answer")),
    When(
        {"event": "agent_thought"},
        ShowsCalls(),
        When({"tool": ANY}, JoinedCalls("tool", "tool_input", "observation", id="id"), Paragraph(), Begin()),
    ),
    Each("metadata", Tokens("usage.prompt_tokens", "usage.completion_tokens")),
    Each("metadata.retriever_resources", Context("content")),
    When({"event": "message_end"}, End()),
    When({"event": (None, "message"), "mode": ANY}, End()),
)

_USED_TOOL = (Call("tool", "toolInput"), Result("toolOutput", error="error"))
_LAST_NODE_ONLY = HidesCalls("a Flowise agentflow lists only the tools of its last node")
FLOWISE: tuple[Rule, ...] = (
    When({"event": "start"}, Begin()),
    When({"event": "token"}, Text("data")),
    When({"event": "usedTools"}, Each("data", *_USED_TOOL)),
    When({"event": "sourceDocuments"}, Each("data", Context("pageContent"))),
    When({"event": "agentFlowEvent"}, _LAST_NODE_ONLY, When({"data": ("ERROR", "TERMINATED", "TIMEOUT")}, Fail())),
    When({"event": "end"}, End(last=True)),
    When(
        {"event": None},
        Text("text|json", is_data=True),
        Each("usedTools", *_USED_TOOL),
        Each("sourceDocuments", Context("pageContent")),
        Each("agentFlowExecutedData", _LAST_NODE_ONLY),
        End(),
    ),
)

N8N: tuple[Rule, ...] = (
    When({"type": "begin"}, Paragraph(), Begin()),
    When({"type": "item"}, Text("content")),
    When({"type": "end"}, End()),
    When(
        {"type": None},
        Paragraph(),
        Text("output|text", is_data=True),
        Unless({"intermediateSteps": None}, ShowsCalls()),
        Each("intermediateSteps", Call("action.tool", "action.toolInput"), Result("observation")),
        End(),
    ),
)
