"""Run the scripted conversation on Pydantic AI."""

import asyncio

from pydantic_ai import Agent, BinaryContent, DeferredToolRequests, DeferredToolResults, ModelMessagesTypeAdapter
from pydantic_ai.messages import ModelResponse, RetryPromptPart, TextPart, ToolCallPart, ToolReturnPart, UserPromptPart
from pydantic_ai.models.function import FunctionModel

import formwright as fw
from examples.pydantic_ai_agent import build_agent
from formwright.integrations.pydantic_ai import create_form_tool
from tests.integrations.script import PROMPT, TOOL_NAME, format_reply, get_next_form


def create_model(state_path=None):
    def generate_response(messages, info):
        parts = [part for message in messages for part in message.parts]
        results = [part.content for part in parts if isinstance(part, RetryPromptPart | ToolReturnPart)]
        if form := get_next_form(results):
            response = ModelResponse([ToolCallPart(TOOL_NAME, form, f"call_{len(results)}")])
            response.conversation_id = messages[-1].conversation_id
            if state_path:
                state_path.write_bytes(ModelMessagesTypeAdapter.dump_json([*messages, response]))
            return response
        contents = [item for part in parts if isinstance(part, UserPromptPart) for item in part.content]
        media_types = [item.media_type for item in contents if isinstance(item, BinaryContent)]
        [tool] = info.function_tools
        return ModelResponse(
            [TextPart(format_reply(results, tool.parameters_json_schema, tool.description, media_types))]
        )

    return FunctionModel(generate_response)


def run_example():
    return asyncio.run(build_agent(create_model()).run(PROMPT)).output


def run_agent(state_path, answers=None, **tool_options):
    """Start or resume the conversation saved at `state_path`. Return the reply, or the request that it pauses with."""
    tool = create_form_tool(fw.Surface(), **tool_options)
    agent = Agent(create_model(state_path), tools=[tool], output_type=[str, DeferredToolRequests])
    arguments = {"user_prompt": PROMPT}
    if state_path.exists():
        arguments = {"message_history": ModelMessagesTypeAdapter.validate_json(state_path.read_bytes())}
        if tool_options.get("deferred"):
            metadata = {"call_1": answers} if answers else {}
            arguments["deferred_tool_results"] = DeferredToolResults(approvals={"call_1": True}, metadata=metadata)
    result = asyncio.run(agent.run(**arguments))
    state_path.write_bytes(result.all_messages_json())
    return result.output if isinstance(result.output, str) else result.output.metadata["call_1"]
