"""Ask through a form in LangGraph. Needs the `langgraph` extra, `langchain-openai` and OPENAI_API_KEY."""

from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

import formwright as fw
from formwright.integrations.langgraph import create_form_tool


def build_agent(model):
    tools = [create_form_tool(fw.Surface())]
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [model.bind_tools(tools).invoke(state["messages"])]})
    graph.add_node("tools", ToolNode(tools))
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    return graph.compile()


if __name__ == "__main__":
    from langchain_openai import ChatOpenAI

    state = build_agent(ChatOpenAI(model="gpt-5.2")).invoke({"messages": ["I need a dentist appointment."]})
    print(state["messages"][-1].text)
