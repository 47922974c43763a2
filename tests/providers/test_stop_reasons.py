"""Test the classification of stop reasons, provider errors and raw stream bodies."""

import json
import re
from enum import IntEnum
from typing import get_args

import pytest
from anthropic.types import StopReason
from anthropic.types.beta import BetaStopReason
from google.genai import types as gemini_types
from google.genai._gaos.types.interactions.interaction import Interaction, InteractionStatus
from mistralai.client.models import ChatCompletionChoiceFinishReason
from openai.types.chat.chat_completion import Choice
from openai.types.responses import ResponseStatus
from openai.types.responses.response import IncompleteDetails
from pydantic_ai.messages import FinishReason, ModelResponseState

import formwright as fw
from formwright.providers.stop_reasons import STOP_KINDS, normalize_stop_reason
from tests.providers import bodies
from tests.providers.samples import ROOT, SMALL_FORM, TOOL
from tests.providers.sdks import Bedrock

CALLS = [("c1", TOOL, SMALL_FORM)]
FORM_TEXT = json.dumps(SMALL_FORM)


def get_literals(annotation):
    if isinstance(annotation, str):
        return [annotation]
    annotation = getattr(annotation, "__value__", annotation)
    return [literal for argument in get_args(annotation) for literal in get_literals(argument)]


def read_vercel_reasons():
    declarations = (ROOT / "node_modules/ai/dist/index.d.ts").read_text(encoding="utf-8")
    return re.findall("'(.+?)'", re.search("^type FinishReason = .*", declarations, re.MULTILINE)[0])


REASONS_BY_SDK = {
    "openai-chat": lambda: get_literals(Choice.model_fields["finish_reason"].annotation),
    "openai-status": lambda: get_literals(ResponseStatus),
    "openai-incomplete": lambda: get_literals(IncompleteDetails.model_fields["reason"].annotation),
    "anthropic": lambda: get_literals(StopReason) + get_literals(BetaStopReason),
    "gemini": lambda: list(gemini_types.FinishReason),
    "gemini-interactions": lambda: get_literals(InteractionStatus),
    "mistral": lambda: get_literals(ChatCompletionChoiceFinishReason),
    "bedrock": lambda: Bedrock.session.get_service_model("bedrock-runtime").shape_for("StopReason").enum,
    "pydantic-ai": lambda: get_literals(FinishReason) + get_literals(ModelResponseState),
    "vercel": read_vercel_reasons,
}


def get_error_codes(output, **options):
    return [error.code for error in fw.Surface().parse(output, **options).errors]


@pytest.mark.parametrize("sdk", REASONS_BY_SDK)
def test_every_stop_reason_of_sdk_is_classified(sdk):
    reasons = set(map(normalize_stop_reason, REASONS_BY_SDK[sdk]()))
    assert len(reasons) >= 4
    assert reasons - STOP_KINDS.keys() == set()


@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        *((reason, []) for reason in ("stop", "eos_token", "tool-calls")),
        *((reason, ["truncated"]) for reason in ("pause_turn", "max_messages", "lengthlength")),
        *((reason, ["truncated"]) for reason in ("maxTokens", "FinishReason.MAX_TOKENS", "token_limit")),
        *((reason, ["refusal"]) for reason in ("IMAGE_SAFETY", "content-filter", "moderation_blocked")),
        *((reason, ["provider-error"]) for reason in ("network_error", "insufficient_system_resource", "abort")),
    ],
)
def test_stop_reason_applies_in_response_and_as_argument(reason, expected):
    assert get_error_codes(bodies.build_chat_body(CALLS, stop=reason)) == expected
    assert get_error_codes(SMALL_FORM, finish_reason=reason) == expected


@pytest.mark.parametrize("serialize", [lambda body: body, json.dumps])
@pytest.mark.parametrize(
    "body",
    [
        {"error": {"message": "Boom", "code": 502}},
        {"error": "Boom"},
        [{"error": {"message": "Boom", "status": "UNAVAILABLE"}}],
        {"type": "error", "error": {"type": "overloaded_error", "message": "Boom"}},
        {"object": "error", "message": "Boom"},
        {"choices": [], "error": {"message": "Boom"}},
        {"choices": None, "base_resp": {"status_code": 1008, "status_msg": "Boom"}},
        {"choices": [{"message": {"role": "assistant"}, "finish_reason": "error", "error": {"message": "Boom"}}]},
        {"object": "response", "status": "failed", "output": [], "error": {"message": "Boom"}},
        {"object": "interaction", "status": "failed", "errors": [{"message": "Boom"}]},
        {"__type": "ThrottlingException", "message": "Boom"},
        {"detail": "Boom"},
        {"statusCode": 401, "message": "Boom"},
        {"status": 429, "title": "Boom"},
        {"code": 1302, "msg": "Boom", "success": False},
        {"code": "InvalidApiKey", "message": "Boom", "request_id": "r1"},
        {"choices": [{"error": {"message": "Boom"}}]},
        {"error": {"message": "Boom", "fields": ["model"]}},
        {"custom_id": "a", "result": {"type": "errored", "error": {"message": "Boom"}}},
    ],
)
def test_error_body_produces_provider_error_with_its_message(body, serialize):
    [error] = fw.Surface().parse(serialize(body)).errors
    assert (error.code, "Boom" in error.message) == ("provider-error", True)


def test_error_key_without_failure_is_ignored():
    assert get_error_codes({**bodies.build_responses_body(CALLS), "error": None}) == []
    assert get_error_codes({**bodies.build_chat_body(CALLS), "base_resp": {"status_code": 0, "status_msg": ""}}) == []
    assert get_error_codes({"error": "none", "form": SMALL_FORM}) == []
    assert get_error_codes({"code": 200, "message": "OK", "data": bodies.build_chat_body(CALLS)}) == []


def test_response_without_choices_is_a_provider_error():
    assert get_error_codes({"object": "chat.completion", "choices": []}) == ["provider-error"]


@pytest.mark.parametrize(("reason", "expected"), [("stop", []), ("length", ["truncated"])])
@pytest.mark.parametrize(
    "build_body",
    [
        lambda reason: {"custom_id": "a", "response": {"body": bodies.build_chat_body(CALLS, stop=reason)}},
        lambda reason: {"result": {"message": {"role": "assistant", "content": FORM_TEXT, "stop_reason": reason}}},
        lambda reason: {"choices": [{"message": {"content": FORM_TEXT}, "finish_reason": reason}]},
        lambda reason: {"content": FORM_TEXT, "response_metadata": {"finish_reason": reason}},
        lambda reason: {"content": FORM_TEXT, "stop_type": reason},
        lambda reason: {"generated_text": FORM_TEXT, "details": {"finish_reason": reason}},
        lambda reason: {"object": SMALL_FORM, "finishReason": reason},
    ],
)
def test_stop_reason_applies_in_nested_and_untyped_responses(build_body, reason, expected):
    assert get_error_codes(build_body(reason)) == expected


def test_integer_enum_is_classified_by_its_name():
    assert get_error_codes(SMALL_FORM, finish_reason=IntEnum("FinishReason", "MAX_TOKENS").MAX_TOKENS) == ["truncated"]


GEMINI_CHUNKS = [bodies.build_gemini_body(text=text) for text in json.dumps(SMALL_FORM).partition("Na")]


@pytest.mark.parametrize(
    "body",
    [
        ': keep-alive\r\n\r\ndata:{"choices": [{"delta": {"content": "Hi"}}]}\r\n\r\ndata: [DONE]\r\n',
        'event: message_start\ndata: {"type": "message_start", "message": {}}\n\n',
        b'\xef\xbb\xbfevent: response.created\ndata: {"type": "response.created"}\n\n',
        'data: {"token": "a"}\n\ndata: {"token": "b"}\n\n',
        '{"message": {"content": "H"}, "done": false}\n{"message": {"content": "i"}, "done": true}\n',
        pytest.param(": ping\n\n" * 300 + 'data: {"choices": []}\n\n', id="many keep-alive comments"),
        'event: ping\ndata: ping\n\ndata: {"choices": []}\n\n',
        'data: {"error": {"message": "Boom"}}\n\n',
        'data: {"type":\ndata: "message_start"}\n\n',
        "data: [DONE]\n\n",
        'f:{"messageId": "m1"}\n0:"Hi"\n',
        '{"type": "message-start"}\n{"type": "content-delta"}\n',
        GEMINI_CHUNKS,
        json.dumps(GEMINI_CHUNKS, indent=1),
        [gemini_types.GenerateContentResponse.model_validate(chunk) for chunk in GEMINI_CHUNKS],
    ],
)
def test_raw_stream_body_produces_unjoined_stream(body):
    assert get_error_codes(body) == ["unjoined-stream"]


@pytest.mark.parametrize("template", ["data: %s", '{"step": 1}\n%s', '%s\n{"done": true}'])
def test_text_that_resembles_stream_is_parsed(template):
    assert fw.Surface().parse(template % json.dumps(SMALL_FORM)).form == SMALL_FORM


@pytest.mark.parametrize("content", [None, {}, {"role": "model"}, {"parts": []}])
def test_empty_gemini_candidate_with_max_tokens_is_truncated(content):
    body = {"candidates": [{"content": content, "finishReason": "MAX_TOKENS"}]}
    response = gemini_types.GenerateContentResponse.model_validate(body)
    for output in (body, response, response.candidates[0], response.model_dump()):
        assert get_error_codes(output) == ["truncated"]


@pytest.mark.parametrize(("status", "expected"), [("requires_action", []), ("incomplete", ["truncated"])])
def test_gemini_interaction_produces_call_of_last_turn(status, expected):
    steps = [
        {"type": "function_call", "id": "fc_0", "name": TOOL, "arguments": {}},
        {"type": "function_result", "call_id": "fc_0", "result": "Invalid"},
        {"type": "thought", "summary": [{"type": "text", "text": bodies.REASONING_DRAFT}]},
        {"type": "model_output", "content": [{"type": "text", "text": "Again."}]},
        {"type": "function_call", "id": "fc_1", "name": TOOL, "arguments": SMALL_FORM},
    ]
    body = {"id": "int_1", "status": status, "steps": steps}
    for output in (body, Interaction.model_validate(body)):
        assert (get_error_codes(output), fw.Surface().parse(output).tool_call_id) == (expected, "fc_1")
        assert fw.read_response(output).text == "Again."
