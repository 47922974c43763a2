"""Test groups, and the `time`, `datetime` and `url` types, in sessions and in collected forms."""

import io
import json

import pytest

import formwright as fw
from formwright.api.masking import MASK
from tests.mcp.harness import ScriptedElicitation, build_field, build_form, build_group, get_form_id

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("no_wait")]


TRIP_FORM = build_form(
    build_group("home", build_field("city", required=True), build_group("door", build_field("password"))),
    build_group(
        "guests",
        build_field("name", required=True),
        build_field("age", "number", validation={"min": 0}),
        build_field("licence", required=True, showIf={"field": "age", "gte": 18}),
        build_group("bags", build_field("weight", "number"), build_field("pin"), multiple=True),
        multiple=True,
        maxItems=3,
    ),
)


async def test_group_fields_are_questions_and_a_repeated_group_describes_its_entries(open_session):
    async with open_session(TRIP_FORM) as session:
        questions = {question["path"]: question for question in (await session.get_form_state())["questions"]}
        await session.set_value("home.door.password", "x")
        city = (await session.next_question())["question"]
    assert list(questions) == ["home", "home.city", "home.door", "home.door.password", "guests"]
    assert (questions["home"]["keys"], questions["home.city"]["required"]) == (["city", "door"], False)
    assert (city["path"], city["required"]) == ("home.city", True)
    constraints = questions["guests"]["constraints"]
    assert (questions["guests"]["type"], constraints["maxItems"]) == ("array", 3)
    assert constraints["items"]["properties"]["licence"]["showIf"] == {"field": "age", "gte": 18}
    assert constraints["items"]["properties"]["bags"]["items"]["properties"]["weight"]["type"] == "number"


async def test_paths_errors_and_conditions_work_inside_repeated_groups(open_session):
    async with open_session(TRIP_FORM) as session:
        values = {"guests.0.name": "Ada", "guests[0].licence": "B", "guests[0].bags[0].weight": "7.5"}
        result = await session.set_field_value(values=values | {"guests[1].name": "Bob", "guests[1].age": "-1"})
        assert result["problems"] == [{"path": "guests[1].age", "message": "Enter 0 or more."}]
        assert result["fields"]["guests"]["messages"] == ["guests[1].age: Enter 0 or more."]
        assert (await session.get_document())["guests"][0] == {"name": "Ada", "bags": [{"weight": 7.5}]}
        assert "Unknown path: guests[1].agee" in await session.get_error_text("set_field_value", path="guests[1].agee")

        result = await session.set_field_value(values={"guests[0].age": 36, "guests[1].age": 9})
        assert result["session"]["status"] == "complete"
        assert (await session.get_document())["guests"][0]["licence"] == "B"


async def test_secrets_in_groups_are_masked_after_a_handoff(open_session, service):
    def build_answers(secret):
        return {
            "home": {"city": "Oslo", "door": {"password": secret}},
            "guests": [{"name": "A", "bags": [{"pin": secret}]}],
        }

    async with open_session(TRIP_FORM) as session:
        form_id = get_form_id((await session.hand_off_form())["form_url"])
        await service.submit_answers(form_id, build_answers("hunter2"))
        assert (await session.hand_off_form())["document"] == build_answers(MASK)
        assert "hunter2" not in json.dumps(await session.get_form_state())
        assert (await session.agent.wait_for_response(form_id=form_id))["answers"] == build_answers(MASK)


async def test_upload_in_a_repeated_group_is_attached(agent, service):
    form = build_form(build_group("items", build_field("receipt", "file"), multiple=True))
    form_id = (await agent.create_form(spec=form))["form_id"]
    upload = await service.upload_file(form_id, "a.txt", "text/plain", io.BytesIO(b"paid"))
    await service.submit_answers(form_id, {"items": [{}, {"receipt": upload}]})
    result = await agent.client.call_tool("wait_for_response", {"form_id": form_id})
    assert result.content[1].text == "Uploaded file a.txt:\npaid"


async def test_datetime_and_url_are_elicited_with_the_protocols_formats(connect):
    answers = {"start": "2027-03-01T09:30:00+01:00", "site": "https://example.com/ö"}
    elicitation = ScriptedElicitation(answers)
    async with connect(surface=fw.Surface(spec="rich"), elicitation_callback=elicitation) as agent:
        result = await agent.formloom_collect(
            **build_form(build_field("start", "datetime"), build_field("site", "url"))
        )
    assert result["answers"] == answers
    properties = elicitation.requests[0].requested_schema["properties"]
    assert [schema["format"] for schema in properties.values()] == ["date-time", "uri"]


async def test_fields_that_elicitation_cannot_represent_fall_back_to_the_browser(connect):
    elicitation = ScriptedElicitation()
    field_lists = [
        [build_group("home", build_field("city"))],
        [build_group("guests", build_field("name"), multiple=True)],
        [build_field("start", "time")],
        [build_field("day", "date", validation={"min": "2027-01-01"})],
        [build_field("first", "date"), build_field("last", "date", validation={"notBefore": "first"})],
        [build_field("agree", "boolean", validation={"mustBeTrue": True})],
    ]
    async with connect(surface=fw.Surface(spec="rich"), elicitation_callback=elicitation) as agent:
        for fields in field_lists:
            assert (await agent.formloom_collect(**build_form(*fields)))["status"] == "pending"
    assert elicitation.requests == []


async def test_time_question_describes_the_format_that_it_accepts(open_session):
    async with open_session(build_form(build_field("start", "time", validation={"min": "09:00"}))) as session:
        [question] = (await session.get_form_state())["questions"]
        validity = [(await session.set_value("start", text))["field"]["schemaValid"] for text in ("15:30", "08:59")]
    assert question["constraints"] == {"pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$", "formatMinimum": "09:00"}
    assert validity == [True, False]
