"""Test the review protocol over HTTP."""

from concurrent.futures import ThreadPoolExecutor

from tests.server.samples import QUESTION
from tests.support.processes import run_form_server


def submit_without_waiting(server, form_id, word, key="page"):
    return server("POST", f"/api/forms/{form_id}/submit?wait=0", {"answers": {"word": word}}, {"Idempotency-Key": key})


def complete_review(server, form_id, errors):
    assert server.owner("GET", f"/api/forms/{form_id}?wait=30").json["status"] == "reviewing"
    review_id = server.owner("GET", f"/api/forms/{form_id}/review").json["review_id"]
    return server.owner("POST", f"/api/forms/{form_id}/review", {"review_id": review_id, "errors": errors})


def test_submit_returns_the_outcome_of_the_review(http):
    form_id = http.owner.create_form(QUESTION, review=True)
    with ThreadPoolExecutor(1) as pool:
        rejected_submit = pool.submit(http.submit_answers, form_id, {"word": "a"}, "page")
        complete_review(http, form_id, [{"path": "One word?", "message": "No."}, {"path": "x", "message": "Nor."}])
        assert rejected_submit.result().json["fields"] == [
            {"fieldId": "word", "code": "rejected", "message": "No."},
            {"fieldId": "", "code": "rejected", "message": "Nor."},
        ]
        accepted_submit = pool.submit(http.submit_answers, form_id, {"word": "b"}, "page")
        complete_review(http, form_id, [])
        assert accepted_submit.result().json == {"ok": True}


def test_unreviewed_submission_survives_a_restart_and_cannot_be_replaced(tmp_path):
    with run_form_server(tmp_path / "forms.db") as server:
        form_id = server.owner.create_form(QUESTION, review=True)
        response = submit_without_waiting(server, form_id, "a")
        assert (response.status, response.json["status"], response.headers["retry-after"]) == (202, "reviewing", "1")
    with run_form_server(tmp_path / "forms.db") as server:
        assert server.owner("GET", f"/api/response/{form_id}").json == {"status": "reviewing"}
        assert submit_without_waiting(server, form_id, "a", key="reloaded").status == 202
        assert submit_without_waiting(server, form_id, "b").status == 409
        assert server("POST", f"/api/forms/{form_id}/cancel").status == 409
        complete_review(server, form_id, [])
        assert submit_without_waiting(server, form_id, "a").json == {"ok": True}
        assert server.owner("GET", f"/api/response/{form_id}").json["answersById"] == {"word": "a"}


def test_error_paths_map_to_the_innermost_question_of_a_group(http):
    age = {"id": "age", "type": "number", "label": "Age"}
    guests = {"id": "guests", "type": "group", "label": "Guests", "multiple": True, "fields": [age]}
    form_id = http.owner.create_form({"version": "1.2", "fields": [guests]}, review=True)
    paths = {"guests[0].age": "guests[0].age", "guests[0].age.int": "guests[0].age", "guests[0].x": "guests[0]"}
    with ThreadPoolExecutor(1) as pool:
        response = pool.submit(http.submit_answers, form_id, {"guests": [{"age": 1}]})
        complete_review(http, form_id, [{"path": path, "message": "No."} for path in paths])
        assert [error["fieldId"] for error in response.result().json["fields"]] == list(paths.values())


def test_stale_review_cannot_accept_a_newer_submission(http):
    form_id = http.owner.create_form(QUESTION, review=True)
    submit_without_waiting(http, form_id, "a")
    stale_review = http.owner("GET", f"/api/forms/{form_id}/review").json
    complete_review(http, form_id, [{"message": "No."}])
    submit_without_waiting(http, form_id, "b")
    assert http.owner("POST", f"/api/forms/{form_id}/review", stale_review | {"errors": []}).status == 409
