"""Check in Chromium that a converted JSON Schema shows, returns and rejects its documents."""

import json

import pytest
from playwright.sync_api import expect

from tests.converters.forms import DOCUMENT_CASES, INTEGER, TEXT, build_schema

ONE_PAGE = {"presentation": "page"}


@pytest.mark.parametrize("case", DOCUMENT_CASES, ids=lambda case: case["name"])
def test_untouched_document_round_trips(open_form, case):
    form_page = open_form(case["schema"] | ONE_PAGE, values=case["document"])
    form_page.click_next()
    assert json.dumps(form_page.wait_for_submission()["document"]) == json.dumps(case["document"])


def test_schema_error_appears_at_its_control_in_the_language_of_the_page(open_form):
    entry = build_schema(name=TEXT, boxes=INTEGER | {"multipleOf": 6, "default": 12})
    schema = build_schema(orders={"type": "array", "items": entry}) | ONE_PAGE | {"language": "fr"}
    form_page = open_form(schema, values={"orders": [{"name": "a"}, {"name": "b", "boxes": 6}]})
    boxes = form_page.page.get_by_label("Boxes")
    expect(boxes.first).to_have_value("12")
    boxes.last.fill("7")
    form_page.click_next()
    expect(form_page.errors).to_contain_text(["multiple de 6"])
    expect(boxes.last).to_have_attribute("aria-invalid", "true")
    expect(boxes.first).not_to_have_attribute("aria-invalid", "true")


def test_prefilled_secret_is_returned_and_never_sent_to_the_page(open_form):
    schema = build_schema(["token"], token=TEXT | {"format": "password"}) | ONE_PAGE
    form_page = open_form(schema, values={"token": "real-value"})
    assert "real-value" not in form_page.page.request.get(form_page.url).text()
    form_page.click_next()
    assert form_page.wait_for_submission()["document"] == {"token": "real-value"}
