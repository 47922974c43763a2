"""Test that drafts and retries lose no answer and store none twice."""

import json
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.harness import build_field, build_form, build_options

NAME_FORM = build_form(build_field("name"))
PERSISTENT_FORM = {**NAME_FORM, "persistent": True}


def read_browser_storage(form_page):
    return form_page.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def drop_response(route):
    route.fetch()
    route.abort()


def test_a_draft_survives_a_reload_without_its_password(open_form):
    form_page = open_form(
        build_form(
            build_field("name"),
            build_field("password", hints={"display": "password"}, required=True),
            build_field("scan", "file"),
            build_field("order", "rank", options=build_options("a", "b")),
        )
    )
    form_page.type_text("Ann\nhunter2\n")
    form_page.page.set_input_files("[type=file]", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"})
    form_page.click_next()
    form_page.get_by_role("button", "Move B up").click()
    assert "Ann" in read_browser_storage(form_page)
    assert "hunter2" not in read_browser_storage(form_page)
    form_page.page.reload()
    form_page.expect_heading("Order")
    form_page.click_next()
    form_page.expect_heading("Password")
    form_page.type_text("again\n\n")
    answers = form_page.submit_form()
    assert {**answers, "scan": answers["scan"]["name"]} == {
        "name": "Ann",
        "password": "again",
        "scan": "a.txt",
        "order": ["b", "a"],
    }
    assert read_browser_storage(form_page) == "[{},{}]"


@pytest.mark.parametrize(
    "init_script",
    [
        "localStorage.setItem('formwright:draft:' + location.pathname.split('/').pop(), '{')",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
    ],
    ids=["corrupt", "denied"],
)
def test_the_form_works_without_a_usable_draft(open_form, init_script):
    form_page = open_form(NAME_FORM)
    form_page.page.add_init_script(init_script)
    form_page.page.reload()
    form_page.type_text("Ann")
    assert form_page.submit_form() == {"name": "Ann"}


def test_repeated_enter_submits_once(open_form):
    form_page = open_form(PERSISTENT_FORM)
    pending_routes = []
    form_page.page.route("**/submit", lambda route: pending_routes.append(route))
    form_page.type_text("Ann\n\n\n")
    expect(form_page.next_button).to_have_attribute("aria-busy", "true")
    form_page.wait_until(lambda: pending_routes)
    pending_routes[0].continue_()
    assert form_page.wait_for_submission()["answers"] == {"name": "Ann"}
    assert len(pending_routes) == 1
    form_page.get_by_role("link", "Send another response").click()
    expect(form_page.get_by_role("textbox", "Name")).to_have_value("")


@pytest.mark.parametrize(
    "handle_route",
    [
        drop_response,
        lambda route: route.fulfill(status=503),
        lambda route: route.fulfill(body="<h1>Wi-Fi sign-in"),
        lambda route: route.fulfill(status=404, json={"error": "tunnel not found"}),
    ],
    ids=["response lost", "store down", "captive portal", "tunnel 404"],
)
def test_failed_submit_is_retried_and_stored_once(open_form, handle_route):
    form_page = open_form(PERSISTENT_FORM)
    form_page.page.route("**/submit", handle_route)
    form_page.type_text("Ann\n")
    expect(form_page.notice).to_contain_text("Your answers are kept")
    form_page.page.unroute_all(behavior="wait")
    assert form_page.wait_for_submission()["answers"] == {"name": "Ann"}


def test_edit_after_a_lost_response_requires_a_second_submit(open_form):
    form_page = open_form(PERSISTENT_FORM)
    form_page.page.route("**/submit", drop_response)
    form_page.type_text("Ann\n")
    expect(form_page.notice).to_contain_text("Your answers are kept")
    form_page.page.reload()
    form_page.page.unroute("**/submit")
    form_page.get_by_role("textbox", "Name").fill("Anna")
    form_page.click_next()
    expect(form_page.notice).to_contain_text("Your earlier answers did arrive")
    form_page.click_next()
    form_page.expect_heading("Thank you")
    assert [item["answers"]["name"] for item in form_page.list_submissions()] == ["Ann", "Anna"]


def test_failed_upload_blocks_the_submit(open_form):
    form_page = open_form(build_form(build_field("scan", "file")))
    pending_routes = []
    form_page.page.route("**/files?*", lambda route: pending_routes.append(route))
    form_page.page.set_input_files("[type=file]", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"})
    form_page.click_next()
    form_page.wait_until(lambda: pending_routes)
    pending_routes[0].abort()
    expect(form_page.errors).to_have_text(["a.txt: The upload failed. Please try again."])
    expect(form_page.next_button).not_to_have_attribute("aria-busy", "true")
    assert form_page.list_submissions() == []


def test_second_response_to_an_ephemeral_form_is_rejected(open_form):
    form_page = open_form(NAME_FORM)
    form_page.site.submit_all(form_page.form_id, [{"name": "First"}])
    form_page.type_text("Second\n")
    expect(form_page.notice).to_contain_text("these answers were not saved")
    expect(form_page.get_by_role("textbox", "Name")).to_have_value("Second")
    form_page.page.reload()
    form_page.expect_heading("Already answered")


def test_decline_stores_the_reason_and_removes_the_draft(open_form):
    form_page = open_form(NAME_FORM)
    form_page.type_text("Ann")
    form_page.get_by_role("button", "Decline").click()
    form_page.get_by_role("textbox", "Reason").fill("Ask Bo")
    form_page.get_by_role("button", "Yes, decline").click()
    form_page.expect_heading("Form declined")
    state = form_page.site.run_coroutine(form_page.site.service.get_form_state(form_page.form_id))
    assert (state.status, state.reason, state.count) == ("cancelled", "Ask Bo", 0)
    assert read_browser_storage(form_page) == "[{},{}]"


def test_retry_continues_after_the_decline_dialog_is_closed(open_form):
    form_page = open_form(NAME_FORM)
    form_page.page.route("**/submit", lambda route: route.abort())
    form_page.type_text("Ann\n")
    expect(form_page.notice).to_contain_text("Your answers are kept")
    form_page.get_by_role("button", "Decline").click()
    form_page.get_by_role("button", "Keep answering").click()
    expect(form_page.notice).to_contain_text("Your answers are kept")
    form_page.page.unroute_all(behavior="wait")
    assert form_page.wait_for_submission()["answers"] == {"name": "Ann"}


def test_edit_cancels_the_retry(open_form):
    form_page = open_form(NAME_FORM)
    form_page.page.clock.install()
    form_page.page.route("**/submit", lambda route: route.abort())
    form_page.type_text("Ann\n")
    expect(form_page.notice).to_contain_text("Your answers are kept")
    form_page.get_by_role("textbox", "Name").fill("Anna")
    form_page.page.unroute_all(behavior="wait")
    form_page.page.clock.run_for(60_000)
    expect(form_page.notice).to_have_count(0)
    form_page.type_text("belle")
    assert form_page.submit_form() == {"name": "Annabelle"}


def test_deleted_form_is_reported_and_not_retried(open_form):
    form_page = open_form(NAME_FORM)
    form_page.site.run_coroutine(form_page.site.service.delete_form(form_page.form_id))
    form_page.type_text("Ann\n")
    expect(form_page.notice).to_contain_text("expired or was removed")


def test_submit_under_review_is_repeated_until_it_is_accepted(open_form):
    form_page = open_form(NAME_FORM)
    response = {"status": 202, "json": {"status": "reviewing"}, "headers": {"X-Formwright": "1", "Retry-After": "1"}}
    form_page.page.route("**/submit", lambda route: route.fulfill(**response))
    form_page.type_text("Ann\n")
    expect(form_page.notice).to_contain_text("waiting to be checked")
    assert "Ann" in read_browser_storage(form_page)
    form_page.page.unroute_all(behavior="wait")
    assert form_page.wait_for_submission()["answers"] == {"name": "Ann"}


def test_two_tabs_keep_both_answers(open_form):
    form_page = open_form(build_form(build_field("first"), build_field("second"), presentation="page"))
    second_tab = form_page.page.context.new_page()
    second_tab.goto(form_page.url)
    form_page.get_by_role("textbox", "First").fill("one")
    second_tab.get_by_role("textbox", name="Second").fill("two")
    expect(form_page.get_by_role("textbox", "Second")).to_have_value("two")
    form_page.page.reload()
    assert form_page.submit_form() == {"first": "one", "second": "two"}


def test_version_1_draft_is_restored(open_form):
    fixture = json.loads((Path(__file__).parents[1] / "fixtures/format-1/page-draft.json").read_text(encoding="utf-8"))
    form_page = open_form(fixture["form"])
    draft = json.dumps(fixture["draft"] | {"savedAt": time.time() * 1000})
    form_page.page.evaluate(
        "([id, draft]) => localStorage.setItem(`formwright:draft:${id}`, draft)", [form_page.form_id, draft]
    )
    form_page.page.reload()
    form_page.expect_heading("Check your answers")
    with form_page.page.expect_request("**/submit") as request_info:
        assert form_page.submit_form() == fixture["expected_answers"]
    assert request_info.value.headers["idempotency-key"] == fixture["draft"]["submitKey"]
    assert form_page.wait_for_submission()["respondent"] == {"name": "Ann", "email": "ann@example.com"}


@pytest.mark.parametrize("form", [NAME_FORM, PERSISTENT_FORM], ids=["ephemeral", "persistent"])
def test_thanks_url_of_an_unanswered_form_opens_the_form(open_form, form):
    form_page = open_form(form, "/thanks")
    form_page.expect_heading("Name")
    assert form_page.page.url == form_page.url
