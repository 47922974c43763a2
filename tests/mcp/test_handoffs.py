"""Test which values a hand-off shows, and how its submission changes the session."""

import io
import json

import pytest

import formwright as fw
from formwright.api.masking import mask_secrets
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import SeededChoiceSource
from formwright.testing.sampling.forms import sample_form
from tests.mcp.harness import build_field, build_form, build_group, get_form_id

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("no_wait")]

INLINE_FILE = {"kind": "inline", "name": "a.txt", "mime": "text/plain", "size": 2, "dataUrl": "data:,hi"}


async def start_handoff(session, service):
    """Return the id of the hand-off's form, and the answers that its page starts with."""
    form_id = (await session.hand_off_form())["form_id"]
    return form_id, (await service.get_served_form(form_id)).definition.initial_answers


async def test_handoff_merges_respondent_changes_with_concurrent_agent_writes(agent, service, opened_urls):
    session = await agent.start_session("demo-contact")
    values = {"fullName": "Ada", "age": 36, "email": "not one", "bio": "Counts."}
    await session.set_field_value(values=values)
    url = (await session.hand_off_form())["form_url"]
    assert (await start_handoff(session, service))[1] == values
    assert ((await session.hand_off_form())["form_url"], opened_urls.qsize()) == (url, 1)

    await session.set_value("age", 37)
    await service.submit_answers(get_form_id(url), {"fullName": "Ada L.", "age": 36, "email": "ada@example.com"})
    result = await session.hand_off_form()
    assert (result["status"], result["session"]["status"]) == ("submitted", "complete")
    assert result["document"] == {"fullName": "Ada L.", "age": 37, "email": "ada@example.com"}
    assert opened_urls.qsize() == 1


async def test_handoff_submission_is_applied_once_by_any_call(open_session, service):
    async with open_session(build_form(build_field("name", required=True), persistent=True)) as session:
        await service.submit_answers(get_form_id((await session.hand_off_form())["form_url"]), {"name": "Ada"})
        assert await session.get_document() == {"name": "Ada"}
        await session.set_value("name", "Grace")
        assert await session.get_document() == {"name": "Grace"}
        # The respondent has not seen this value, so a new hand-off is created.
        await service.submit_answers(get_form_id((await session.hand_off_form())["form_url"]), {"name": "Grace"})
        await session.validate_form()
        assert [(await session.hand_off_form())["status"] for _ in range(2)] == ["submitted", "pending"]


async def test_declined_or_deleted_handoff_leaves_session_unchanged(agent, service):
    session = await agent.start_session("demo-contact")
    await session.set_value("fullName", "Ada")
    first = (await session.hand_off_form())["form_url"]
    await service.cancel_form(get_form_id(first), "Not mine.")
    assert json.loads(await session.get_error_text("hand_off_form")) == {"error": "declined", "reason": "Not mine."}
    second = (await session.hand_off_form())["form_url"]
    await service.delete_form(get_form_id(second))
    assert len({first, second, (await session.hand_off_form())["form_url"]}) == 3
    assert await session.get_document() == {"fullName": "Ada"}


async def test_sampled_forms_are_unchanged_by_an_untouched_handoff(connect, service, tmp_path):
    surface = fw.Surface(spec="rich")
    forms = [sample_form(surface, SeededChoiceSource(seed)) for seed in range(60)]
    for seed, form in enumerate(forms):
        (tmp_path / f"{seed}.json").write_text(json.dumps(form))
    async with connect(tmp_path) as agent:
        for seed, form in enumerate(forms):
            questionnaire, session = surface.questionnaire(form), await agent.start_session(str(seed))
            if answers := sample_answers(questionnaire, SeededChoiceSource(seed)):
                await session.set_field_value(values=answers)
            document = (await session.validate_form())["document"]
            assert document == mask_secrets(questionnaire.questions, questionnaire.validate(answers).data)
            form_id, initial_answers = await start_handoff(session, service)
            if initial_answers and "respondent" not in form and '"remote"' not in json.dumps(answers):
                await service.submit_answers(form_id, initial_answers)
                # The page also submits the defaults that it shows for unanswered questions.
                assert drop_added_keys((await session.hand_off_form())["document"], document) == document, seed


def drop_added_keys(value, original):
    if isinstance(value, dict):
        return {key: drop_added_keys(value[key], original[key]) for key in value.keys() & original.keys()}
    return list(map(drop_added_keys, value, original)) if isinstance(value, list) else value


async def test_hidden_answers_of_a_formloom_form_are_prefilled_and_kept(open_session, service):
    age = build_field("age", "number", showIf={"field": "name", "equals": "x"})
    async with open_session(build_form(build_field("name"), age)) as session:
        await session.set_value("age", "old")
        form_id, initial_answers = await start_handoff(session, service)
        await service.submit_answers(form_id, {"name": "Ada"})
        state = await session.get_form_state()
    assert initial_answers == {"age": "old"}
    assert (state["document"], state["data"]) == ({"name": "Ada"}, {"name": "Ada", "age": "old"})


async def test_inapplicable_answer_of_a_schema_stays_hidden_and_is_kept(open_session, service):
    schema = {
        "properties": {"gift": {"type": "boolean"}},
        "if": {"properties": {"gift": {"const": True}}, "required": ["gift"]},
        "then": {"properties": {"wrap": {"type": "string"}}, "required": ["wrap"]},
    }
    async with open_session(schema) as session:
        await session.set_field_value(values={"gift": False, "wrap": "card"})
        form_id, initial_answers = await start_handoff(session, service)
        assert (await service.get_served_form(form_id)).questionnaire.visible(initial_answers) == {"gift"}
        await service.submit_answers(form_id, initial_answers)
        await session.set_value("gift", True)
        assert await session.get_document() == {"gift": True, "wrap": "card"}


async def test_untouched_handoff_preserves_values_that_no_field_shows(open_session, service):
    properties = {
        "note": {"type": ["string", "null"]},
        "name": {"type": "string"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "code": {"type": ["integer", "string"]},
        "serial": {"type": "integer"},
        "login": {"type": "string", "format": "password"},
        "level": {"type": "integer", "default": 3},
    }
    values = {"note": None, "name": "", "tags": [], "code": "5", "serial": 2**53 + 1, "login": "hunter2"}
    async with open_session({"properties": properties}) as session:
        await session.set_field_value(values=values)
        form_id, initial_answers = await start_handoff(session, service)
        await service.submit_answers(form_id, initial_answers)
        assert (await session.hand_off_form())["status"] == "submitted"
    assert "hunter2" not in json.dumps(initial_answers)
    assert (await service.store.get_record(f"session:{session.id}")).data["answers"] == values


async def test_untouched_default_is_applied_unless_the_agent_set_a_value_concurrently(open_session, service):
    level = {"type": "integer", "default": 3}
    async with open_session({"properties": {"first": level, "second": level}}) as session:
        form_id, initial_answers = await start_handoff(session, service)
        await session.set_value("second", 5)
        await service.submit_answers(form_id, initial_answers)
        assert await session.get_document() == {"first": 3, "second": 5}


async def test_inline_file_is_prefilled_and_changes_only_with_its_content(open_session, service):
    form = build_form(build_field("cv", "file"), build_group("items", build_field("scan", "file"), multiple=True))
    async with open_session(form) as session:
        await session.set_field_value(values={"cv": INLINE_FILE, "items[0].scan": INLINE_FILE})
        form_id, initial_answers = await start_handoff(session, service)
        await service.submit_answers(form_id, initial_answers | {"cv": INLINE_FILE | {"dataUrl": "data:,ho"}})
        document = await session.get_document()
    assert (document["cv"]["kind"], document["items"]) == ("remote", [{"scan": INLINE_FILE}])


async def test_upload_from_an_earlier_handoff_is_kept(open_session, service):
    async with open_session(build_form(build_field("name"), build_field("cv", "file"))) as session:
        form_id, _ = await start_handoff(session, service)
        upload = await service.upload_file(form_id, "a.txt", "text/plain", io.BytesIO(b"hi"))
        await service.submit_answers(form_id, {"cv": upload})
        await session.set_value("name", "Ada")
        await service.submit_answers(*await start_handoff(session, service))
        assert (await session.hand_off_form())["document"] == {"name": "Ada", "cv": upload}


async def test_schema_with_a_tuple_and_a_union_root_is_handed_off(open_session, service):
    pair = {"type": "array", "items": [{"type": "string"}, {"type": "integer"}]}
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "type": ["object", "boolean"]}
    async with open_session(schema | {"properties": {"pair": pair}}) as session:
        await session.set_value("pair", ["a", 1])
        await service.submit_answers(*await start_handoff(session, service))
        assert (await session.hand_off_form())["document"] == {"pair": ["a", 1]}
