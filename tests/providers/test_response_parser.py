"""Test `read_response` on responses and on their parts."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formwright.providers import Call, Reply, read_response
from tests.providers import bodies
from tests.providers.samples import SMALL_FORM, TOOL

CALL = [("c1", TOOL, SMALL_FORM)]
AS_TEXT, AS_OBJECT = Call("c1", TOOL, json.dumps(SMALL_FORM)), Call("c1", TOOL, SMALL_FORM)
CHOICE = bodies.build_chat_body(CALL)["choices"][0]
CANDIDATE = bodies.build_gemini_body(CALL)["candidates"][0]


@pytest.mark.parametrize(
    ("part", "call"),
    [
        (CHOICE, AS_TEXT),
        (CHOICE["message"], AS_TEXT),
        (CHOICE["message"]["tool_calls"], AS_TEXT),
        (CHOICE["message"]["tool_calls"][0], AS_TEXT),
        ({"role": "assistant", "function_call": {"name": TOOL, "arguments": "{}"}}, Call(None, TOOL, "{}")),
        (bodies.build_responses_body(CALL)["output"], AS_TEXT),
        (bodies.build_responses_body(CALL)["output"][-1], AS_TEXT),
        (bodies.build_anthropic_body(CALL, "Here.")["content"], AS_OBJECT),
        (bodies.build_anthropic_body(CALL)["content"][-1], AS_OBJECT),
        (CANDIDATE, AS_OBJECT),
        (CANDIDATE["content"], AS_OBJECT),
        (CANDIDATE["content"]["parts"], AS_OBJECT),
        (CANDIDATE["content"]["parts"][-1]["functionCall"], AS_OBJECT),
        (bodies.build_bedrock_body(CALL)["output"], AS_OBJECT),
        (bodies.build_bedrock_body(CALL)["output"]["message"]["content"][-1], AS_OBJECT),
        (bodies.build_bedrock_body(CALL)["output"]["message"]["content"][-1]["toolUse"], AS_OBJECT),
    ],
)
def test_any_part_of_a_response_produces_its_call(part, call):
    assert read_response(part).calls == (call,)


@pytest.mark.parametrize(
    "output",
    [
        *("text", b"bytes", None, 3, [], {}, object(), SMALL_FORM, [SMALL_FORM], SMALL_FORM["fields"]),
        *(
            {**SMALL_FORM, "role": "assistant"},
            {"output": SMALL_FORM},
            {"message": "Here", "form": SMALL_FORM},
            {"content": SMALL_FORM},
        ),
        *({"role": "user", "content": "Hi"}, {"choices": ["a", "b"]}),
    ],
)
def test_non_response_returns_none(output):
    assert read_response(output) is None


def test_text_parts_are_concatenated():
    assert read_response([{"type": "text", "text": '{"a'}, {"type": "text", "text": '": 1}'}]).text == '{"a": 1}'
    choices = [bodies.build_chat_body(text=text)["choices"][0] for text in ("One", "Two")]
    assert read_response({"choices": choices}).text == "One\nTwo"
    assert read_response({"response": "Hello", "done": True, "done_reason": "stop"}) == Reply(text="Hello")


@pytest.mark.parametrize(
    "output",
    [
        bodies.build_anthropic_body(CALL, stop="model_context_window_exceeded"),
        bodies.build_responses_body(stop="steered"),
        bodies.build_gemini_body(CALL, stop="CONTINUATION"),
        {"candidates": [{"finishReason": "MAX_TOKENS"}]},
        {**bodies.build_responses_body(CALL)["output"][-1], "status": "incomplete"},
        {**bodies.build_ollama_body(text="{"), "done": False},
        {"choices": [{"delta": {"content": "{"}, "finish_reason": None}]},
    ],
)
def test_truncation_is_detected(output):
    assert read_response(output).truncated


@pytest.mark.parametrize(
    ("output", "refusal"),
    [
        ({"role": "assistant", "content": None, "refusal": "No."}, "No."),
        ({"output": [{"type": "message", "role": "assistant", "content": [{"refusal": "No."}]}]}, "No."),
        ({**bodies.build_anthropic_body(stop="refusal"), "stop_details": {"explanation": "No."}}, "No."),
        (bodies.build_anthropic_body(CALL, stop="schema_enforcement_failed"), "schema_enforcement_failed"),
        (bodies.build_bedrock_body(CALL, stop="malformed_tool_use"), "malformed_tool_use"),
        ({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL"}]}, "malformed_function_call"),
        ({"promptFeedback": {"blockReason": "JAILBREAK"}}, "jailbreak"),
    ],
)
def test_refusal_is_detected(output, refusal):
    assert refusal in read_response(output).refusal


KEYS = """choices candidates message content parts role output tool_calls function functionCall toolUse name id
arguments args type text refusal status done response finish_reason promptFeedback blockReason stop_details"""
KEYWORDS = st.sampled_from(["assistant", "model", "text", "tool_use", "function_call", "length", "refusal", ""])
ARBITRARY_VALUES = st.recursive(
    KEYWORDS | st.none() | st.booleans() | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
)


@given(ARBITRARY_VALUES)
def test_arbitrary_value_produces_well_typed_reply_or_none(output):
    if reply := read_response(output):
        assert isinstance(reply.text, str)
        assert isinstance(reply.refusal, str | None)
        assert all(isinstance(call.name, str) and isinstance(call.id, str | None) for call in reply.calls)


def test_raising_and_cyclic_objects_return_none():
    class RaisingObject:
        def __getattr__(self, name):
            raise RuntimeError(name)

    cyclic_list = []
    cyclic_list.append(cyclic_list)
    assert read_response(RaisingObject()) is None
    assert read_response(cyclic_list) is None


def test_list_over_part_limit_returns_none():
    assert read_response([CHOICE] * 50_001) is None
