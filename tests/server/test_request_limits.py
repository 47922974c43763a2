"""Test that an expensive request gets a bounded response and does not block the event loop."""

import asyncio
import json
import os
import time

import pytest
from starlette.requests import Request

import formwright as fw
from formwright.server import submissions, worker
from formwright.server.errors import HttpError
from formwright.server.json_body import MAX_JSON_VALUES
from formwright.server.request_body import BodyReceiver
from tests.server.samples import STRING_LIST, SURVEY, UPLOAD


@pytest.mark.parametrize(("entry", "count"), [(b'{"value":"a"}', 200), (b'{"value":"a"}', 5000), (b'"a"', 1_000_000)])
def test_error_response_is_small_for_any_number_of_invalid_values(http, entry, count):
    body = b'{"answers":{"tags":[%s]}}' % b",".join([entry] * count)
    response = http("POST", f"/api/forms/{http.create_form(STRING_LIST)}/submit", body)
    assert (response.status, 1 <= len(response.json["fields"]) <= 100) == (400, True)


def test_error_response_does_not_repeat_a_long_key(http):
    assert len(http.submit_answers(http.create_form(SURVEY), {"word": "a", "k" * 2**20: 1}).content) < 3000


def test_punctuation_inside_strings_does_not_count_as_values(http):
    form_id, text = http.create_form(SURVEY), '\\",[{' * (MAX_JSON_VALUES // 2)
    assert http.submit_answers(form_id, {"word": text}).status == 200
    assert http("GET", f"/api/forms/{form_id}/submissions").json["submissions"][0]["answers"] == {"word": text}


def test_large_surface_is_compiled_and_its_rules_apply(http, tmp_path):
    expression = " && ".join(f"self.fields.all(f, size(f.id) != {size})" for size in range(2, 10))
    rules = [{"code": f"rule-{index}", "expression": expression, "message": "Too long."} for index in range(60)]
    spec = {"name": "acme", "version": "1.0.0", "extends": "rich", "form": {"rules": rules}}
    (tmp_path / "acme.yaml").write_text(json.dumps(spec))
    surface = json.loads(fw.Surface(spec=tmp_path / "acme.yaml").to_json())
    assert http.submit_answers(http.create_form(UPLOAD, surface=surface), {}).status == 200
    invalid_form = UPLOAD | {"fields": [{"id": "ab", "type": "text", "label": "A"}]}
    response = http("POST", "/api/forms", {"spec": invalid_form, "surface": surface})
    assert response.json["errors"][0]["message"] == "Too long."


def test_oversized_surface_is_rejected_with_its_limit(http):
    response = http("POST", "/api/forms", {"spec": SURVEY, "surface": {"padding": "x" * 2**20}})
    assert "the limit is 1048576" in response.json["errors"][0]["message"]


@pytest.mark.anyio
async def test_only_small_submits_to_simple_forms_are_validated_on_the_event_loop(service, monkeypatch):
    locations, extract_files = [], submissions.extract_files

    def record_location(*arguments):
        locations[-1] = "loop" if asyncio._get_running_loop() else "thread"
        return extract_files(*arguments)

    monkeypatch.setattr(submissions, "extract_files", record_location)
    pattern_schema = {"properties": {"word": {"type": "string", "pattern": "^a+$"}}}
    for source, answers in [
        (STRING_LIST, {"tags": [{"value": "ab"}]}),
        *((pattern_schema, {"word": "a" * length}) for length in (1, 5000)),
        *((SURVEY, {"word": "a" * length}) for length in (1, 400_000, 2**20)),
    ]:
        form_id = (await service.create_form(source))["form_id"]
        locations.append("worker")  # The patch does not apply in a worker process.
        assert (await service.submit_answers(form_id, answers))["answers"] == answers
    assert locations == ["thread", "thread", "worker", "loop", "thread", "worker"]


@pytest.mark.anyio
async def test_only_large_bodies_wait_for_another_large_body():
    receiver = BodyReceiver()

    def load_body(content):
        async def receive_message():
            return {"type": "http.request", "body": content}

        return receiver.load_bytes(Request({"type": "http", "headers": []}, receive_message), 2**22)

    async def read_length(content):
        async with load_body(content) as loaded:
            return len(loaded)

    async with load_body(bytes(2**20)), asyncio.timeout(10):
        large_reads = [asyncio.create_task(read_length(content)) for content in (bytes(2**20), b"1," * 50_000)]
        assert await read_length(bytes(400_000)) == 400_000
        assert not (await asyncio.wait(large_reads, timeout=0.05))[0]
    assert await asyncio.gather(*large_reads) == [2**20, 100_000]


@pytest.mark.anyio
async def test_worker_process_is_replaced_after_a_crash_or_a_timeout(monkeypatch):
    with pytest.raises(HttpError, match="worker process failed"):
        await worker.run_in_worker(os._exit, 1)
    with monkeypatch.context() as patch, pytest.raises(HttpError, match=r"exceeded 0\.1 s"):
        patch.setattr(worker, "_JOB_TIMEOUT_SECONDS", 0.1)
        await worker.run_in_worker(time.sleep, 30)
    assert await worker.run_in_worker(os.getpid) != os.getpid()
