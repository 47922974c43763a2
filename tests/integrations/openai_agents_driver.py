"""Run the scripted conversation on the OpenAI Agents SDK."""

import asyncio
import json

from agents import Agent, OpenAIChatCompletionsModel, Runner, RunState, set_tracing_disabled
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
from agents.tool_context import ToolContext

import formwright as fw
from examples.openai_agents_agent import build_agent
from formwright.integrations.openai_agents import create_form_tool
from tests.integrations.script import PROMPT, TOOL_NAME, format_reply, get_next_form

set_tracing_disabled(True)


def generate_response(call):
    outputs = [item["output"] for item in call.input if item.get("type") == "function_call_output"]
    results = [output if isinstance(output, str) else output[0]["text"] for output in outputs]
    if form := get_next_form(results):
        return [function_call(TOOL_NAME, form, call_id=f"call_{len(results)}")]
    blocks = [] if isinstance(outputs[-1], str) else outputs[-1][1:]
    media_types = [block["image_url"].removeprefix("data:").partition(";")[0] for block in blocks]
    [tool] = call.tools
    return [assistant_message(format_reply(results, tool.params_json_schema, tool.description, media_types))]


def create_model():
    return ScriptedModel([ModelStep.respond(generate_response)] * 3)


def call_with_chat_completions_model(form, show):
    agent = Agent(name="Assistant", model=OpenAIChatCompletionsModel("model", openai_client=None))
    arguments = json.dumps(form)
    context = ToolContext(None, tool_name=TOOL_NAME, tool_call_id="call_1", tool_arguments=arguments, agent=agent)
    return asyncio.run(create_form_tool(fw.Surface(), show=show).on_invoke_tool(context, arguments))


def run_example():
    return asyncio.run(Runner.run(build_agent(create_model()), PROMPT)).final_output


def run_agent(state_path, answers=None, **tool_options):
    """Start or resume the conversation saved at `state_path`. Return the reply, or the request that it pauses with."""
    tool = create_form_tool(fw.Surface(), **{"conversation_id": str(state_path), **tool_options})
    agent = Agent(name="Assistant", model=create_model(), tools=[tool])

    async def run_until_paused():
        run_input = PROMPT
        if state_path.exists():
            run_input = await RunState.from_string(agent, state_path.read_text())
            [interruption] = run_input.get_interruptions()
            if answers:
                await fw.submit_answers_async((await tool.get_form_request(interruption))["form_id"], answers)
            run_input.approve(interruption)
        result = await Runner.run(agent, run_input)
        if not result.interruptions:
            return result.final_output
        state_path.write_text(result.to_state().to_string())
        return await tool.get_form_request(result.interruptions[0])

    return asyncio.run(run_until_paused())
