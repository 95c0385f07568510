"""The script, as a model for pydantic-ai."""

from pydantic_ai import ModelResponse, TextPart, ToolCallPart, ToolReturnPart, UserPromptPart
from pydantic_ai.models.function import FunctionModel

from scripted import next_step


def respond(messages, info):
    parts = [part for message in messages for part in message.parts]
    step = next_step(
        info.instructions,
        [part.content for part in parts if isinstance(part, UserPromptPart)],
        [str(part.content) for part in parts if isinstance(part, ToolReturnPart)],
        {tool.name: tool.parameters_json_schema for tool in info.function_tools},
    )
    return ModelResponse([TextPart(step) if isinstance(step, str) else ToolCallPart(*step)])


model = FunctionModel(respond)
