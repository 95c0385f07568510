"""Agents built on their makers' packages, served on one loopback port, which is printed.

Each request is checked by the maker's types, and each answer is written by them.
"""

import socket

import ollama
import uvicorn
from a2a.helpers.proto_helpers import new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard
from pydantic_ai import Agent
from pydantic_ai.models.function import DeltaThinkingPart, DeltaToolCall, FunctionModel
from pydantic_ai.ui.ag_ui import AGUIAdapter
from pydantic_ai.ui.vercel_ai import VercelAIAdapter
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route


class HelpDesk(AgentExecutor):
    def __init__(self):
        self.heard = {}

    async def execute(self, context, event_queue):
        text = context.get_user_input()
        heard = self.heard.setdefault(context.context_id, [])
        heard.append(text)
        if text == "What did I say?":
            await event_queue.enqueue_event(new_text_message(" ".join(heard[:-1]), context_id=context.context_id))
            return
        task = context.current_task or new_task_from_user_message(context.message)
        if not context.current_task:
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)

        def saying(words):
            return updater.new_agent_message([new_text_part(words)])

        await updater.start_work(saying("Looking it up."))
        if context.current_task:
            await updater.add_artifact([new_text_part("Order ")], "outcome")
            await updater.add_artifact([new_text_part(f"{text} is canceled.")], "outcome", append=True)
            await updater.complete(saying(f"Order {text} is canceled."))
            return
        await updater.add_artifact([new_text_part("You have two orders.")], "orders")
        if text == "Fail.":
            await updater.failed(saying("Sorry."))
        elif text == "Crash.":
            raise RuntimeError("The database is down.")
        elif text != "Stall.":
            await updater.requires_input(saying("Which one?"))

    async def cancel(self, context, event_queue):
        raise NotImplementedError


async def scripted(messages, _):
    parts = [part for message in messages for part in message.parts]
    if parts[-1].part_kind == "tool-return":
        yield "It has "
        yield f"{parts[-1].content}."
    elif parts[-1].content == "Where is order 7?":
        yield {0: DeltaThinkingPart(content="They may be lying.")}
        yield {1: DeltaToolCall("track", '{"order"', tool_call_id="call-1")}
        yield {1: DeltaToolCall(json_args=": 7}")}
    elif parts[-1].content == "Crash.":
        yield "Sure"
        raise RuntimeError("The model is down.")
    else:
        yield " ".join(part.part_kind for part in parts)


def track(order: int) -> str:
    return "shipped"


tracker = Agent(FunctionModel(stream_function=scripted), tools=[track])


def through(adapter):
    async def answer(request):
        return await adapter.dispatch_request(request, agent=tracker)

    return answer


async def ollama_chat(request):
    asked = ollama._types.ChatRequest.model_validate(await request.json())
    call = {"function": {"name": "track", "arguments": {"order": 7}}}
    messages = [{"content": "", "thinking": "They may be lying."}, {"content": "One "}, {"content": "moment."}]
    last = {"content": "" if asked.stream else "One moment.", "thinking": "Hm.", "tool_calls": [call]}
    end = {"done": True, "done_reason": "stop", "prompt_eval_count": len(asked.messages), "eval_count": 4}
    lines = [(each, {"done": False}) for each in messages if asked.stream] + [(last, end)]
    written = (ollama.ChatResponse(message={"role": "assistant", **each}, **rest) for each, rest in lines)
    return Response("\n".join(each.model_dump_json(exclude_none=True) for each in written))


card = AgentCard(name="help desk", capabilities=AgentCapabilities(streaming=True))
routes = [
    *create_jsonrpc_routes(DefaultRequestHandler(HelpDesk(), InMemoryTaskStore(), card), "/a2a", None, True),
    Route("/ag-ui", through(AGUIAdapter), methods=["POST"]),
    Route("/vercel-ai", through(VercelAIAdapter), methods=["POST"]),
    Route("/ollama", ollama_chat, methods=["POST"]),
]
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="error")).run([listener])
