"""The script, as a model for the OpenAI Agents SDK."""

from uuid import uuid4

from agents import Model, ModelResponse, Usage
from agents.testing import assistant_message, function_call

from scripted import next_step


class Scripted(Model):
    async def get_response(self, system_instructions, input, model_settings, tools, *others, **options):
        step = next_step(
            system_instructions,
            [item["content"] for item in input if item.get("role") == "user"],
            [item["output"] for item in input if item.get("type") == "function_call_output"],
            {tool.name: tool.params_json_schema for tool in tools},
        )
        output = assistant_message(step) if isinstance(step, str) else function_call(*step, call_id=uuid4().hex)
        return ModelResponse([output], Usage(), response_id=None)

    def stream_response(self, *arguments, **options):
        raise NotImplementedError("The examples do not stream.")


model = Scripted()
