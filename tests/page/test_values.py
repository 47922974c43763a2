"""Test that typed and prefilled values reach the server as the respondent meant them."""

import json

import pytest
from playwright.sync_api import expect

from formwright.server.pages.rendering import read_web_file
from tests.page.harness import build_field, build_form, build_options
from tests.page.page_object import FormPageObject

AMOUNT_FORM = build_form(build_field("amount", "number"), language="en")


@pytest.mark.parametrize(("text", "readings"), [("5,000", ["5000", "5"]), ("1.500", ["1.5", "1500"])])
def test_ambiguous_number_prompts_for_disambiguation(open_form, text, readings):
    form_page = open_form(AMOUNT_FORM, locale="de-DE")
    form_page.type_text(f"{text}\n")
    expect(form_page.errors).to_have_text(["This number can be read in two ways. Choose one."])
    buttons = form_page.get_by_role("group", "Which do you mean?").get_by_role("button")
    expect(buttons).to_have_text(readings)
    buttons.last.click()
    assert form_page.submit_form() == {"amount": int(readings[-1])}


def test_superscript_is_not_read_as_a_digit(open_form):
    form_page = open_form(AMOUNT_FORM)
    form_page.type_text("10²\n")
    expect(form_page.errors).to_have_text(["Enter a number."])


@pytest.mark.parametrize(("text", "expected"), [("١٢٣", 123), ("1234567890123456789", 1234567890123456789)])
def test_typed_number_keeps_its_value_through_a_reload(open_form, text, expected):
    form_page = open_form(AMOUNT_FORM)
    form_page.type_text(text)
    form_page.page.reload()
    assert form_page.submit_form() == {"amount": expected}


def test_email_address_is_submitted_as_typed(open_form):
    form_page = open_form(build_form(build_field("contact", "email"), respondent={}, presentation="page"))
    form_page.type_text("Kim\nkim@straße.example\nkim@straße.example \n")
    submission = form_page.wait_for_submission()
    assert submission["answers"]["contact"] == submission["respondent"]["email"] == "kim@straße.example"


def test_untouched_prefilled_values_are_submitted_exactly(open_form):
    prefilled_values = {
        "number": 1234567890123456789,
        "text": "  two\r\nlines \n",
        "datetime": "2027-01-04T15:00:30.250+05:45",
        "list": [" a ", "b\r\nc"],
    }
    fields = [build_field(name, name, defaultValue=value) for name, value in prefilled_values.items()]
    form_page = open_form(build_form(*fields, build_field("note"), presentation="page"), timezone_id="Europe/Paris")
    expect(form_page.get_by_role("textbox", "Number")).to_have_value("1234567890123456789")
    form_page.get_by_role("textbox", "Note").fill("edited")
    form_page.page.reload()
    form_page.get_by_role("textbox", "Text").press("x")
    form_page.press_keys("Backspace", "Tab", "Tab")
    assert form_page.submit_form() == prefilled_values | {"note": "edited"}


def test_cleared_default_is_unanswered_after_a_reload(open_form):
    form_page = open_form(build_form(build_field("level", "number", defaultValue=3)))
    form_page.get_by_role("textbox", "Level").fill("")
    form_page.page.reload()
    assert form_page.submit_form() == {}


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_optional_ranking_and_slider_are_unanswered_until_touched(open_form, is_confirmed):
    ranking = build_field("order", "rank", options=build_options("a", "b"))
    slider = build_field("radius", "scale", min=0, max=4, previewHtml="{{value}}")
    form_page = open_form(build_form(ranking, slider, presentation="page"))
    if is_confirmed:
        form_page.get_by_role("button", "Keep this order").click()
        form_page.get_by_role("slider", "Radius").press("Space")
    assert form_page.submit_form() == ({"order": ["a", "b"], "radius": 2} if is_confirmed else {})


def test_date_rules_and_consent_are_reported_in_the_page_language(open_form):
    form = build_form(
        build_field("arrival", "date", defaultValue="2027-05-10"),
        build_field("departure", "date", validation={"notBefore": "arrival"}),
        build_field("booked", "date", validation={"min": "2027-01-01"}),
        build_field("terms", "boolean", validation={"mustBeTrue": True}),
        presentation="page",
        language="fr",
    )
    form_page = open_form(form)
    form_page.page.get_by_label("Departure").fill("2027-05-09")
    form_page.page.get_by_label("Booked").fill("2026-12-31")
    form_page.get_by_role("radio", "Non").check()
    form_page.click_next()
    expect(form_page.errors).to_contain_text(["« Arrival »", "1 janvier 2027 ou plus tard", "Vous devez accepter"])
    form_page.page.get_by_label("Arrival").fill("2027-05-01")
    expect(form_page.errors).to_have_count(2)


def test_invalid_prefilled_values_are_displayed_and_only_edited_ones_change(site, new_page):
    item = {"type": "object", "properties": {"sku": {"type": "string"}, "qty": {"type": "integer", "minimum": 1}}}
    schema = {"type": "object", "properties": {"items": {"type": "array", "items": item}}}
    values = {"items": [{"sku": " a ", "qty": 1234567890123456789}, {"sku": "b", "qty": 0}]}
    form_page = FormPageObject(new_page(), site, site.create_form(schema, values=values, allow_invalid_values=True))
    form_page.page.goto(form_page.url)
    second_item = form_page.get_by_role("group", "Items 2")
    expect(form_page.errors).to_have_count(1)
    expect(second_item.get_by_text("Enter 1 or more.")).to_be_visible()
    expect(second_item.get_by_label("Qty")).to_have_value("0")
    second_item.get_by_label("Qty").fill("2")
    form_page.click_next()
    assert form_page.wait_for_submission()["document"] == {"items": [values["items"][0], {"sku": "b", "qty": 2}]}


def test_schema_errors_are_translated_at_their_own_controls(open_form):
    properties = {
        "ratio": {"type": "number", "exclusiveMaximum": 1.5},
        "address": {"type": "string", "format": "ipv4"},
        "code": {"type": "string", "not": {"const": "none"}},
    }
    rows = {"type": "array", "items": {"type": "object", "properties": properties}}
    values = {"rows": [{"ratio": 1}, {"ratio": 1}]}
    form_page = open_form({"type": "object", "properties": {"rows": rows}}, values=values, locale="fr-FR")
    second_row = form_page.get_by_role("group", "Rows 2")
    for label, text in {"Ratio": "1,5", "Address": "1.2.3", "Code": "none"}.items():
        second_row.get_by_label(label).fill(text)
    form_page.click_next()
    messages = json.loads(read_web_file("locales/element/fr.json"))
    expected = [messages[f"error.{code}"].format(bound="1,5") for code in ("exclusive-maximum", "format", "invalid")]
    expect(second_row.locator(".error:not(:empty)")).to_have_text(expected)
    expect(form_page.errors).to_have_count(3)
    expect(second_row.get_by_label("Ratio")).to_be_focused()
