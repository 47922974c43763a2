"""Test nested and repeated groups on the page."""

from playwright.sync_api import expect

from tests.page.harness import PHONE, build_field, build_form
from tests.page.page_object import find_violations

GUEST_FIELDS = [
    build_field("name", required=True),
    build_field("age", "number", defaultValue=30),
    build_field("guardian", required=True, showIf={"field": "age", "lt": 18}),
    build_field("bags", "group", multiple=True, fields=[build_field("weight", "number")]),
]
GUESTS = build_field("guests", "group", required=True, multiple=True, maxItems=3, fields=GUEST_FIELDS)


def get_guest(form_page, number):
    return form_page.get_by_role("group", f"Guests {number}")


def add_guests(form_page, *names):
    for index, name in enumerate(names):
        if index:
            form_page.get_by_role("button", "Add another").last.click()
        form_page.type_text(name)


def test_entries_have_their_own_defaults_conditions_and_errors(open_form):
    form_page = open_form(build_form(GUESTS), viewport=PHONE)
    add_guests(form_page, "A", "B", "C")
    expect(form_page.get_by_role("button", "Add another")).to_be_hidden()
    get_guest(form_page, 3).get_by_label("Age").fill("9")
    form_page.click_next()
    expect(form_page.errors).to_have_count(1)
    expect(get_guest(form_page, 3).get_by_label("Guardian")).to_be_focused()
    assert find_violations(form_page.page) == []

    form_page.get_by_role("button", "Remove Guests 2").click()
    expect(get_guest(form_page, 2).get_by_role("alert").filter(has_text="Please answer")).to_be_visible()
    get_guest(form_page, 2).get_by_label("Guardian").fill("A")
    get_guest(form_page, 2).get_by_role("button", name="Add").click()
    form_page.type_text("7")
    form_page.page.reload()
    child = {"name": "C", "age": 9, "guardian": "A", "bags": [{"weight": 7}]}
    assert form_page.submit_form() == {"guests": [{"name": "A", "age": 30}, child]}


def test_server_errors_appear_at_their_own_control_and_do_not_block_a_retry(open_form):
    form_page = open_form(build_form(GUESTS, build_field("note")))
    add_guests(form_page, "A", "B")
    form_page.click_next()
    errors = [
        {"fieldId": "guests[1].age", "code": "exclusive-maximum", "message": "", "parameters": {"limit": 30}},
        {"fieldId": "", "code": "rejected", "message": "The hotel is full."},
    ]
    response = {"status": 400, "json": {"fields": errors}, "headers": {"X-Formwright": "1"}}
    form_page.page.route("**/submit", lambda route: route.fulfill(**response), times=1)
    form_page.click_next()
    expect(get_guest(form_page, 2).get_by_label("Age")).to_be_focused()
    expect(form_page.errors).to_have_text(["Enter less than 30."])
    expect(form_page.notice).to_have_text("The hotel is full.")
    form_page.click_next()
    assert len(form_page.submit_form()["guests"]) == 2


def test_optional_group_is_omitted_until_one_of_its_fields_is_answered(open_form):
    fields = [build_field("city", required=True), build_field("lift", "boolean", hints={"display": "toggle"})]
    assert open_form(build_form(build_field("address", "group", fields=fields))).submit_form() == {}


def test_upload_and_sanitizing_work_inside_an_entry(open_form):
    scan = build_field("scan", "file", headerHtml='<p onclick="alert(1)">Scan it</p>')
    form_page = open_form(build_form(build_field("items", "group", required=True, multiple=True, fields=[scan])))
    assert form_page.page.get_by_text("Scan it").get_attribute("onclick") is None
    form_page.page.set_input_files("[type=file]", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"a"})
    assert form_page.submit_form()["items"][0]["scan"]["name"] == "a.txt"


def test_entry_of_a_scalar_list_has_one_numbered_label(open_form):
    schema = {"type": "object", "properties": {"tags": {"type": "array", "items": {"type": "string"}}}}
    form_page = open_form(schema, values={"tags": ["a", ""]}, viewport=PHONE)
    assert find_violations(form_page.page) == []
    form_page.get_by_role("button", "Remove Tags 1").click()
    expect(form_page.get_by_role("textbox", "Tags")).to_have_count(1)
    form_page.click_next()
    assert form_page.wait_for_submission()["document"] == {"tags": [""]}
