"""Wrap each provider's official SDK in one interface that validates every payload against the SDK's types."""

from collections.abc import Iterator
from functools import cache

import anthropic
import botocore.session
import ollama
import openai
from google import genai
from mistralai.client import Mistral
from mistralai.client import models as mistral_types
from openai.types import chat, responses, shared_params
from openai.types.responses.response_input_item_param import FunctionCallOutput
from pydantic import TypeAdapter

from tests.providers import bodies

get_type_adapter = cache(TypeAdapter)


def validate_payload(sdk_type, payload):
    """Validate `payload`, rejecting unknown keys. Pydantic checks an `Iterable` only as it is consumed."""

    def consume_iterables(value):
        if isinstance(value, dict | list | Iterator):
            for member in value.values() if isinstance(value, dict) else value:
                consume_iterables(member)

    if payload is not None:
        consume_iterables(get_type_adapter(sdk_type).validate_python(payload, extra="forbid"))


def omit_unset(**arguments):
    return {name: value for name, value in arguments.items() if value not in (None, [None])}


class Chat:
    build_body = staticmethod(bodies.build_chat_body)
    question, truncation_reason, filter_reason = {"role": "user", "content": "Hello"}, "length", "content_filter"

    def __init__(self, url):
        self.client = openai.OpenAI(base_url=url, api_key="test", max_retries=0)

    def send_request(self, history, result=None, tool=None, choice=None, format=None):
        validate_payload(chat.ChatCompletionFunctionToolParam, tool)
        validate_payload(chat.ChatCompletionToolChoiceOptionParam, choice)
        validate_payload(shared_params.ResponseFormatJSONSchema, format)
        validate_payload(chat.ChatCompletionToolMessageParam, result)
        options = omit_unset(tools=[tool], tool_choice=choice, response_format=format)
        return self.client.chat.completions.create(model="m", messages=self.build_messages(history, result), **options)

    def build_messages(self, history, result):
        return [self.question, *history, *([result] if result else [])]

    def get_assistant_turn(self, response):
        return [response.choices[0].message]

    def extract_request_parts(self, body):
        """Return the last message, the tools, the tool choice and the response format of a request."""
        return body["messages"][-1], body.get("tools"), body.get("tool_choice"), body.get("response_format")


class Responses(Chat):
    build_body = staticmethod(bodies.build_responses_body)
    truncation_reason = "max_output_tokens"

    def send_request(self, history, result=None, tool=None, choice=None, format=None):
        validate_payload(responses.FunctionToolParam, tool)
        validate_payload(responses.ToolChoiceFunctionParam, choice)
        validate_payload(responses.ResponseTextConfigParam, format)
        validate_payload(FunctionCallOutput, result)
        options = omit_unset(tools=[tool], tool_choice=choice, text=format)
        return self.client.responses.create(model="m", input=self.build_messages(history, result), **options)

    def get_assistant_turn(self, response):
        return response.output

    def extract_request_parts(self, body):
        return body["input"][-1], body.get("tools"), body.get("tool_choice"), body.get("text")


class Anthropic(Chat):
    build_body = staticmethod(bodies.build_anthropic_body)
    truncation_reason, filter_reason = "max_tokens", "refusal"

    def __init__(self, url):
        self.client = anthropic.Anthropic(base_url=url, api_key="test", max_retries=0)

    def send_request(self, history, result=None, tool=None, choice=None, format=None):
        # The SDK types a few keywords of a schema and lets the others through.
        validate_payload(
            anthropic.types.ToolParam, tool and {**tool, "input_schema": {"type": tool["input_schema"]["type"]}}
        )
        validate_payload(anthropic.types.ToolChoiceParam, choice)
        validate_payload(anthropic.types.OutputConfigParam, format)
        validate_payload(anthropic.types.ToolResultBlockParam, result and result["content"][0])
        options = omit_unset(tools=[tool], tool_choice=choice, output_config=format)
        return self.client.messages.create(
            model="m", max_tokens=99, messages=self.build_messages(history, result), **options
        )

    def get_assistant_turn(self, response):
        return [{"role": "assistant", "content": response.content}]

    def extract_request_parts(self, body):
        return *super().extract_request_parts(body)[:3], body.get("output_config")


class Gemini(Chat):
    build_body = staticmethod(bodies.build_gemini_body)
    question, truncation_reason, filter_reason = {"role": "user", "parts": [{"text": "Hello"}]}, "MAX_TOKENS", "SAFETY"

    def __init__(self, url):
        self.client = genai.Client(api_key="test", vertexai=False, http_options={"base_url": url})

    def send_request(self, history, result=None, tool=None, choice=None, format=None):
        config = {**omit_unset(tools=[tool], tool_config=choice), **(format or {})}
        validate_payload(genai.types.Tool, tool)
        validate_payload(genai.types.GenerateContentConfig, config)
        validate_payload(genai.types.Content, result)
        return self.client.models.generate_content(
            model="m", contents=self.build_messages(history, result), config=config
        )

    def get_assistant_turn(self, response):
        return [response.candidates[0].content]

    def extract_request_parts(self, body):
        return body["contents"][-1], body.get("tools"), body.get("toolConfig"), body.get("generationConfig")


class MistralChat(Chat):
    build_body = staticmethod(bodies.build_mistral_body)
    truncation_reason, filter_reason = "model_length", "error"

    def __init__(self, url):
        self.client = Mistral(api_key="test", server_url=url)

    def send_request(self, history, result=None, tool=None, choice=None, format=None):
        validate_payload(mistral_types.Tool, tool)
        validate_payload(mistral_types.ToolChoice, choice)
        validate_payload(mistral_types.ResponseFormat, format)
        validate_payload(mistral_types.ToolMessage, result)
        options = omit_unset(tools=[tool], tool_choice=choice, response_format=format)
        return self.client.chat.complete(model="m", messages=self.build_messages(history, result), **options)


class Ollama(Chat):
    build_body = staticmethod(bodies.build_ollama_body)
    filter_reason = None

    def __init__(self, url):
        self.client = ollama.Client(host=url)

    def send_request(self, history, result=None, tool=None, choice=None, format=None):
        validate_payload(ollama.Tool, tool)
        validate_payload(
            ollama.Message, result and {**result, "images": [{"value": data} for data in result.get("images", ())]}
        )
        return self.client.chat("m", self.build_messages(history, result), **omit_unset(tools=[tool], format=format))

    def get_assistant_turn(self, response):
        return [response.message]

    def extract_request_parts(self, body):
        return body["messages"][-1], body.get("tools"), None, body.get("format")


class Bedrock(Chat):
    """botocore validates every parameter against the service's model, unknown keys included."""

    build_body = staticmethod(bodies.build_bedrock_body)
    question, truncation_reason, filter_reason = (
        {"role": "user", "content": [{"text": "Hello"}]},
        "max_tokens",
        "guardrail_intervened",
    )
    session = botocore.session.get_session()

    def __init__(self, url):
        self.client = self.session.create_client(
            "bedrock-runtime", "us-east-1", endpoint_url=url, aws_access_key_id="test", aws_secret_access_key="test"
        )

    def send_request(self, history, result=None, tool=None, choice=None, format=None):
        options = omit_unset(toolConfig=omit_unset(tools=[tool], toolChoice=choice) or None, outputConfig=format)
        return self.client.converse(modelId="m", messages=self.build_messages(history, result), **options)

    def get_assistant_turn(self, response):
        return [response["output"]["message"]]

    def extract_request_parts(self, body):
        config = body.get("toolConfig", {})
        return body["messages"][-1], config.get("tools"), config.get("toolChoice"), body.get("outputConfig")


SDKS = {
    "openai": Chat,
    "openai-responses": Responses,
    "anthropic": Anthropic,
    "gemini": Gemini,
    "mistral": MistralChat,
    "ollama": Ollama,
    "bedrock": Bedrock,
    "llama-cpp": Chat,
    "vllm": Chat,
}
