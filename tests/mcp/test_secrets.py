"""Test that no tool result contains a secret answer."""

import json

import pytest

from formwright.api.masking import MASK
from formwright.mcp import Assessment
from tests.mcp.harness import build_field, build_form, get_form_id

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("no_wait")]

SECRET = "hunter2"
LOGIN = {"user": "ada", "word": SECRET}
MASKED_LOGIN = {"user": "ada", "word": MASK}
LOGIN_FORM = build_form(build_field("user"), build_field("word", hints={"display": "password"}))
LOGIN_SCHEMA = {
    "type": "object",
    "properties": {"user": {"type": "string"}, "word": {"type": "string", "format": "password"}},
}


class EchoingLlmClient:
    def __init__(self):
        self.values = {}

    async def validate_with_prompt(self, *, prompt, value, path, model):
        self.values[path] = value
        return Assessment(0, f"{value} is weak.")


@pytest.mark.parametrize("spec", [LOGIN_FORM, LOGIN_SCHEMA], ids=["formloom", "json-schema"])
async def test_form_results_are_masked_but_stored_answers_are_not(agent, service, spec):
    ephemeral_id = (await agent.create_form(spec=spec))["form_id"]
    await service.submit_answers(ephemeral_id, LOGIN)
    assert (await agent.wait_for_response(form_id=ephemeral_id))["answers"] == MASKED_LOGIN
    assert (await service.read_answer(ephemeral_id)).answers == LOGIN

    persistent_id = (await agent.create_form(spec=spec | {"persistent": True}))["form_id"]
    await service.submit_answers(persistent_id, LOGIN)
    [submission] = (await agent.list_submissions(form_id=persistent_id))["submissions"]
    assert submission["answers"] == MASKED_LOGIN
    assert SECRET not in json.dumps(submission)


async def test_formloop_answer_keyed_by_title_is_masked(agent, service):
    spec = {"title": "Deploy", "blocks": [{"kind": "text", "id": "q", "title": "Your API key"}]}
    form_id = (await agent.create_form(spec=spec))["form_id"]
    await service.submit_answers(form_id, {"q": SECRET})
    assert (await agent.wait_for_response(form_id=form_id))["answers"] == {"Your API key": MASK}


@pytest.mark.parametrize("form", [LOGIN_FORM, LOGIN_SCHEMA], ids=["formloom", "json-schema"])
async def test_secret_entered_in_handoff_is_masked_in_every_session_result(open_session, service, form):
    async with open_session(form) as session:
        await service.submit_answers(get_form_id((await session.hand_off_form())["form_url"]), LOGIN)
        results = [await session.hand_off_form(), await session.validate_form(), await session.get_form_state()]
    assert [result["document"] for result in results] == [MASKED_LOGIN] * 3
    assert SECRET not in json.dumps(results)
    assert (await service.store.get_record(f"session:{session.id}")).data["answers"] == LOGIN


async def test_nested_secrets_and_secret_defaults_are_masked(open_session):
    with_default = {"type": "string", "format": "password", "default": SECRET}
    properties = {"admin": LOGIN_SCHEMA, "users": {"type": "array", "items": LOGIN_SCHEMA}, "spare": with_default}
    async with open_session({"properties": properties}) as session:
        results = [await session.set_field_value(values={"admin": LOGIN})]
        results.append(await session.get_form_state())
    assert results[1]["document"]["admin"] == MASKED_LOGIN
    assert SECRET not in json.dumps(results)


async def test_mask_cannot_overwrite_a_secret_but_is_valid_in_other_fields(open_session, service):
    async with open_session({"properties": {"admin": LOGIN_SCHEMA}}) as session:
        await session.set_value("admin", LOGIN)
        error_text = await session.get_error_text("set_field_value", path="admin", value=MASKED_LOGIN)
        await session.set_value("admin.user", MASK)
    assert error_text.startswith(f'Error: admin.word: "{MASK}" is the mask of a secret')
    stored_answers = (await service.store.get_record(f"session:{session.id}")).data["answers"]
    assert stored_answers == {"admin": {"user": MASK, "word": SECRET}}


async def test_llm_receives_only_the_secret_that_it_validates_and_its_reason_is_withheld(open_session):
    llm, validators = EchoingLlmClient(), {"admin": {"prompt": "p"}, "admin.word": {"prompt": "p"}}
    async with open_session({"properties": {"admin": LOGIN_SCHEMA}, "llmValidators": validators}, llm=llm) as session:
        await session.set_value("admin", LOGIN)
        result = await session.validate_form()
    assert llm.values == {"admin": MASKED_LOGIN, "admin.word": SECRET}
    assert result["fields"]["admin.word"]["llmValid"] is False
    assert SECRET not in json.dumps(result)
