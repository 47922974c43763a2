"""Test the round trip through the official SDKs against a loopback server."""

import json
from base64 import b64encode

import pytest
from pydantic import ValidationError
from pydantic.alias_generators import to_camel

import formwright as fw
from tests.providers.samples import DENTIST, INTAKE, INVALID_FORM, PDF, PNG, SMALL_FORM, TOOL, create_inline_file
from tests.providers.sdks import SDKS

each_provider = pytest.mark.parametrize("provider", fw.PROVIDERS)
ANSWERS = {"full_name": 'Zoë "Z" 李', "pain_level": 0, "new_patient": False, "error": "none", "days": ["sat"]}
VERBATIM_KEYS = ("$defs", "items", "response", "schema", "json", "parametersJsonSchema", "responseJsonSchema")


def assert_transmitted(expected, actual, key=""):
    """Allow an SDK to add defaults and rename its own keys, but not to change or reorder schemas and answers."""
    if key in VERBATIM_KEYS:
        assert json.dumps(actual) == json.dumps(expected)
    elif isinstance(expected, dict):
        actual = {to_camel(name): value for name, value in actual.items()} | actual
        assert key != "properties" or [name for name in actual if name in expected] == list(expected)
        for name, value in expected.items():
            assert_transmitted(value, actual[name], name)
    elif isinstance(expected, list):
        for expected_item, actual_item in zip(expected, actual, strict=True):
            assert_transmitted(expected_item, actual_item)
    elif isinstance(expected, bytes):
        assert actual == b64encode(expected).decode()
    else:
        # Google's SDK writes bytes in the URL-safe alphabet.
        assert expected == actual or (key == "data" and expected == actual.replace("-", "+").replace("_", "/"))


@each_provider
@pytest.mark.parametrize("strict", [False, True])
def test_round_trip_with_a_retry(api, provider, strict):
    sdk, surface = SDKS[provider](api.url), fw.Surface()
    tool = surface.tool(provider, strict=strict and provider != "ollama")
    choice = None if provider == "ollama" else surface.tool_choice(provider)
    api.responses += [
        sdk.build_body([("call_1", TOOL, INVALID_FORM)]),
        sdk.build_body([("call_2", TOOL, DENTIST)]),
        sdk.build_body(text="Done"),
    ]

    response = sdk.send_request([], tool=tool, choice=choice)
    failed_result = surface.parse(response)
    assert [error.path for error in failed_result.errors] == ["fields[0].options"]
    feedback = fw.format_submission_error(failed_result.feedback, provider, failed_result.tool_call_id)
    history = sdk.get_assistant_turn(response)

    response = sdk.send_request(history, feedback, tool=tool)
    result = surface.parse(response)
    assert (result.form, list(result.repairs)) == (DENTIST, [])
    assert result.tool_call_id == (None if provider == "ollama" else "call_2")
    submission = fw.format_submission(ANSWERS, provider, result.tool_call_id)

    response = sdk.send_request([*history, feedback, *sdk.get_assistant_turn(response)], submission, tool=tool)
    assert fw.read_response(response) == ((), "Done", False, None, None)

    first, second, third = map(sdk.extract_request_parts, api.requests)
    assert_transmitted([[tool], choice], first[1:3])
    assert_transmitted(feedback, second[0])
    assert_transmitted(submission, third[0])


@each_provider
@pytest.mark.parametrize("capabilities", [INTAKE, {"spec": "rich"}], ids=["intake", "rich"])
def test_limits_and_nested_objects_are_transmitted(api, provider, capabilities):
    sdk, tool = SDKS[provider](api.url), fw.Surface(**capabilities).tool(provider)
    api.responses.append(sdk.build_body(text="Hello"))
    sdk.send_request([], tool=tool)
    tools = sdk.extract_request_parts(api.requests[0])[1]
    assert_transmitted([tool], tools)
    assert ("maxItems" if capabilities is INTAKE else "emailLabel") in json.dumps(tools)


@each_provider
@pytest.mark.parametrize("strict", [False, True])
def test_response_format_is_transmitted(api, provider, strict):
    sdk, surface = SDKS[provider](api.url), fw.Surface()
    response_format = surface.response_format(provider, strict=strict)
    api.responses.append(sdk.build_body(text=json.dumps(DENTIST)))
    result = surface.parse(sdk.send_request([], format=response_format))
    assert (result.form, result.tool_call_id) == (DENTIST, None)
    assert_transmitted(response_format, sdk.extract_request_parts(api.requests[0])[3])


@pytest.mark.parametrize(
    ("provider", "blocks"), [("openai-responses", 3), ("anthropic", 3), ("gemini", 3), ("bedrock", 3), ("ollama", 1)]
)
def test_media_blocks_are_transmitted(api, provider, blocks):
    sdk = SDKS[provider](api.url)
    files = [
        create_inline_file("a.png", "image/png", PNG),
        create_inline_file("b.pdf", "application/pdf", PDF),
        create_inline_file("c", "text/csv", b"x,y"),
    ]
    submission = fw.format_submission({"files": files}, provider, "call_1", attach_files="native")
    api.responses.append(sdk.build_body(text="Seen"))
    sdk.send_request([], submission)
    message = sdk.extract_request_parts(api.requests[0])[0]
    assert_transmitted(submission, message)
    assert json.dumps(message).count("<attachment ") == blocks
    assert json.dumps(message).replace("-", "+").replace("_", "/").count(b64encode(PNG).decode()) == 1


@each_provider
def test_sdk_objects_read_like_their_json(api, provider):
    sdk = SDKS[provider](api.url)
    calls = [("call_1", "weather", {"city": "Oslo"}), ("call_2", TOOL, SMALL_FORM)]
    for stop in (None, sdk.truncation_reason, sdk.filter_reason):
        api.responses.append(body := sdk.build_body(calls, "One moment.", stop))
        response = sdk.send_request([])
        reply = fw.read_response(response)
        assert reply == fw.read_response(body)
        if not isinstance(response, dict):
            assert reply == fw.read_response(response.model_dump())
        assert ([call.name for call in reply.calls], reply.text) == (["weather", TOOL], "One moment.")
        assert bool(reply.refusal or reply.error) == (stop is not None and stop == sdk.filter_reason)
        assert reply.truncated or stop != sdk.truncation_reason
        assert fw.Surface().parse(response).form == (None if stop else SMALL_FORM)
        assert fw.read_response(sdk.get_assistant_turn(response)).calls == reply.calls


@each_provider
def test_two_form_calls_in_one_turn_are_rejected(provider):
    body = SDKS[provider].build_body([("call_1", TOOL, SMALL_FORM), ("call_2", TOOL, DENTIST)])
    assert not fw.Surface().parse(body).success
    assert [fw.Surface().parse(call.arguments).form for call in fw.read_response(body).calls] == [SMALL_FORM, DENTIST]


@each_provider
def test_sdk_type_check_rejects_unknown_key(api, provider):
    from botocore.exceptions import ParamValidationError

    with pytest.raises((ValidationError, ParamValidationError)):
        SDKS[provider](api.url).send_request([], tool={**fw.Surface().tool(provider), "unknown": 1})


def test_ollama_client_drops_keywords_of_chat_tool(api):
    sdk, tool = SDKS["ollama"](api.url), fw.Surface(**INTAKE).tool("openai")
    api.responses.append(sdk.build_body(text="Hello"))
    sdk.client.chat("m", [sdk.question], tools=[tool])
    with pytest.raises(KeyError, match="maxItems"):
        assert_transmitted([tool], api.requests[0]["tools"])
