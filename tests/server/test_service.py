"""Test the form lifecycle: submitting, cancelling, closing, waiting and expiry."""

import asyncio
import time
from datetime import datetime

import pytest

from formwright.server import service as service_module
from formwright.server.errors import FormNotFoundError, HttpError
from formwright.server.service import FormService
from formwright.server.settings import DAY_SECONDS, Settings
from tests.server.samples import QUESTION, SURVEY
from tests.support.submissions import read_submissions

pytestmark = pytest.mark.anyio


async def create_form(service, spec=QUESTION):
    return (await service.create_form(spec))["form_id"]


async def get_hours_until_expiry(service, form_id):
    expires_at = datetime.fromisoformat((await service.get_form_state(form_id)).expires_at)
    return round((expires_at.timestamp() - time.time()) / 3600)


async def test_exactly_one_concurrent_submit_or_cancel_succeeds(store, store_factory):
    async with store_factory() as other_store:
        services = [FormService(store), FormService(other_store)]
        form_id = await create_form(services[0])
        attempts = [services[index % 2].submit_answers(form_id, {"word": str(index)}) for index in range(16)]
        results = await asyncio.gather(*attempts, services[1].cancel_form(form_id), return_exceptions=True)
    [success] = [result for result in results if not isinstance(result, HttpError)]
    assert {result.status for result in results if isinstance(result, HttpError)} == {409}
    answer = await services[0].read_answer(form_id)
    assert (answer and answer.answers_by_id) == (success and success["answers"])


@pytest.mark.parametrize("spec", [QUESTION, SURVEY], ids=["ephemeral", "persistent"])
async def test_idempotency_key_stores_once_and_rejects_different_answers(store, spec):
    service = FormService(store)
    form_id = await create_form(service, spec)
    first, *retries = await asyncio.gather(*(service.submit_answers(form_id, {"word": "a"}, key="k") for _ in range(3)))
    await service.close_form(form_id)
    assert [*retries, await service.submit_answers(form_id, {"word": "a"}, key="k")] == [first] * 3
    with pytest.raises(HttpError, match="different answers"):
        await service.submit_answers(form_id, {"word": "b"}, key="k")
    assert await read_submissions(service, form_id) == [first]


async def test_timed_out_or_cancelled_wait_leaves_the_form_pending(service):
    form_id = await create_form(service)
    assert (await service.wait_for_form(form_id, 0.01)).status == "pending"
    cancelled_wait, active_wait = (asyncio.create_task(service.wait_for_form(form_id, 30)) for _ in range(2))
    await asyncio.sleep(0)
    cancelled_wait.cancel()
    await service.submit_answers(form_id, {"word": "a"})
    assert (await active_wait).status == "submitted"


async def test_answer_is_kept_for_30_days_whether_or_not_it_is_read(service):
    form_id = await create_form(service)
    assert await service.read_answer(form_id) is None
    assert await get_hours_until_expiry(service, form_id) == 24
    await service.submit_answers(form_id, {"word": "a"}, {"name": " Ada "})
    answer = await service.read_answer(form_id)
    assert (answer.answers, answer.respondent) == ({"One word?": "a"}, {"name": "Ada"})
    assert await get_hours_until_expiry(service, form_id) == 30 * 24
    assert (await service.store.get_record(f"form:{form_id}")).drop_at > time.time() + 29.9 * DAY_SECONDS


async def test_form_reports_expired_once_its_answer_is_deleted(store):
    service = FormService(store, Settings(retention_seconds=0.5))
    form_id = (await service.create_form(QUESTION, key="call_1"))["form_id"]
    await service.submit_answers(form_id, {"word": "a"})
    expires_at = (await service.get_form_state(form_id)).expires_at
    await asyncio.sleep(datetime.fromisoformat(expires_at).timestamp() - time.time() + 0.05)
    state = await service.get_form_state(form_id)
    assert (state.status, state.title, await service.read_answer(form_id)) == ("expired", "", None)
    assert abs(datetime.fromisoformat(state.expires_at) - datetime.fromisoformat(expires_at)).total_seconds() < 0.01
    assert await service.is_protected(form_id)
    with pytest.raises(FormNotFoundError) as error:
        await service.submit_answers(form_id, {"word": "b"})
    assert error.value.body["status"] == "expired"
    assert (await service.create_form(QUESTION, key="call_1"))["status"] == "expired"


async def test_only_ephemeral_forms_expire(service, monkeypatch):
    monkeypatch.setattr(service_module, "PENDING_LIFETIME_SECONDS", 0.05)
    survey, form_id = await create_form(service, SURVEY), await create_form(service)
    async with asyncio.timeout(10):
        assert (await service.wait_for_form(form_id, 3600)).status == "expired"
    with pytest.raises(FormNotFoundError):
        await service.submit_answers(form_id, {"word": "late"})
    assert (await service.close_form(form_id)).status == "expired"
    await service.submit_answers(survey, {"word": "a"})
    await service.close_form(survey)
    assert (await service.store.get_record(f"form:{survey}")).drop_at is None


async def test_cancel_close_and_delete_end_a_wait(service):
    form_ids = declined_id, closed_id, deleted_id = [await create_form(service) for _ in range(3)]
    waits = asyncio.gather(*(service.wait_for_form(form_id, 30) for form_id in form_ids), return_exceptions=True)
    await service.cancel_form(declined_id, "Not mine")
    await service.cancel_form(declined_id, "A second click")
    await service.close_form(closed_id)
    await service.delete_form(deleted_id)
    first, second, third = await waits
    assert (first.status, first.reason, second.status, type(third)) == (
        "cancelled",
        "Not mine",
        "closed",
        FormNotFoundError,
    )
    assert [state.form_id async for state in service.list_forms()] == [declined_id, closed_id]


async def test_persistent_form_rejects_cancel_and_keeps_submissions_after_close(service):
    form_id = await create_form(service, SURVEY)
    with pytest.raises(HttpError, match="persistent"):
        await service.cancel_form(form_id)
    wait_task = asyncio.create_task(service.wait_for_form(form_id, 30, count=450))
    await asyncio.gather(*(service.submit_answers(form_id, {"word": str(index)}) for index in range(450)))
    assert (await wait_task).count == 450
    await service.close_form(form_id)
    with pytest.raises(HttpError, match="closed"):
        await service.submit_answers(form_id, {"word": "late"})
    assert [int(submission["answers"]["word"]) for submission in await read_submissions(service, form_id)] == list(
        range(450)
    )
    assert [submission["answers"]["word"] for submission in await read_submissions(service, form_id, 199, 201)] == [
        "199",
        "200",
    ]


async def test_form_deleted_by_another_instance_rejects_submits(store, store_factory):
    service = FormService(store)
    form_id = await create_form(service, SURVEY)
    await service.submit_answers(form_id, {"word": "cached"})
    async with store_factory() as other_store:
        await FormService(other_store).delete_form(form_id)
    with pytest.raises(FormNotFoundError):
        await service.submit_answers(form_id, {"word": "a"})


async def test_submissions_stop_at_the_quota_and_a_retry_is_still_confirmed(store):
    service = FormService(store, Settings(submission_quota_bytes=2000))
    form_id, answers = await create_form(service, SURVEY), {"word": "x" * 1000}
    submissions = [await service.submit_answers(form_id, answers, key=key) for key in "ab"]
    with pytest.raises(HttpError, match="submission quota exceeded"):
        await service.submit_answers(form_id, answers, key="c")
    assert await service.submit_answers(form_id, answers, key="b") == submissions[1]
    assert await service.submit_answers(await create_form(service, SURVEY), answers)
    assert (await service.close_form(form_id)).count == 2
    with pytest.raises(HttpError, match="form is closed"):
        await service.submit_answers(form_id, answers)
