"""Run the scripted conversation on LangGraph."""

import asyncio

from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, create_react_agent, tools_condition
from langgraph.types import Command

import formwright as fw
from examples.langgraph_agent import build_agent
from formwright.integrations.langgraph import create_form_tool
from tests.integrations.script import PROMPT, TOOL_NAME, format_reply, get_next_form


class ScriptedChatModel(GenericFakeChatModel):
    def bind_tools(self, tools):
        return self.bind(tools=tools)

    def _generate(self, messages, stop=None, run_manager=None, tools=()):
        tool_messages = [message for message in messages if isinstance(message, ToolMessage)]
        results = [message.text for message in tool_messages]
        if form := get_next_form(results):
            reply = AIMessage("", tool_calls=[{"name": TOOL_NAME, "args": form, "id": f"call_{len(results)}"}])
        else:
            assert [message.status for message in tool_messages] == ["error", "success"]
            media_types = [block["mime_type"] for block in tool_messages[-1].content_blocks if "mime_type" in block]
            reply = AIMessage(format_reply(results, tools[0].args_schema, tools[0].description, media_types))
        return ChatResult(generations=[ChatGeneration(message=reply)])


def run_parallel_calls(forms, get_answers, sends_each_call):
    """Run one message's deferred calls, in one task or in a task for each, and return their results."""
    calls = [{"name": TOOL_NAME, "args": form, "id": f"call_{index}"} for index, form in enumerate(forms)]
    model = ScriptedChatModel(messages=iter(()))
    tools = [create_form_tool(fw.Surface(), deferred=True)]
    graph = create_react_agent(
        model, tools, checkpointer=InMemorySaver(), version="v2" if sends_each_call else "v1", interrupt_after=["tools"]
    )
    config = {"configurable": {"thread_id": "1"}}
    graph.update_state(config, {"messages": [AIMessage("", tool_calls=calls)]}, as_node="agent")
    state = graph.invoke(None, config)
    state = graph.invoke(
        Command(resume={interrupt.id: get_answers(interrupt.value) for interrupt in state["__interrupt__"]}), config
    )
    return [message.text for message in state["messages"][1:]]


def run_example():
    agent = build_agent(ScriptedChatModel(messages=iter(())))
    return asyncio.run(agent.ainvoke({"messages": [PROMPT]}))["messages"][-1].text


def run_agent(state_path, answers=None, **tool_options):
    """Start or resume the conversation saved at `state_path`. Return the reply, or the request that it pauses with."""
    tools = [create_form_tool(fw.Surface(), provider="anthropic", **tool_options)]
    model = ScriptedChatModel(messages=iter(())).bind_tools(tools)
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode(tools))
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    graph_input = {"messages": [PROMPT]}
    if state_path.exists():
        graph_input = Command(resume=answers or True) if tool_options.get("deferred") else None
    with SqliteSaver.from_conn_string(str(state_path)) as checkpointer:
        config = {"configurable": {"thread_id": "1"}}
        state = graph.compile(checkpointer).invoke(graph_input, config, durability="sync")
    return state["__interrupt__"][0].value if "__interrupt__" in state else state["messages"][-1].text
