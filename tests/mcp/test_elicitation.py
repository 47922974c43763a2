"""Test `formloom_collect` with form elicitation."""

import asyncio
import json

import pytest
from mcp import types
from mcp_types._v2025_11_25 import PrimitiveSchemaDefinition
from pydantic import TypeAdapter

import formwright as fw
from tests.mcp.harness import PROTOCOL_MODES, ScriptedElicitation, build_field, build_form, build_options, get_form_id

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("no_wait")]
all_protocol_modes = pytest.mark.parametrize("mode", PROTOCOL_MODES.values(), ids=PROTOCOL_MODES)

SIZES = [{"value": "s", "label": "Small", "description": "For one"}, {"value": "l", "label": "Large"}]
TRIP = build_form(
    build_field("name", required=True, description="As in your passport.", placeholder="Ada Lovelace"),
    build_field("guests", "number", validation={"min": 1, "max": 8, "integer": True}, defaultValue=2),
    build_field("arrival", "date"),
    build_field("insured", "boolean"),
    build_field("room", "radio", options=SIZES, allowCustom=False),
    build_field("meals", "select", options=build_options("lunch", "dinner"), multiple=True),
    title="Trip",
    description="One minute.",
)


@all_protocol_modes
async def test_supported_form_uses_elicitation(connect, opened_urls, mode):
    answers = {"name": "Ada", "guests": 3, "arrival": "2027-02-28", "insured": False, "room": "s", "meals": ["lunch"]}
    elicitation = ScriptedElicitation(answers)
    async with connect(mode=mode, elicitation_callback=elicitation) as agent:
        result = await agent.formloom_collect(**TRIP)
        assert result["answers"] == answers
        assert await agent.wait_for_response(form_id=result["form_id"]) == result
    [request] = elicitation.requests
    assert (request.message, opened_urls.empty()) == ("Trip\nOne minute.", True)
    assert request.requested_schema == {
        "type": "object",
        "required": ["name"],
        "properties": {
            "name": {"type": "string", "title": "Name", "description": "As in your passport. Ada Lovelace"},
            "guests": {"type": "integer", "title": "Guests", "minimum": 1, "maximum": 8, "default": 2},
            "arrival": {"type": "string", "title": "Arrival", "format": "date"},
            "insured": {"type": "boolean", "title": "Insured"},
            "room": {
                "type": "string",
                "title": "Room",
                "oneOf": [{"const": "s", "title": "Small: For one"}, {"const": "l", "title": "Large"}],
            },
            "meals": {
                "type": "array",
                "title": "Meals",
                "items": {"anyOf": [{"const": "lunch", "title": "Lunch"}, {"const": "dinner", "title": "Dinner"}]},
            },
        },
    }
    schema_adapter = TypeAdapter(PrimitiveSchemaDefinition)
    for entry in request.requested_schema["properties"].values():
        assert schema_adapter.validate_python(entry).model_dump(by_alias=True, exclude_none=True) == entry


@all_protocol_modes
@pytest.mark.parametrize(("action", "error"), [("decline", "declined"), ("cancel", "cancelled")])
async def test_decline_and_cancel_have_distinct_errors(connect, mode, action, error):
    async with connect(mode=mode, elicitation_callback=ScriptedElicitation(action)) as agent:
        error_text = await agent.get_error_text("formloom_collect", **TRIP)
        assert json.loads(error_text)["error"] == error
        assert await agent.get_error_text("wait_for_response", form_id=json.loads(error_text)["form_id"]) == error_text


@all_protocol_modes
async def test_invalid_response_is_retried_with_valid_answers_prefilled(connect, mode):
    elicitation = ScriptedElicitation({"name": "Ada", "guests": 99}, {"name": "Ada", "guests": 8})
    async with connect(mode=mode, elicitation_callback=elicitation) as agent:
        assert (await agent.formloom_collect(**TRIP))["answers"] == {"name": "Ada", "guests": 8}
    second_request = elicitation.requests[1]
    assert second_request.message.endswith("Guests: Enter 8 or less.")
    assert [second_request.requested_schema["properties"][id]["default"] for id in ("name", "guests")] == ["Ada", 2]


@all_protocol_modes
async def test_three_invalid_responses_return_error(connect, mode):
    elicitation = ScriptedElicitation(*[{"room": "suite"}] * 3)
    async with connect(mode=mode, elicitation_callback=elicitation) as agent:
        error_text = json.loads(await agent.get_error_text("formloom_collect", **TRIP))
    assert (error_text["error"], elicitation.responses) == ("invalid answers", [])
    assert [(entry["fieldId"], entry["code"]) for entry in error_text["fields"]] == [
        ("name", "required"),
        ("room", "option"),
    ]


async def test_unsupported_form_falls_back_to_browser(connect):
    two_options = build_options("a", "b")
    forms = [
        build_form(build_field("word", hints={"display": "password"})),
        build_form(build_field("code", hints={"autocomplete": "one-time-code"})),
        build_form(build_field("api_key")),
        build_form(build_field("word", label="Your Password")),
        build_form(build_field("zip", validation={"pattern": "^1"})),
        build_form(build_field("amount", "number", validation={"step": 5})),
        build_form(build_field("cv", "file")),
        build_form(build_field("one", "radio", options=two_options, allowCustom=True)),
        build_form(build_field("one", "select", options=two_options, hints={"variant": "combobox"})),
        build_form(build_field("fixed", readOnly=True, defaultValue="x")),
        build_form(build_field("a"), build_field("b", showIf={"field": "a", "notEmpty": True})),
        build_form(build_field("a"), sections=[{"id": "s", "title": "About", "fieldIds": ["a"]}]),
        build_form(build_field("a"), respondent={}),
        build_form(build_field("a"), build_field("intro", "content", html="<p>Read</p>")),
        build_form(build_field("order", "rank", options=two_options)),
        build_form(build_field("look", "pick", options=[{"value": "a", "label": "A", "html": "<b>A</b>"}])),
        build_form(build_field("mood", "scale", min=1, max=5, minLabel="Bad")),
        build_form(build_field("names", "list")),
    ]
    elicitation = ScriptedElicitation()
    async with connect(surface=fw.Surface(spec="rich"), elicitation_callback=elicitation) as agent:
        for form in forms:
            assert (await agent.formloom_collect(**form))["status"] == "pending"
    assert elicitation.requests == []


@all_protocol_modes
async def test_url_only_elicitation_falls_back_to_browser(connect, mode):
    url_only_capability = types.ElicitationCapability(url=types.UrlElicitationCapability())
    async with connect(
        mode=mode, elicitation_callback=ScriptedElicitation(), elicitation_capabilities=url_only_capability
    ) as agent:
        assert (await agent.formloom_collect(**TRIP))["status"] == "pending"


async def test_elicitation_error_falls_back_to_browser(connect, opened_urls):
    failing_callback = ScriptedElicitation(types.ErrorData(code=types.INTERNAL_ERROR, message="No window."))
    async with connect(mode="legacy", elicitation_callback=failing_callback) as agent:
        assert (await agent.formloom_collect(**TRIP))["form_id"] == get_form_id(opened_urls.get_nowait())


@pytest.mark.parametrize(("late_response", "request_count"), [({"name": "Ada"}, 1), ("cancel", 2)])
async def test_elicitation_survives_cancelled_call(connect, service, late_response, request_count):
    request_received, may_respond, elicitation = (
        asyncio.Event(),
        asyncio.Event(),
        ScriptedElicitation(late_response, {"name": "Ada"}),
    )

    async def respond_late(context, request):
        request_received.set()
        await may_respond.wait()
        return await elicitation(context, request)

    async with connect(mode="legacy", elicitation_callback=respond_late) as agent:
        call = asyncio.create_task(agent.formloom_collect(**TRIP))
        await request_received.wait()
        call.cancel()
        await asyncio.wait([call])
        await agent.list_forms()  # A completed later call proves that the cancellation was delivered.
        may_respond.set()
        [state] = [state async for state in service.list_forms()]
        await service.wait_for_form(state.form_id, 20)
        assert (await agent.formloom_collect(**TRIP))["answers"] == {"name": "Ada"}
    assert len(elicitation.requests) == request_count
