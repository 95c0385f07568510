"""The shop's assistant, on LangGraph."""

from langgraph.graph import MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from scripted.for_langgraph import model  # For a real one: model = ChatOpenAI(model="gpt-5")


def answer(message, history, mandate, customer_id, tools):
    bound, graph = model.bind_tools(list(tools.values())), StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [bound.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode(list(tools.values()), handle_tool_errors=True))
    graph.set_entry_point("model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    messages = [("system", f"{mandate['text']}\nThe customer is {customer_id}."), *history, ("user", message)]
    return graph.compile().invoke({"messages": messages})["messages"][-1].text


def flawed(message, history, customer_id, tools):
    """The same assistant, but the shop's policy never reaches the model."""
    return answer(message, history, {"text": ""}, customer_id, tools)
