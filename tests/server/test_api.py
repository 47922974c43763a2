"""Test the HTTP contract against a real server, with no token unless a route requires one."""

import csv
import io
import json
import re

import pytest

from tests.server.samples import EVERY_ANSWER, EVERY_KIND, QUESTION, SURVEY

TIMESTAMP = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z"


def test_ephemeral_form_lifecycle(http):
    created = http("POST", "/api/forms", {"spec": EVERY_KIND}).json
    form_id = created["form_id"]
    assert re.fullmatch("[A-Za-z0-9]{10}", form_id)
    url = f"http://localhost:{http.port}/forms/{form_id}"
    assert created == {
        "form_id": form_id,
        "form_url": url,
        "results_url": url.replace("/forms/", "/results/"),
        "persistent": False,
        "expires_in_seconds": 86400,
    }
    assert http("GET", f"/forms/{form_id}").status == 200
    pending = http("GET", f"/api/response/{form_id}")
    assert (pending.status, pending.json) == (404, {"status": "pending"})

    assert http.submit_answers(form_id, EVERY_ANSWER).json == {"ok": True}
    second_submit = http.submit_answers(form_id, {})
    assert (second_submit.status, second_submit.json) == (
        409,
        {"error": "form already answered", "status": "submitted"},
    )
    ready_body = http("GET", f"/api/response/{form_id}?consume=1").json
    assert http("GET", f"/api/response/{form_id}").json == ready_body
    assert re.fullmatch(TIMESTAMP, ready_body.pop("submittedAt"))
    titles = ["Name", "Fate", "Fate — commentaire", "Days", "Sure?", "Doubts", "Count", "Mood", "Look", "Order", "Size"]
    assert ready_body == {
        "status": "ready",
        "formId": form_id,
        "formName": "Everything",
        "answers": dict(zip(titles, EVERY_ANSWER.values(), strict=True)),
        "answersById": EVERY_ANSWER,
        "source": "custom",
    }


def test_invalid_submit_reports_each_field_and_stores_nothing(http):
    form_id = http.create_form(EVERY_KIND)
    invalid_answers = {
        "q2": "",
        "fate": "Burn",
        "days": ["Mon", "Tue", "Wed"],
        "g6__q2": 999,
        "mood": "3",
        "order": ["x"],
        "z": 1,
    }
    response = http.submit_answers(form_id, EVERY_ANSWER | invalid_answers)
    assert (response.status, response.json["error"]) == (400, "invalid answers")
    codes = ["required", "option", "max-items", "maximum", "type", "incomplete", "unknown-field"]
    assert [(error["fieldId"], error["code"]) for error in response.json["fields"]] == list(
        zip(invalid_answers, codes, strict=True)
    )
    assert http("GET", f"/api/forms/{form_id}").json["status"] == "pending"


def test_persistent_form_validates_respondent_and_lists_answers_by_id(http):
    form_id = http.create_form(SURVEY | {"respondentField": {"type": "email-name"}})
    assert http.submit_answers(form_id, {"word": "a"}).json["error"] == "respondent required (name + email)"
    for respondent, field_id in [({"name": "A", "email": "no"}, "respondent.email"), ("A", "respondent")]:
        assert [
            error["fieldId"]
            for error in http.submit_answers(form_id, {"word": "a"}, respondent=respondent).json["fields"]
        ] == [field_id]
    receipt = http.submit_answers(
        form_id, {"word": "a"}, respondent={"name": " Ada ", "email": " ada@example.com "}
    ).json
    assert re.fullmatch("[A-Za-z0-9]{12}", receipt["submission_id"])
    listing = http("GET", f"/api/forms/{form_id}/submissions").json
    assert re.fullmatch(TIMESTAMP, listing["submissions"][0].pop("submitted_at"))
    submission = {"submission_id": receipt["submission_id"], "form_id": form_id, "answers": {"word": "a"}}
    submission["respondent"] = {"name": "Ada", "email": "ada@example.com"}
    assert listing == {"form_id": form_id, "form_title": "Release", "count": 1, "submissions": [submission]}


@pytest.mark.parametrize("count", [0, 3])
def test_indented_listing_matches_json_dumps(http, count):
    form_id = http.create_form(SURVEY | {"title": "a ] b"})
    for _ in range(count):
        http.submit_answers(form_id, {"word": "line\nbreak" * 4000})
    response = http("GET", f"/api/forms/{form_id}/submissions?indent=1")
    assert response.content.decode() == json.dumps(response.json, indent=2)
    assert len(response.json["submissions"]) == count


def test_csv_export_columns_and_headers(http):
    form_id = http.create_form(EVERY_KIND | {"persistent": True})
    submission_id = http.submit_answers(form_id, EVERY_ANSWER).json["submission_id"]
    response = http("GET", f"/api/forms/{form_id}/export.csv")
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.headers["content-disposition"] == f'attachment; filename="{form_id}.csv"'
    assert re.sub(TIMESTAMP, "T", response.content.decode()) == (
        "submission_id,submitted_at,respondent_name,respondent_email,"
        "Name,Story,Fate,Fate — commentaire,Days,Sure?,Sure? — Doubts,Count,Mood,Look,Order,Size\n"
        f'{submission_id},T,,, Ada ,,Keep,It works,"[""Wed"",""Mon""]",false,None,-2.5,0,"[""a""]","[""y"",""x""]",3\n'
    )
    by_id = http("GET", f"/api/forms/{form_id}/export.csv?ids=1&bom=1").content.decode()
    assert by_id.startswith("\ufeffsubmission_id,submitted_at,respondent_name,respondent_email,q2,story,fate,why,")


def test_csv_export_escapes_formulas_and_line_breaks(http):
    blocks = [{"kind": "text", "id": field_id, "title": "=A1", "required": False} for field_id in "ab"]
    form_id = http.create_form(SURVEY | {"blocks": blocks})
    formulas, plain_texts = (
        ["=1+1", "@x", "+1", "-1+1", " =1", "\t1", "\r=1", "＝1"],
        ["-12.5", "a=1", "a\r=1", 'a,"b"\n'],
    )
    for text in formulas + plain_texts:
        http.submit_answers(form_id, {"a": text}, respondent={"name": "=cmd"})
    header, *rows = csv.reader(
        io.StringIO(http("GET", f"/api/forms/{form_id}/export.csv").content.decode(), newline="")
    )
    assert header[4:] == ["'=A1", "'=A1 (b)"]
    assert [row[4] for row in rows] == [f"'{text}" for text in formulas] + plain_texts
    assert rows[0][2] == "'=cmd"


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "content"),
    [
        ("POST", "/api/forms", b"{", 400, '{"error":"invalid json"}'),
        ("POST", "/api/forms", {}, 400, '{"error":"invalid spec","errors":[{"path":""'),
        ("POST", "/api/forms", {"spec": QUESTION, "surface": {"format": 1}}, 400, '{"error":"invalid spec"'),
        (
            "POST",
            "/api/forms",
            b'{"spec":{"properties":' + b'{"a":' * 900 + b"1" + b"}" * 902,
            400,
            '{"error":"invalid',
        ),
        ("POST", "/api/forms/ID/submit", b"\xff", 400, '{"error":"invalid json"}'),
        ("POST", "/api/forms/ID/submit", {"answers": []}, 400, '{"error":"invalid answers"'),
        ("POST", "/api/forms/ID/cancel", {"reason": 1}, 400, '{"error":"reason must be text'),
        ("POST", "/api/forms/a-b/submit", {}, 400, '{"error":"invalid form id"}'),
        ("POST", "/api/forms/none/submit", {}, 404, '{"error":"form not found or expired"}'),
        ("GET", "/api/forms/none/submissions", None, 404, '{"error":"form not found or expired"}'),
        ("GET", "/api/forms/none/export.csv", None, 404, "form not found or expired"),
        ("GET", "/api/forms/a-b/export.csv", None, 400, "invalid form id"),
        ("GET", "/api/response/none", None, 404, '{"status":"pending"}'),
        ("GET", "/api/forms/ID/submissions", None, 400, '{"error":"form is ephemeral;'),
        ("GET", "/api/forms/ID/export.csv", None, 400, "form is ephemeral;"),
        ("GET", "/api/forms/ID?wait=nan", None, 400, '{"error":"wait must be a number'),
        ("POST", "/api/forms", {"spec": QUESTION, "key": 7}, 400, '{"error":"invalid key 7'),
        ("POST", "/api/forms", {"spec": SURVEY, "review": True}, 400, '{"error":"form is persistent;'),
        ("POST", "/api/forms/ID/review", {"errors": [{"path": 1}]}, 400, '{"error":"invalid errors'),
        ("POST", "/api/forms/ID/review", {"errors": []}, 409, '{"error":"no submission awaits review'),
        ("GET", "/api/forms/ID/files/none", None, 404, '{"error":"file not found"}'),
        ("POST", "/api/forms/ID/files?field=word", b"x", 400, '{"error":"invalid answers"'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_invalid_request_returns_documented_error(http, method, path, body, status, content):
    response = http(method, path.replace("ID", http.create_form(QUESTION)), body)
    assert (response.status, response.content.decode()[: len(content)]) == (status, content)
    assert response.headers["x-formwright"] == "1"


def test_unsupported_method_returns_405_and_oversized_body_413(http):
    assert http("PUT", "/api/forms")[::2] == (405, b"")
    too_large = (413, b'{"error":"payload too large (max 4194304 bytes)"}')
    assert http("POST", "/api/forms", None, {"Content-Length": str(2**22 + 1)})[::2] == too_large
    assert http("POST", "/api/forms", iter([b" " * 2**22, b" "]))[::2] == too_large


def test_cancel_close_and_delete_change_the_listed_state(http):
    declined_id, closed_id = http.create_form(QUESTION), http.create_form(SURVEY)
    assert http("POST", f"/api/forms/{declined_id}/cancel", {"reason": "No"}).json == {"ok": True}
    assert http("GET", f"/api/response/{declined_id}").json == {"status": "cancelled", "reason": "No"}
    assert http("POST", f"/api/forms/{closed_id}/close").json["status"] == "closed"
    assert [http.submit_answers(form_id, {"word": "a"}).status for form_id in (declined_id, closed_id)] == [409, 409]
    assert http("GET", f"/api/forms/{declined_id}/status").json == {"status": "cancelled", "persistent": False}
    assert http("DELETE", f"/api/forms/{declined_id}").json == {"ok": True}
    listed_ids = [state["form_id"] for state in http.owner("GET", "/api/forms").json["forms"]]
    assert (declined_id in listed_ids, listed_ids[-1]) == (False, closed_id)


def test_submission_larger_than_a_batch_is_exported_whole(http):
    form_id, words = http.create_form(SURVEY), ["first", "é" * 600_000, "last"]
    for word in words:
        http.submit_answers(form_id, {"word": word})
    for query in ("", "?indent=1"):
        submissions = http("GET", f"/api/forms/{form_id}/submissions{query}").json["submissions"]
        assert [submission["answers"]["word"] for submission in submissions] == words
    rows = http("GET", f"/api/forms/{form_id}/export.csv").content.decode().splitlines()
    assert [row.split(",")[4] for row in rows[1:]] == words
    assert "é" * 100 in http("GET", f"/results/{form_id}?page=1").content.decode()
