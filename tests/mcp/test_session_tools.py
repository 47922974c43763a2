import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from formwright.errors import FormwrightError
from formwright.json_values import ABSENT
from formwright.mcp.sessions.catalog import FormDefinition
from formwright.mcp.sessions.path_parser import parse_edit
from formwright.mcp.sessions.reports import SessionReport
from formwright.mcp.sessions.session import Session, SessionState
from tests.mcp import harness
from tests.mcp.harness import build_field, build_form, build_options

pytestmark = pytest.mark.anyio

TEXT = {"type": "string"}
ORDER = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "required": ["shipping"],
    "$defs": {
        "address": {
            "type": "object",
            "required": ["city"],
            "properties": {"city": TEXT, "zip": {"type": "string", "pattern": "^[0-9]{3}$"}},
        },
        "quantity": {"type": "integer", "minimum": 1},
        "line": {
            "type": "object",
            "required": ["sku"],
            "properties": {"sku": TEXT, "quantity": {"$ref": "#/$defs/quantity"}},
        },
    },
    "properties": {
        "shipping": {"$ref": "#/$defs/address"},
        "billing": {"$ref": "#/$defs/address"},
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}},
        "tags": {"type": "array", "items": {"enum": ["a", "b"]}, "maxItems": 2},
        "gift": {"type": "boolean"},
    },
    "if": {"properties": {"gift": {"const": True}}, "required": ["gift"]},
    "then": {"properties": {"wrap": {"enum": ["plain", "card"]}}, "required": ["wrap"]},
    "allOf": [
        {
            "if": {"properties": {"wrap": {"const": "card"}}, "required": ["wrap"]},
            "then": {"properties": {"greeting": TEXT}, "required": ["greeting"]},
        }
    ],
}


async def list_cursor_paths(session):
    question = (await session.previous_question())["question"]
    paths = [question["path"]]
    while question["number"] < question["of"]:
        question = (await session.next_question())["question"]
        paths.append(question["path"])
    return paths


async def test_questions_include_types_options_and_constraints(open_session):
    async with open_session(ORDER) as session:
        questions = {question.pop("path"): question for question in (await session.get_form_state())["questions"]}
        current = (await session.next_question())["question"]
    assert current == {"path": "shipping.city", "type": "string", "required": True, "number": 2, "of": 9}
    assert questions["shipping"] == {"type": "object", "required": True, "keys": ["city", "zip"]}
    assert questions["billing.city"]["required"] is False
    assert questions["billing.zip"]["constraints"] == {"pattern": "^[0-9]{3}$"}
    assert questions["tags"] == {
        "type": "array",
        "required": False,
        "options": [{"value": "a"}, {"value": "b"}],
        "constraints": {"maxItems": 2},
    }
    assert questions["lines"]["constraints"]["items"]["properties"]["quantity"] == {"type": "integer", "minimum": 1}


async def test_recursive_schema_is_expanded_once(open_session):
    node = {"type": "object", "properties": {"name": TEXT, "parts": {"type": "array", "items": {"$ref": "#"}}}}
    async with open_session(node) as session:
        assert "$ref" not in json.dumps(await session.get_form_state())
        assert (await session.set_value("parts.0.parts.0.name", 7))["field"]["messages"] == [
            "[0].parts[0].name must be string"
        ]


async def test_each_error_is_reported_at_its_field(open_session):
    async with open_session(ORDER) as session:
        await session.set_field_value(values={"tags": ["a", "z"], "lines": [{"quantity": 1}]})
        fields = (await session.validate_form())["fields"]
    assert {path: field["messages"] for path, field in fields.items() if not field["schemaValid"]} == {
        "shipping.city": ["must have required property 'city'"],
        "lines": ["[0] must have required property 'sku'"],
        "tags": ["[1] must be equal to one of the allowed values"],
    }


async def test_root_error_is_listed_first(open_session):
    properties = {f"f{number}": TEXT for number in range(30)}
    async with open_session({"properties": properties, "required": list(properties), "minProperties": 31}) as session:
        problems = (await session.set_value("f0", "x"))["problems"]
    assert (problems[0]["path"], len(problems)) == ("", 20)


async def test_complete_status_reverts_on_invalid_value(open_session):
    async with open_session(ORDER) as session:
        assert (await session.set_value("shipping.city", "Oslo"))["session"]["status"] == "complete"
        assert (await session.set_value("shipping.zip", "x"))["session"]["status"] == "in-progress"
        assert (await session.set_value("shipping.zip"))["session"]["status"] == "complete"


async def test_clearing_the_last_key_of_an_optional_object_removes_it(open_session):
    async with open_session(ORDER) as session:
        await session.set_field_value(values={"shipping.city": "Oslo", "billing.zip": "123"})
        assert (await session.set_value("billing.zip"))["session"]["status"] == "complete"
        assert await session.get_document() == {"shipping": {"city": "Oslo"}}


async def test_object_value_and_child_path_are_merged(open_session):
    async with open_session(ORDER) as session:
        await session.set_value("shipping", {"city": "Oslo", "zip": "007"})
        await session.set_value("shipping.city", "Bodø")
        state = await session.get_form_state()
    assert state["data"] == {"shipping": {"city": "Bodø", "zip": "007"}, "shipping.city": "Bodø"}
    assert state["fields"]["shipping.zip"]["value"] == "007"


async def test_array_items_are_addressable_by_path(open_session):
    async with open_session(ORDER) as session:
        assert (await session.set_value("tags.0", "a"))["field"]["value"] == ["a"]
        await session.set_field_value(values={"tags[1]": "b", "lines.0.sku": "007", "lines[0].quantity": "2"})
        await session.set_value("tags.0")
        error_text = await session.get_error_text("set_field_value", path="tags.5", value="a")
        document = await session.get_document()
    assert error_text == "Error: tags has no item 5; the next index is 1."
    assert (document["tags"], document["lines"]) == (["b"], [{"sku": "007", "quantity": 2}])


@pytest.mark.parametrize(
    ("path", "value", "expected_message"),
    [
        ("shiping.city", "x", 'Unknown path: shiping.city. Did you mean "shipping.city"?'),
        ("shipping.citty", "x", 'Unknown path: shipping.citty. Did you mean "shipping.city"?'),
        ("/shipping/city", "x", 'Did you mean "shipping.city"?'),
        ("shipping", {"citty": "x"}, 'Unknown path: shipping.citty. Did you mean "shipping.city"?'),
        ("GIFT", True, 'Did you mean "gift"?'),
        ("gift.0", True, "Unknown path"),
        ("tags.first", "a", "Unknown path"),
        ("__proto__.fullName", "x", "Use one of: shipping, "),
        ("", "x", "Unknown path"),
        ("lines.0" + ".a" * 200, "x", "nesting limit of 64 levels"),
        ("lines.0.sku", 10**30, "cannot be stored"),
    ],
)
async def test_invalid_path_or_value_rejects_call_atomically(open_session, path, value, expected_message):
    async with open_session(ORDER) as session:
        assert expected_message in await session.get_error_text(
            "set_field_value", values={"billing.city": "Oslo", path: value}
        )
        assert (await session.get_form_state())["data"] == {}


async def test_dotted_and_additional_keys_are_addressable(open_session):
    labels = {"type": "object", "properties": {"a": TEXT}, "additionalProperties": {"type": "integer"}}
    async with open_session({"properties": {"a.b": TEXT, "labels": labels, "free": {"type": "object"}}}) as session:
        await session.set_field_value(values={"a.b": "dot", "labels.other": "3", "free.x.y": "4"})
        assert await session.get_document() == {"a.b": "dot", "labels": {"other": 3}, "free": {"x": {"y": "4"}}}


async def test_session_rejects_answers_above_size_limit(open_session):
    async with open_session(ORDER) as session:
        await session.set_value("shipping.city", "x" * 3_000_000)
        assert "limit of 4 MiB" in await session.get_error_text(
            "set_field_value", path="billing.city", value="x" * 3_000_000
        )


@pytest.mark.parametrize(
    ("schema", "sent", "stored"),
    [
        (TEXT, "007", "007"),
        (TEXT, "true", "true"),
        (TEXT, '{"a": 1}', '{"a": 1}'),
        (TEXT, 7, 7),
        ({}, "7", "7"),
        ({"type": ["integer", "string"]}, "7", "7"),
        ({"enum": ["1", 2]}, "1", "1"),
        ({"type": ["string", "null"]}, "null", "null"),
        ({"type": "integer"}, "42", 42),
        ({"type": "integer"}, "007", "007"),
        ({"type": "integer"}, "1.5", "1.5"),
        ({"type": "integer"}, "true", "true"),
        ({"type": "integer"}, "9" * 30, "9" * 30),
        ({"type": "number"}, "1.5", 1.5),
        ({"type": "number"}, "1,5", "1,5"),
        ({"type": "number"}, "1e999", "1e999"),
        ({"type": "boolean"}, "false", False),
        ({"type": "boolean"}, "0", "0"),
        ({"enum": [1, 2]}, "2", 2),
        ({"anyOf": [{"type": "integer"}, {"type": "null"}]}, "null", None),
        ({"type": "array", "prefixItems": [{"type": "integer"}], "items": TEXT}, ["1", "2"], [1, "2"]),
        ({"type": "array", "items": [TEXT, {"type": "integer"}]}, ["1", "2", "3"], ["1", 2, "3"]),
        ({"type": "array", "items": TEXT}, '["007"]', ["007"]),
        ({"type": "array", "items": {"type": "integer"}}, ["7"], [7]),
        ({"type": "object", "properties": {"n": {"type": "integer"}}}, '{"n": "7"}', {"n": 7}),
    ],
)
async def test_value_is_coerced_only_to_its_schema_type(open_session, schema, sent, stored):
    async with open_session({"properties": {"x": schema}}) as session:
        assert repr((await session.set_value("x", sent))["field"]["value"]) == repr(stored)


async def test_inapplicable_questions_are_skipped_and_omitted(open_session):
    async with open_session(ORDER) as session:
        await session.set_value("shipping.city", "Oslo")
        assert (await list_cursor_paths(session))[-2:] == ["tags", "gift"]
        await session.set_field_value(values={"gift": True, "wrap": "card", "greeting": "Hi"})
        assert set((await list_cursor_paths(session))[-2:]) == {"wrap", "greeting"}

        result = await session.set_value("gift", False)
        assert (result["session"]["status"], result["session"]["currentQuestionPath"]) == ("complete", "gift")
        state = await session.get_form_state()
        assert state["document"] == {"shipping": {"city": "Oslo"}, "gift": False}
        assert state["fields"]["greeting"]["applies"] is False

        await session.set_value("gift", True)
        assert (await session.get_document())["greeting"] == "Hi"


async def test_mutually_exclusive_answers_are_reported_and_kept(open_session):
    exclusions = {"a": {"properties": {"b": False}}, "b": {"properties": {"a": False}}}
    async with open_session({"properties": {"a": TEXT, "b": TEXT}, "dependentSchemas": exclusions}) as session:
        result = await session.set_field_value(values={"a": "1", "b": "2"})
    assert [field["messages"] for field in result["fields"].values()] == [["must be left out"]] * 2


async def test_unsatisfiable_schema_terminates_as_invalid(open_session):
    schema = {"properties": {"g": {"properties": {"a": TEXT}}}, "required": ["g"]}
    async with open_session(schema | {"dependentSchemas": {"g": {"properties": {"g": False}}}}) as session:
        assert (await session.validate_form())["session"]["overallValidity"] == "invalid"


async def test_formloom_form_applies_conditions_and_read_only_defaults(open_session):
    form = build_form(
        build_field("plan", "radio", options=build_options("free", "team"), required=True),
        build_field(
            "seats", "number", required=True, validation={"min": 2}, showIf={"field": "plan", "equals": "team"}
        ),
        build_field("region", defaultValue="eu", readOnly=True),
    )
    async with open_session(form) as session:
        assert await list_cursor_paths(session) == ["plan", "region"]
        result = await session.set_field_value(values={"plan": "team", "seats": "1"})
        assert result["fields"]["seats"]["messages"] == ["Enter 2 or more."]
        plan, seats, region = (await session.get_form_state())["questions"]
        assert plan["options"] == [{"value": "free", "label": "Free"}, {"value": "team", "label": "Team"}]
        assert (seats["constraints"], region["constraints"]) == ({"minimum": 2}, {"readOnly": True})
        await session.set_value("plan", "free")
        assert (await session.validate_form())["document"] == {"plan": "free", "region": "eu"}


async def test_session_keeps_its_initial_definition(open_session, connect, tmp_path):
    async with open_session({"properties": {"old": TEXT}}) as session:
        (tmp_path / "form.json").write_text('{"properties": {"newer": {}}}')
        assert (await session.agent.start_form_session(formId="form"))["question"]["path"] == "newer"
    (tmp_path / "form.json").unlink()
    async with connect(tmp_path) as restarted_agent:
        assert (await harness.SessionClient(restarted_agent, session.id).set_value("old", "x"))["session"][
            "status"
        ] == "complete"


async def test_concurrent_writes_from_two_servers_are_not_lost(open_session, connect):
    values = {f"f{number}": number for number in range(30)}
    async with open_session({"properties": {path: {} for path in values}}) as session, connect() as other_agent:
        sessions = (session, harness.SessionClient(other_agent, session.id))
        await asyncio.gather(*(sessions[value % 2].set_value(path, value) for path, value in values.items()))
        assert await session.get_document() == values


async def test_unsupported_session_format_is_rejected(agent, service):
    session = await agent.start_session("bug-report")
    record = await service.store.get_record(f"session:{session.id}")
    await service.store.put_record(record._replace(data={"format": 2}))
    assert "stored in format 2" in await session.get_error_text("get_form_state")


DEFINITION = FormDefinition(ORDER, True, {})
PATHS = st.sampled_from([*DEFINITION.form.questions, "tags.0", "tags.1", "lines.0", "lines.0.sku", "lines.0.quantity"])
VALUES = st.sampled_from([ABSENT, None, True, False, 1, "2", "123", "a", "card", [], ["a"], {}, {"city": "x"}])


@settings(max_examples=300)
@given(st.lists(st.tuples(PATHS, VALUES), max_size=6))
def test_complete_status_agrees_with_reference_validator(writes):
    session = Session(SessionState("id", "form", ""), DEFINITION)
    for path, value in [("shipping.city", "Oslo"), *writes]:
        before = json.dumps(vars(session.state))
        try:
            session.apply_edits([parse_edit(session.questions, path, value)])
        except FormwrightError:
            session = Session(SessionState(**json.loads(before)), DEFINITION)
        is_complete = SessionReport(session).summary["status"] == "complete"
        assert is_complete == Draft202012Validator(ORDER).is_valid(session.validation.document)
        assert is_complete != any(
            field["messages"] for field in SessionReport(session).describe_fields(session.questions).values()
        )


@pytest.mark.parametrize(
    ("keywords", "status"),
    [({"enum": [{"login": {"pin": "1"}}]}, "complete"), ({"type": "array"}, "in-progress")],
)
async def test_properties_are_questions_beside_an_enum_or_another_type(open_session, keywords, status):
    login = {"properties": {"pin": {"type": "string", "format": "password"}}, "const": {"pin": "1"}}
    async with open_session({"properties": {"login": login}, **keywords}) as session:
        assert (await session.set_value("login.pin", "1"))["session"]["status"] == status
        assert await session.get_document() == {"login": {"pin": "********"}}
