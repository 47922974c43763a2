"""Test parsing the messages of agent frameworks, as objects and as JSON."""

import json
import subprocess

import pytest
from agents import Agent, ModelResponse, ToolCallItem, Usage
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, ToolMessage, message_to_dict
from langchain_core.outputs import ChatGeneration, LLMResult
from openai.types.responses import ResponseFunctionToolCall
from pydantic import TypeAdapter
from pydantic_ai import messages as pydantic_ai

import formwright as fw
from tests.providers.bodies import REASONING_DRAFT
from tests.providers.samples import ROOT, SMALL_FORM, TOOL

FORM_TEXT = json.dumps(SMALL_FORM)
LANGCHAIN_CALL = {"name": TOOL, "args": SMALL_FORM, "id": "c1"}


def assert_parses_to(outputs, error_code=None, call_id="c1"):
    for output in outputs:
        result = fw.Surface().parse(output)
        assert [error.code for error in result.errors] == ([error_code] if error_code else []), output
        assert (result.form, result.tool_call_id) == (None if error_code else SMALL_FORM, call_id), output
        assert result.warnings == []


def serialize_langchain(message):
    generation = ChatGeneration(message=message)
    return [message, [message], message.model_dump_json(), message_to_dict(message), dumpd(message), generation]


@pytest.mark.parametrize(
    ("metadata", "error_code"),
    [
        ({}, None),
        ({"finish_reason": "tool_calls"}, None),
        ({"finish_reason": "length"}, "truncated"),
        ({"stop_reason": "max_tokens"}, "truncated"),
        ({"stopReason": "max_tokens"}, "truncated"),
        ({"done_reason": "length"}, "truncated"),
        ({"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}, "truncated"),
        ({"finish_reason": "SAFETY"}, "refusal"),
    ],
)
def test_langchain_call_with_finish_reason(metadata, error_code):
    content = [
        {"type": "thinking", "thinking": REASONING_DRAFT},
        {"type": "tool_use", "id": "c1", "name": TOOL, "input": SMALL_FORM},
    ]
    message = AIMessage(content, tool_calls=[LANGCHAIN_CALL], response_metadata=metadata)
    assert_parses_to(serialize_langchain(message), error_code)


@pytest.mark.parametrize("content", [FORM_TEXT, [{"type": "reasoning", "reasoning": REASONING_DRAFT}, FORM_TEXT]])
def test_langchain_text(content):
    assert_parses_to(serialize_langchain(AIMessage(content)), call_id=None)
    truncated_message = AIMessage(content, response_metadata={"finish_reason": "length"})
    assert_parses_to(serialize_langchain(truncated_message), "truncated", None)


def test_langchain_invalid_call_is_repaired():
    message = AIMessage(
        "", invalid_tool_calls=[{"name": TOOL, "args": repr(SMALL_FORM), "id": "c1", "error": "Bad JSON"}]
    )
    assert_parses_to(serialize_langchain(message))


def test_langchain_chunk_with_unfinished_arguments_is_truncated():
    chunk = AIMessageChunk("", tool_call_chunks=[{"name": TOOL, "args": FORM_TEXT[:-6], "id": "c1", "index": 0}])
    assert fw.Surface().validate(chunk.tool_calls[0]["args"]).success
    assert_parses_to([chunk, chunk.model_dump(), dumpd(chunk)], "truncated")


@pytest.mark.parametrize(
    ("options", "error_code"),
    [
        ({"finish_reason": "tool_call"}, None),
        ({"finish_reason": "length"}, "truncated"),
        ({"state": "interrupted"}, "truncated"),
        ({"finish_reason": "error"}, "provider-error"),
    ],
)
@pytest.mark.parametrize(
    ("part", "call_id"),
    [
        (pydantic_ai.ToolCallPart(TOOL, SMALL_FORM, "c1"), "c1"),
        (pydantic_ai.ToolCallPart(TOOL, FORM_TEXT, "c1"), "c1"),
        (pydantic_ai.TextPart(FORM_TEXT), None),
    ],
)
def test_pydantic_ai_response(part, call_id, options, error_code):
    response = pydantic_ai.ModelResponse([pydantic_ai.ThinkingPart(REASONING_DRAFT), part], **options)
    messages = [pydantic_ai.ModelRequest.user_text_prompt(REASONING_DRAFT), response]
    serialized = pydantic_ai.ModelMessagesTypeAdapter.dump_json(messages)
    assert_parses_to([response, messages, serialized, json.loads(serialized)[1]], error_code, call_id)
    assert_parses_to([response.parts, [part]], call_id=call_id)


@pytest.mark.parametrize(("status", "error_code"), [("completed", None), ("incomplete", "truncated")])
def test_openai_agents_items(status, error_code):
    call = ResponseFunctionToolCall(type="function_call", call_id="c1", name=TOOL, arguments=FORM_TEXT, status=status)
    response, item = ModelResponse([call], Usage(), "resp_1"), ToolCallItem(Agent("a"), call)
    outputs = [response, TypeAdapter(ModelResponse).dump_json(response), item, [item], item.to_input_item()]
    assert_parses_to([*outputs, {"raw_responses": [response]}], error_code)


@pytest.mark.parametrize(("reason", "error_code"), [("tool_calls", None), ("length", "truncated")])
def test_langchain_message_inside_a_result(reason, error_code):
    message = AIMessage("", tool_calls=[LANGCHAIN_CALL], response_metadata={"finish_reason": reason})
    llm_result = LLMResult(generations=[[ChatGeneration(message=message)]])
    outputs = [{"messages": [HumanMessage(FORM_TEXT), message]}, {"raw": message, "parsed": SMALL_FORM}, (message,)]
    assert_parses_to([*outputs, llm_result], error_code)


@pytest.mark.parametrize("serialize", [lambda message: message, AIMessage.model_dump, message_to_dict, dumpd])
def test_only_the_last_turn_of_a_conversation_is_read(serialize):
    answered_turn = [
        HumanMessage("Hi"),
        AIMessage("", tool_calls=[LANGCHAIN_CALL]),
        ToolMessage("{}", tool_call_id="c1"),
    ]
    second_call = AIMessage("", tool_calls=[LANGCHAIN_CALL | {"id": "c2"}])
    assert_parses_to([list(map(serialize, [*answered_turn, AIMessage("Thanks.")]))], "no-form", None)
    assert_parses_to([list(map(serialize, [*answered_turn, second_call]))], call_id="c2")


VERCEL_PROGRAM = """
import {generateText, jsonSchema} from "ai";
import {MockLanguageModelV3} from "ai/test";
const [toolName, input, thought] = process.argv.slice(1);
const results = {};
for (const unified of ["tool-calls", "length"]) {
  const content = [{type: "reasoning", text: thought}, {type: "tool-call", toolCallId: "c1", toolName, input}];
  const usage = {inputTokens: {}, outputTokens: {}};
  const model = new MockLanguageModelV3({doGenerate: {content, finishReason: {unified}, usage, warnings: []}});
  const result = await generateText({model, prompt: "Hi", tools: {[toolName]: {inputSchema: jsonSchema({})}}});
  const {text, toolCalls, finishReason} = result;
  results[unified] = {
    withReason: [result, result.steps[0], {text, toolCalls, finishReason}, {content, finishReason: {unified}}],
    withoutReason: [result.response.messages, result.content, toolCalls, toolCalls[0]],
  };
}
console.log(JSON.stringify(results));
"""


def test_vercel_ai_sdk_results():
    command = ["node", "--input-type=module", "-e", VERCEL_PROGRAM, TOOL, FORM_TEXT, REASONING_DRAFT]
    results = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)
    assert_parses_to(results["tool-calls"]["withReason"] + results["tool-calls"]["withoutReason"])
    assert_parses_to(results["length"]["withReason"], "truncated")


@pytest.mark.parametrize(("state", "error_code"), [("input-available", None), ("input-streaming", "truncated")])
@pytest.mark.parametrize("header", [{"type": f"tool-{TOOL}"}, {"type": "dynamic-tool", "toolName": TOOL}])
def test_vercel_ui_message(header, state, error_code):
    part = {**header, "toolCallId": "c1", "state": state, "input": SMALL_FORM}
    parts = [{"type": "step-start"}, {"type": "reasoning", "text": REASONING_DRAFT, "state": "done"}, part]
    assert_parses_to([{"id": "m1", "role": "assistant", "parts": parts}, part], error_code)
