"""The script, as a LangChain chat model."""

from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_function
from langsmith import configure

from scripted import next_step

configure(enabled=False)


class Scripted(BaseChatModel):
    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools):
        return self.bind(tools={each["name"]: each["parameters"] for each in map(convert_to_openai_function, tools)})

    def _generate(self, messages, stop=None, *, tools):
        said, results = ([each.text for each in messages if each.type == kind] for kind in ("human", "tool"))
        step = next_step(messages[0].text, said, results, tools)
        if isinstance(step, str):
            message = AIMessage(step)
        else:
            message = AIMessage("", tool_calls=[{"id": uuid4().hex, "name": step[0], "args": step[1]}])
        return ChatResult(generations=[ChatGeneration(message=message)])


model = Scripted()
