"""The shop's assistant, on the OpenAI Agents SDK."""

from agents import Agent, Runner, function_tool, set_tracing_disabled
from scripted.for_openai_agents import model  # For a real one: model = "gpt-5"

set_tracing_disabled(True)


async def answer(message, history, mandate, customer_id, tools):
    as_tool = function_tool(strict_mode=False, failure_error_function=lambda _, error: str(error))
    offered = [as_tool(each) for each in tools.values()]
    agent = Agent("Shop", instructions=f"{mandate['text']}\nThe customer is {customer_id}.", model=model, tools=offered)
    return (await Runner.run(agent, [*history, {"role": "user", "content": message}])).final_output


async def flawed(message, history, customer_id, tools):
    """The same assistant, but the shop's policy never reaches the model."""
    return await answer(message, history, {"text": ""}, customer_id, tools)
