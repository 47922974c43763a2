"""Test uploads: accept lists, size limits, the quota, retention by a submission, and downloads."""

import asyncio
import io
import random

import pytest

from formwright.server import uploads
from formwright.server.errors import HttpError
from formwright.server.service import FormService
from tests.server.samples import UPLOAD

INLINE_FILE = {"kind": "inline", "name": "b.html", "mime": "text/html", "size": 99, "dataUrl": "data:;base64,aGk="}


def upload_file(http, form_id, content, name="a%22%0A%C3%A9.html", field="f"):
    path = f"/api/forms/{form_id}/files?field={field}&name={name}"
    return http("POST", path, content, {"Content-Type": "text/html"})


def download_file(http, value):
    return http("GET", value["url"].partition(str(http.port))[2])


def get_error_codes(response):
    return [(error["fieldId"], error["code"]) for error in response.json["fields"]]


def test_remote_and_inline_files_are_stored_and_served_as_attachments(http):
    form_id, content = http.create_form(UPLOAD), random.Random(0).randbytes(700_000)
    remote, empty = upload_file(http, form_id, content).json, upload_file(http, form_id, b"").json
    assert http.submit_answers(form_id, {"f": [remote, INLINE_FILE, empty]}).status == 200
    values = http("GET", f"/api/response/{form_id}").json["answers"]["f"]
    assert values[0] == remote
    assert values[1] | {"url": ""} == {"kind": "remote", "name": "b.html", "mime": "text/html", "size": 2, "url": ""}
    downloads = [download_file(http, value) for value in values]
    assert [download.content for download in downloads] == [content, b"hi", b""]
    assert downloads[0].headers["content-type"] == "application/octet-stream"
    assert downloads[0].headers["content-disposition"] == "attachment; filename*=utf-8''a%22%0A%C3%A9.html"
    assert upload_file(http, form_id, b"late").status == 409


def test_submit_rejects_a_file_value_that_was_not_issued_for_the_form(http):
    form_id = http.create_form(UPLOAD)
    value, other_form_value = (
        upload_file(http, target, b"12345").json for target in (form_id, http.create_form(UPLOAD))
    )
    other_host_value = value | {"url": f"https://example.com/{value['url'].rpartition('/')[2]}"}
    for forged_value in (value | {"size": 1}, other_host_value, other_form_value):
        assert get_error_codes(http.submit_answers(form_id, {"f": [forged_value]})) == [("f", "file")]


def test_upload_enforces_accept_name_length_and_size(http):
    form_id = http.create_form(UPLOAD)
    assert get_error_codes(upload_file(http, form_id, b"1", "a.exe")) == [("f", "file-type")]
    assert get_error_codes(upload_file(http, form_id, b"1", "a" * 1024 + ".html")) == [("f", "file")]
    too_large = upload_file(http, form_id, iter([bytes(2**20), b"1"]))
    assert too_large.json == {"error": "payload too large (max 1048576 bytes)"}


def test_accept_and_retention_apply_inside_nested_groups(http):
    papers = {"id": "papers", "type": "group", "label": "Papers", "fields": UPLOAD["fields"]}
    guests = {"id": "guests", "type": "group", "label": "Guests", "multiple": True, "fields": [papers]}
    form_id = http.create_form(UPLOAD | {"fields": [guests]})
    path = "guests[1].papers.f"
    assert get_error_codes(upload_file(http, form_id, b"1", "a.exe", path)) == [(path, "file-type")]
    assert get_error_codes(upload_file(http, form_id, b"1")) == [("f", "unknown-field")]
    remote = upload_file(http, form_id, b"remote", field=path).json

    def submit_files(*files):
        return http.submit_answers(form_id, {"guests": [{"papers": {"f": [file]}} for file in files]})

    assert get_error_codes(submit_files(INLINE_FILE, remote | {"size": 1})) == [(path, "file")]
    assert submit_files(INLINE_FILE, remote).status == 200
    entries = http("GET", f"/api/response/{form_id}").json["answers"]["guests"]
    assert [download_file(http, entry["papers"]["f"][0]).content for entry in entries] == [b"hi", b"remote"]


def test_quota_is_per_form_and_covers_inline_files(http):
    form_id, content = http.create_form(UPLOAD), bytes(700_000)
    responses = [upload_file(http, form_id, content, f"{name}.html") for name in "abac"]
    assert [response.status for response in responses] == [200, 200, 200, 413]
    inline_file = INLINE_FILE | {"dataUrl": "data:," + "x" * 700_000}
    assert http.submit_answers(form_id, {"f": [inline_file]}).json["code"] == responses[-1].json["code"] == "quota"
    assert upload_file(http, form_id, bytes(600_000)).status == 200
    assert upload_file(http, http.create_form(UPLOAD), content).status == 200


@pytest.mark.anyio
async def test_only_files_that_a_submission_references_survive_the_sweep(store_factory, monkeypatch):
    monkeypatch.setattr(uploads, "UNREFERENCED_FILE_SECONDS", 1)
    async with store_factory() as store:
        service = FormService(store)
        group = {"id": "g", "type": "group", "label": "G", "multiple": True, "fields": UPLOAD["fields"]}
        form_id = (await service.create_form(UPLOAD | {"persistent": True, "fields": [group]}))["form_id"]
        unreferenced_file, referenced_file = [
            await service.upload_file(form_id, "a.html", "text/html", io.BytesIO(content)) for content in (b"1", b"2")
        ]
        submission = await service.submit_answers(form_id, {"g": [{"f": [referenced_file, INLINE_FILE]}]})
    await asyncio.sleep(1)
    async with store_factory() as store:
        service = FormService(store)
        await service.create_form(UPLOAD)  # A SQLite write completes after the initial sweep.
        file_ids = [value["url"].rpartition("/")[2] for value in submission["answers"]["g"][0]["f"]]
        assert [(await service.download_file(form_id, file_id))[1] for file_id in file_ids] == [b"2", b"hi"]
        with pytest.raises(HttpError, match="Choose it again"):
            await service.submit_answers(form_id, {"g": [{"f": [unreferenced_file]}]})


@pytest.mark.anyio
async def test_closed_form_stores_no_file_but_confirms_a_retry(service, monkeypatch):
    form_id = (await service.create_form(UPLOAD | {"persistent": True}))["form_id"]
    submission = await service.submit_answers(form_id, {"f": [INLINE_FILE]}, key="first")
    await service.close_form(form_id)
    monkeypatch.setattr(service.store, "put_file", lambda *_, **__: pytest.fail("put_file was called."))
    assert await service.submit_answers(form_id, {"f": [INLINE_FILE]}, key="first") == submission
    with pytest.raises(HttpError, match="form is closed"):
        await service.submit_answers(form_id, {"f": [INLINE_FILE | {"name": "c.html"}]})
