"""Test `fw.ask`, `fw.create_form`, `fw.wait_for_answers` and their async versions."""

import asyncio
import enum
import resource
import threading
import uuid

import pytest
from pydantic import BaseModel, field_validator

import formwright as fw
from tests.server.samples import HOST_SPEC, QUESTION, RATING, SURVEY, UPLOAD


class Room(enum.Enum):
    SEA_VIEW = 1
    YARD = 2


class Trip(BaseModel):
    city: str
    nights: int
    room: Room = Room.YARD

    @field_validator("nights")
    @classmethod
    def reject_thirteen(cls, nights):
        if nights == 13:
            raise ValueError("unlucky")
        return nights


TRIP_ANSWERS = {"city": "Lyon", "nights": 2, "room": "2"}
ASK_FUNCTIONS = [
    pytest.param(fw.ask, id="blocking"),
    pytest.param(lambda form, **options: asyncio.run(fw.ask_async(form, **options)), id="async"),
]


def create_respondent(server, answers):
    """Return a `show` callback that submits `answers`."""
    return lambda url: server.submit_answers(url.rpartition("/")[2], answers)


def test_ask_uses_the_field_types_of_a_surface(local_server, tmp_path):
    (tmp_path / "acme.yaml").write_text(HOST_SPEC)
    surface = fw.Surface(spec=tmp_path / "acme.yaml")
    assert fw.ask(RATING, surface=surface, timeout=0, show=create_respondent(local_server, {"stars": 4})) == {
        "stars": 4
    }
    with pytest.raises(fw.FormwrightError, match=r"fields\[0\]\.type"):
        fw.ask(RATING)


@pytest.mark.parametrize("ask", ASK_FUNCTIONS)
def test_class_validator_errors_reach_the_respondent_on_the_same_form(local_server, ask):
    pages, responses = [], []

    def answer_form(url):
        form_id = url.rpartition("/")[2]
        pages.append(local_server("GET", f"/forms/{form_id}").content)
        responses.extend(local_server.submit_answers(form_id, TRIP_ANSWERS | {"nights": nights}) for nights in (13, 2))

    assert ask(Trip, values={"city": "Paris"}, timeout=0, show=answer_form) == Trip(city="Lyon", nights=2)
    [page] = pages
    assert (b"Paris" in page, b"Sea view" in page) == (True, True)
    [error] = responses[0].json["fields"]
    assert (error["fieldId"], error["code"], "unlucky" in error["message"]) == ("nights", "rejected", True)
    assert [response.status for response in responses] == [400, 200]


@pytest.mark.parametrize("ask", ASK_FUNCTIONS)
def test_resumed_ask_shows_the_form_only_if_it_rejects_the_stored_submission(local_server, ask):
    valid_key, invalid_key = uuid.uuid4().hex, uuid.uuid4().hex
    for key, nights in [(valid_key, 2), (invalid_key, 13)]:
        fw.submit_answers(fw.create_form(Trip, key=key).form_id, TRIP_ANSWERS | {"nights": nights})
    assert ask(Trip, key=valid_key, timeout=0, show=pytest.fail).nights == 2
    assert ask(Trip, key=invalid_key, timeout=0, show=create_respondent(local_server, TRIP_ANSWERS)).nights == 2


def test_validate_runs_once_per_submission_in_the_waiting_thread(local_server):
    calls = []

    def validate_answers(answers):
        calls.append((answers, threading.current_thread()))
        return [{"path": "One word?", "message": "Too short."}] if answers["One word?"] == "a" else []

    form_id = fw.create_form(QUESTION, review=True).form_id
    fw.submit_answers(form_id, {"word": "a"})
    with pytest.raises(fw.NoAnswer):
        fw.wait_for_answers(form_id, 0, validate=validate_answers)
    with pytest.raises(fw.FormwrightError, match="word: Too short"):
        fw.submit_answers(form_id, {"word": "a"})
    fw.submit_answers(form_id, {"word": "ab"})
    assert fw.wait_for_answers(form_id, 0, validate=validate_answers) == {"One word?": "ab"}
    assert calls == [({"One word?": word}, threading.current_thread()) for word in ("a", "ab")]


def test_submission_is_kept_when_the_validator_crashes(local_server):
    form_id = fw.create_form(Trip).form_id
    fw.submit_answers(form_id, TRIP_ANSWERS)
    with pytest.raises(ZeroDivisionError):
        fw.wait_for_answers(form_id, validate=lambda _: 1 / 0)
    assert fw.wait_for_answers(form_id, model=Trip) == Trip(city="Lyon", nights=2)


def test_invalid_answers_that_were_accepted_without_the_model_raise(local_server):
    form_id = fw.create_form(Trip).form_id
    fw.submit_answers(form_id, TRIP_ANSWERS | {"nights": 13})
    assert fw.wait_for_answers(form_id)["nights"] == 13
    with pytest.raises(fw.FormwrightError, match="unlucky"):
        fw.wait_for_answers(form_id, model=Trip)


def test_invalid_form_id_or_file_value_is_reported_by_name():
    with pytest.raises(fw.FormwrightError, match="Invalid form_id None"):
        fw.wait_for_answers(None)
    with pytest.raises(fw.FormwrightError, match="Invalid file url"):
        fw.download_file({"kind": "inline"})


def test_ask_logs_ignored_keys(local_server, caplog):
    misspelled_spec = {"title": "T", "blocks": [{"kind": "text", "title": "Q", "requird": False}]}
    fw.ask(misspelled_spec, timeout=0, show=create_respondent(local_server, {"q1": "a"}))
    assert "blocks[0].requird" in caplog.text


def test_ask_with_a_key_resumes_after_a_timeout_without_showing_the_form_again(local_server):
    with pytest.raises(fw.NoAnswer) as error:
        fw.ask(QUESTION, key="resumed", timeout=0.05, show=lambda url: None)
    assert error.value.status == "timeout"
    local_server.submit_answers(error.value.form_id, {"word": "late"})
    assert fw.ask(QUESTION, key="resumed", show=pytest.fail) == {"One word?": "late"}
    with pytest.raises(fw.FormwrightError, match="different form"):
        fw.ask(QUESTION, key="resumed", values={"word": "other"}, show=pytest.fail)


def test_host_can_repeat_a_submit_or_a_decline(local_server):
    answered_id, declined_id, survey = (fw.create_form(form).form_id for form in (QUESTION, QUESTION, SURVEY))
    for _ in range(2):
        fw.submit_answers(answered_id, {"word": "a"})
        fw.submit_answers(survey, {"word": "a"})
        fw.decline_form(declined_id, "Busy")
    with pytest.raises(fw.FormwrightError, match="different answers"):
        fw.submit_answers(answered_id, {"word": "b"})
    with pytest.raises(fw.NoAnswer, match=r"cancelled \(Busy\)"):
        fw.wait_for_answers(declined_id)
    assert local_server.owner("GET", f"/api/forms/{survey}").json["count"] == 2


@pytest.mark.anyio
async def test_async_functions_submit_decline_and_download(local_server):
    answered_id, declined_id = [(await fw.create_form_async(UPLOAD)).form_id for _ in range(2)]
    file = {"kind": "inline", "name": "a.html", "mime": "text/html", "size": 2, "dataUrl": "data:;base64,aGk="}
    await fw.submit_answers_async(answered_id, {"f": [file]})
    [stored_file] = (await fw.wait_for_answers_async(answered_id))["f"]
    assert await fw.download_file_async(stored_file) == fw.download_file(stored_file) == b"hi"
    await fw.decline_form_async(declined_id)
    with pytest.raises(fw.NoAnswer, match="cancelled"):
        await fw.wait_for_answers_async(declined_id)


@pytest.mark.anyio
async def test_1000_async_waits_need_no_threads_and_fit_a_low_descriptor_limit(local_server):
    limits, thread_count = resource.getrlimit(resource.RLIMIT_NOFILE), threading.active_count()
    # Each wait has its own connection, so sharing forms only saves the time to create and answer them.
    form_ids = [local_server.owner.create_form(QUESTION) for _ in range(10)]
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, limits[1]))
    try:
        waits = [asyncio.create_task(fw.wait_for_answers_async(form_id)) for form_id in form_ids * 100]
        await fw.submit_answers_async(form_ids[-1], {"word": "9"})
        await waits[-1]
        assert threading.active_count() <= thread_count
        waits[0].cancel()
        for index, form_id in enumerate(form_ids[:-1]):
            assert local_server.owner.submit_answers(form_id, {"word": str(index)}).status == 200
        assert await asyncio.gather(*waits[1:]) == [{"One word?": str(index % 10)} for index in range(1, 1000)]
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
