"""Test that every field type is answered by mouse, touch and keyboard, and is accessible in both themes."""

from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect

import formwright as fw
from tests.page.harness import DESKTOP, EVERY_TYPE, PHONE, build_field, build_form
from tests.page.page_object import find_violations

TIME_ZONE = "Pacific/Honolulu"
DOUBLE_TAP_INTERVAL_MS = 500
LOGO = {"name": "logo.png", "mimeType": "image/png", "buffer": b"\x89PNG content"}
EXPECTED_ANSWERS = {
    "name": "Juniper",
    "hero": "bold",
    "tone": "Dry, a bit cold",
    "tone_note": "a b c 1 y n",
    "channels": ["talk", "blog"],
    "city": "mon",
    "beta": True,
    "testers": 2,
    "remind": True,
    "day": "2027-04-12",
    "hour": "15:30",
    "freeze": "2027-04-10T09:00:00-10:00",
    "site": "https://example.com/köln?tags[]=a",
    "speakers": [{"name": "Speaker A", "minutes": 10}],
    "budget": 1999.99,
    "confidence": 10,
    "radius": 25,
    "priorities": ["cost", "looks", "speed"],
    "contact": "team@example.com",
    "guests": ["Sales", "Support"],
    "password": "hunter2",
    "plan": "Studio",
    "notes": "One\nTwo",
}


def assert_all_stored(form_page):
    answers = form_page.wait_for_submission()["answers"]
    logo = answers.pop("logo")
    assert answers == EXPECTED_ANSWERS
    value, content = form_page.site.run_coroutine(
        form_page.site.service.download_file(form_page.form_id, logo["url"].split("/")[-1])
    )
    assert (value["name"], value["mime"], content) == tuple(LOGO.values())


def drag_by_touch(page, source, target):
    session = page.context.new_cdp_session(page)
    start, end = ({"x": box["x"] + 10, "y": box["y"] + 20} for box in (source.bounding_box(), target.bounding_box()))
    for event_type, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})


@pytest.mark.parametrize(
    ("viewport", "theme", "has_touch"),
    [(DESKTOP, "light", False), (PHONE, "light", True), (PHONE, "dark", True)],
    ids=["mouse", "touch-light", "touch-dark"],
)
def test_every_type_is_answered_by_pointer(open_form, viewport, theme, has_touch):
    form_page = open_form(EVERY_TYPE, viewport=viewport, color_scheme=theme, has_touch=has_touch, timezone_id=TIME_ZONE)
    activate = Locator.tap if has_touch else Locator.click
    page, get_by_role = form_page.page, form_page.get_by_role

    def answer_text(name, text):
        activate(get_by_role("textbox", name))
        page.keyboard.insert_text(text)
        activate(form_page.next_button)

    activate(get_by_role("button", "Start"))
    form_page.expect_heading("Where we are")
    activate(form_page.next_button)
    answer_text("What should we call", "Juniper")
    activate(get_by_role("radio", "Bold"))
    activate(get_by_role("radio", "Other"))
    get_by_role("textbox", "Other").fill(EXPECTED_ANSWERS["tone"])
    answer_text("Why?", EXPECTED_ANSWERS["tone_note"])
    for name in ("Paid ads", "Conference talk", "Blog", "Paid ads"):
        activate(get_by_role("checkbox", name))
    activate(form_page.next_button)
    activate(get_by_role("radio", "Montréal"))
    activate(get_by_role("radio", "Yes"))
    for name in ("Increase", "Increase", "Increase", "Decrease"):
        activate(get_by_role("button", name))
    activate(form_page.next_button)
    activate(get_by_role("switch", "Remind me"))
    activate(form_page.next_button)
    page.get_by_label("When do we launch?").fill("2027-04-12")
    activate(form_page.next_button)
    page.get_by_label("At what time?").fill("15:30")
    activate(form_page.next_button)
    page.get_by_label("When does the code freeze?").fill("2027-04-10T09:00")
    activate(form_page.next_button)
    answer_text("What is the budget", "1999.99")
    activate(get_by_role("radio", "10, Certain"))
    slider = get_by_role("slider", "How round")
    activate(slider, position={"x": slider.bounding_box()["width"] - 2, "y": 20})
    expect(page.locator("#sample")).to_have_css("border-radius", "25px")
    activate(form_page.next_button)
    if has_touch:
        drag_by_touch(page, page.locator(".handle").first, page.locator(".handle").last)
    else:
        page.get_by_text("Speed").drag_to(page.get_by_text("Cost"))
    activate(get_by_role("button", "Move Cost up"))
    activate(form_page.next_button)
    with page.expect_file_chooser() as chooser:
        activate(page.locator(".drop"))
    chooser.value.set_files(LOGO)
    activate(form_page.next_button)
    answer_text("Who gets", "team@example.com")
    answer_text("Where is the current site?", EXPECTED_ANSWERS["site"])
    answer_text("Full name", "Speaker A")
    for number, guest in enumerate(("Legal", "Sales", "Support"), 1):
        get_by_role("textbox", f"see it? {number}").fill(guest)
        activate(get_by_role("button", "Add another"))
    activate(get_by_role("button", "Remove 1"))
    activate(form_page.next_button)
    answer_text("Choose a password", "hunter2")
    expect(get_by_role("textbox", "Your plan")).not_to_be_editable()
    # On a phone the button has not moved, so an immediate tap would be ignored as the second half of a double tap.
    page.wait_for_timeout(DOUBLE_TAP_INTERVAL_MS)
    activate(form_page.next_button)
    answer_text("Anything else?", "One\nTwo")
    expect(page.locator(".review")).to_contain_text("April 12, 2027")
    expect(page.locator(".review")).not_to_contain_text("hunter2")
    activate(get_by_role("button", "Submit"))
    assert_all_stored(form_page)


@pytest.mark.parametrize(("viewport", "theme"), [(DESKTOP, "dark"), (PHONE, "light")], ids=["desktop", "phone"])
def test_every_type_is_answered_by_keyboard(open_form, viewport, theme):
    form_page = open_form(EVERY_TYPE, viewport=viewport, color_scheme=theme, timezone_id=TIME_ZONE)

    def answer_screen(heading, *keys, text=""):
        form_page.expect_heading(heading)
        form_page.type_text(text)
        form_page.press_keys(*keys)

    answer_screen("Shape the spring launch", "Enter")
    answer_screen("Where we are", "Enter")
    answer_screen("What should we call", "Enter", text="Juniper")
    answer_screen("Which hero", "b")
    answer_screen("How should it sound?", "d")
    answer_screen("How should it sound?", "Tab", text=EXPECTED_ANSWERS["tone"])
    answer_screen("Why?", "Control+Enter", text=EXPECTED_ANSWERS["tone_note"])
    answer_screen("Where do we announce it?", "c", "Tab", "Space", "Enter")
    answer_screen("Which city", "Enter", text="montre")
    answer_screen("Run a closed beta", "y")
    answer_screen("How many testers?", "ArrowUp", "ArrowUp", "Enter")
    answer_screen("Remind me", "Space", "Enter")
    answer_screen("When do we launch?", "Enter", text="04122027")
    answer_screen("At what time?", "Enter", text="0330P")
    answer_screen("When does the code freeze?", "Enter", text="041020270900A")
    answer_screen("What is the budget", "Enter", text="1999.99")
    answer_screen("How sure", "1", "0")
    answer_screen("How round", "End", "Enter")
    answer_screen("What matters most?", "ArrowDown", "ArrowDown", "Shift+Tab", "ArrowUp", "Enter")
    with form_page.page.expect_file_chooser() as chooser:
        answer_screen("Add your logo", "Tab", "Space")
    chooser.value.set_files(LOGO)
    form_page.press_keys("Control+Enter")
    answer_screen("Who gets", "Enter", text="team@example.com")
    answer_screen("Where is the current site?", "Enter", text=EXPECTED_ANSWERS["site"])
    answer_screen("Speaker", "Enter", "Enter", text="Speaker A")
    answer_screen("Who else", "Enter", text="Sales\nSupport\n")
    answer_screen("Choose a password", "Enter", text="hunter2")
    answer_screen("Your plan", "Enter")
    answer_screen("Anything else?", "Control+Enter", text="One\nTwo")
    form_page.expect_heading("Check your answers")
    form_page.wait_until_unblocked()
    form_page.press_keys("Enter")
    assert_all_stored(form_page)


@pytest.mark.parametrize(("viewport", "theme"), [(DESKTOP, "dark"), (PHONE, "light")], ids=["desktop", "phone"])
def test_single_page_with_errors_and_selections_has_no_violations(open_form, viewport, theme):
    form_page = open_form(
        {**EVERY_TYPE, "presentation": "page", "respondent": {}}, viewport=viewport, color_scheme=theme
    )
    for name in ("Warm", "Other", "Yes", "Athens", "10, Certain"):
        form_page.get_by_role("radio", name).check()
    form_page.page.set_input_files("[type=file]", LOGO)
    form_page.click_next()
    expect(form_page.errors).to_have_count(6)
    assert find_violations(form_page.page) == []


@pytest.mark.parametrize(("viewport", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_no_screen_has_violations(open_form, viewport, theme):
    fields = [{**item, "validation": {}} for item in EVERY_TYPE["fields"] if "showIf" not in item]
    form_page = open_form({**EVERY_TYPE, "fields": fields, "layout": "split"}, viewport=viewport, color_scheme=theme)
    for _ in range(24):
        assert find_violations(form_page.page) == []
        form_page.click_next()
    form_page.expect_heading("Check your answers")
    assert find_violations(form_page.page) == []
    form_page.get_by_role("button", "Decline").click()
    assert find_violations(form_page.page) == []
    form_page.press_keys("Escape")
    form_page.submit_form()
    assert find_violations(form_page.page) == []


def test_host_types_get_controls_from_their_answers(open_form):
    fields = [build_field("read", "notice"), build_field("stars", "rating", max=5), build_field("shoe", "size")]
    fields += [build_field("tags", "tags"), build_field("days", "days"), build_field("contact", "contact")]
    sections = [{"id": "all", "fieldIds": [item["id"] for item in fields]}]
    spec = fw.Surface(spec=Path(__file__).with_name("host.yaml")).spec
    form_page = open_form(build_form(*fields, sections=sections), spec=spec)
    expect(form_page.page.get_by_text("Read", exact=True)).to_be_visible()
    form_page.get_by_role("radio", "4").check()
    form_page.get_by_role("radio", "38.5").check()
    form_page.get_by_role("textbox", "Tags 1").fill("new")
    form_page.get_by_role("button", "Add another").click()
    form_page.type_text("far too long")
    form_page.get_by_role("checkbox", "sun").check()
    form_page.get_by_role("textbox", "Contact age").fill("41")
    form_page.click_next()
    expect(form_page.errors).to_have_text(["Use at most 8 characters.", "Please answer this."])
    assert find_violations(form_page.page) == []
    form_page.get_by_role("textbox", "Tags 2").fill("blue")
    form_page.get_by_role("textbox", "Contact email").focus()
    form_page.type_text("a@example.com\n\nn")
    assert form_page.submit_form() == {
        "stars": 4,
        "shoe": 38.5,
        "tags": ["new", "blue"],
        "days": ["sun"],
        "contact": {"email": "a@example.com", "age": 41, "member": False},
    }
