"""Test compatibility with form-mcp's tools."""

import json
import uuid

import pytest
from mcp import MCPError

pytestmark = pytest.mark.anyio


async def test_the_samples_have_form_mcps_ids_and_fields(agent):
    forms = (await agent.list_forms())["forms"]
    assert all(form.keys() == {"id", "name", "title", "description"} for form in forms)
    paths_by_form = {}
    for form in forms:
        questions = (await (await agent.start_session(form["id"])).get_form_state())["questions"]
        paths_by_form[form["id"]] = " ".join(question["path"] + "*" * question["required"] for question in questions)
    assert list(paths_by_form.items()) == [
        ("demo-contact", "fullName* age email* bio"),
        ("bug-report", "productVersion* severity* stepsToReproduce* expectedBehavior actualBehavior"),
        ("customer-feedback", "satisfactionLevel* likedFeatures improvements contactConsent"),
        ("event-registration", "attendeeName* company email* dietaryRestrictions workshopInterests*"),
    ]


async def test_session_transitions_from_not_started_to_complete(agent):
    started_session = (await agent.start_form_session(formId="demo-contact"))["session"]
    id = started_session["sessionId"]
    assert uuid.UUID(id).version == 4
    assert started_session == {
        "sessionId": id,
        "formId": "demo-contact",
        "status": "not-started",
        "overallValidity": "unknown",
        "currentQuestionPath": "fullName",
    }
    state = await agent.get_form_state(sessionId=id)
    assert (state["session"], state["data"], state["fields"]) == (started_session, {}, {})

    result = await agent.set_field_value(sessionId=id, path="age", value=-1)
    assert result["session"] == started_session | {"status": "in-progress", "overallValidity": "invalid"}
    assert result["field"] == {
        "path": "age",
        "value": -1,
        "schemaValid": False,
        "llmValid": None,
        "messages": ["must be >= 0"],
        "touched": True,
    }
    state = await agent.get_form_state(sessionId=id)
    assert state["data"] == {"age": -1}
    assert list(state["fields"]) == ["fullName", "age", "email", "bio"]

    await agent.set_field_value(sessionId=id, path="age")
    await agent.set_field_value(sessionId=id, path="fullName", value="Zoë")
    await agent.set_field_value(sessionId=id, path="email", value="zoe@example.com")
    result = await agent.validate_form(sessionId=id)
    assert result["session"] == started_session | {"status": "complete", "overallValidity": "valid"}
    assert "value" not in result["fields"]["age"]
    assert result["document"] == {"fullName": "Zoë", "email": "zoe@example.com"}


async def test_validate_form_populates_fields_without_starting_session(agent):
    result = await (await agent.start_session("customer-feedback")).validate_form()
    assert (result["session"]["status"], result["session"]["overallValidity"]) == ("not-started", "invalid")
    assert [field["touched"] for field in result["fields"].values()] == [False] * 4
    assert "document" not in result


@pytest.mark.parametrize(
    ("form", "path", "value", "message"),
    [
        ("demo-contact", "age", 1.5, "must be integer"),
        ("demo-contact", "age", None, "must be integer"),
        ("demo-contact", "email", "nope", 'must match format "email"'),
        ("bug-report", "productVersion", "1.2", r'must match pattern "^\d+\.\d+\.\d+$"'),
        ("bug-report", "severity", "meh", "must be equal to one of the allowed values"),
        ("event-registration", "workshopInterests", [], "must NOT have fewer than 1 items"),
    ],
)
async def test_invalid_value_is_stored_with_ajv_message(agent, form, path, value, message):
    field = (await (await agent.start_session(form)).set_value(path, value))["field"]
    assert (field["value"], field["messages"]) == (value, [message])


async def test_cursor_is_clamped_and_not_moved_by_writes(agent):
    session = await agent.start_session("demo-contact")
    await session.set_value("bio", "x")
    moves = ["previous_question"] + ["next_question"] * 4 + ["previous_question"]
    paths = [(await getattr(session, move)())["session"]["currentQuestionPath"] for move in moves]
    assert paths == ["fullName", "age", "email", "bio", "bio", "email"]


async def test_list_user_forms_orders_by_creation_and_ignores_empty_user_id(agent):
    ids = [(await agent.start_session("bug-report", userId=user)).id for user in ("a", "b", "a", "")]
    await agent.start_session("bug-report")
    assert [session["sessionId"] for session in (await agent.list_user_forms(userId="a"))["sessions"]] == [
        ids[0],
        ids[2],
    ]
    assert await agent.list_user_forms(userId="") == {"sessions": []}


async def test_error_messages_match_protocol(agent):
    assert await agent.get_error_text("get_form_state", sessionId="nope") == "Error: Session not found"
    assert await agent.get_error_text("start_form_session", formId="nope") == "Error: Form not found: nope"
    for tool, arguments, path in [
        ("start_form_session", {}, "formId"),
        ("next_question", {"sessionId": 7}, "sessionId"),
        ("set_field_value", {"sessionId": "x"}, "path"),
        ("set_field_value", {"sessionId": "x", "path": "age", "val": 3}, "val"),
    ]:
        prefix, _, errors = (await agent.get_error_text(tool, **arguments)).partition(" ")
        assert (prefix, [error["path"] for error in json.loads(errors)]) == ("Error:", [[path]])
    with pytest.raises(MCPError, match=r"^Tool not found: nope$") as raised:
        await agent.client.call_tool("nope")
    assert raised.value.code == -32603


async def test_unknown_and_null_arguments_are_ignored(agent):
    assert (await agent.start_form_session(formId="bug-report", userId=None, trace=1))["session"]


async def test_empty_string_for_an_unused_argument_means_absent(agent):
    session = await agent.start_session("demo-contact", userId="")
    assert (await session.set_field_value(path="fullName", value="Ada", values=""))["field"]["value"] == "Ada"
    assert list((await session.set_field_value(path="", value="", values={"age": 36}))["fields"]) == ["age"]
    assert (await session.set_field_value(path="bio", value="", values=""))["field"]["value"] == ""
    assert await session.get_document() == {"fullName": "Ada", "age": 36, "bio": ""}
