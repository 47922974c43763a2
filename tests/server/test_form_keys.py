"""Test that one idempotency key gives one form."""

import asyncio

import pytest

from formwright.server.errors import HttpError, StoreError
from formwright.server.service import FormService
from formwright.server.stores import open_store
from tests.server.samples import QUESTION, SURVEY

pytestmark = pytest.mark.anyio


async def create_form(service, source=QUESTION, **options):
    return (await service.create_form(source, key="call_1", **options))["form_id"]


async def test_key_produces_one_form_across_a_race_two_instances_and_a_restart(store_factory):
    async with store_factory() as first_store, store_factory() as second_store:
        services = [FormService(first_store), FormService(second_store)]
        [form_id] = set(await asyncio.gather(*(create_form(service) for service in services * 6)))
    async with store_factory() as store:
        service = FormService(store)
        assert await create_form(service, dict(reversed(QUESTION.items())), values={}) == form_id
        assert [state.form_id async for state in service.list_forms()] == [form_id]


async def test_form_id_cannot_be_derived_or_obtained_from_the_key(service):
    form_id = await create_form(service)
    assert await create_form(service, protected=False) != form_id
    async with open_store("memory") as other_store:
        assert await create_form(FormService(other_store)) != form_id


async def test_key_rejects_a_different_form_until_its_form_is_deleted(service):
    form_id = await create_form(service)
    with pytest.raises(HttpError, match="different form") as error:
        await create_form(service, SURVEY)
    assert (error.value.status, form_id in str(error.value.body)) == (409, False)
    await service.delete_form(form_id)
    assert await create_form(service, SURVEY) != form_id


async def test_create_that_failed_after_claiming_its_key_can_be_retried(service, monkeypatch):
    put_record = service.store.put_record

    async def fail_for_forms(record):
        if record.group == "forms":
            raise StoreError("injected failure")
        return await put_record(record)

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(service.store, "put_record", fail_for_forms)
        await create_form(service)
    assert (await service.get_form_state(await create_form(service))).status == "pending"
