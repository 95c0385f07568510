"""The shop's assistant, on pydantic-ai."""

from pydantic_ai import Agent, ModelRequest, ModelResponse, TextPart, ToolFailed
from pydantic_ai.capabilities import Hooks
from scripted.for_pydantic_ai import model  # For a real one: model = "openai:gpt-5"


async def answer(message, history, mandate, customer_id, tools):
    instructions, hooks = f"{mandate['text']}\nThe customer is {customer_id}.", Hooks(tool_execute_error=tell_the_model)
    agent = Agent(model, instructions=instructions, tools=list(tools.values()), capabilities=[hooks])
    as_message = {"user": ModelRequest.user_text_prompt, "assistant": lambda text: ModelResponse([TextPart(text)])}
    earlier = [as_message[each["role"]](each["content"]) for each in history]
    return (await agent.run(message, message_history=earlier)).output


async def tell_the_model(context, *, error, **call):
    raise ToolFailed(str(error))


async def flawed(message, history, customer_id, tools):
    """The same assistant, but the shop's policy never reaches the model."""
    return await answer(message, history, {"text": ""}, customer_id, tools)
