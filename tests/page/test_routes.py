"""Test the page routes' statuses, languages and transfer size."""

import json
import re
import time

import httpx
import pytest

import formwright as fw
from formwright.server.errors import StoreError
from formwright.server.pages.localization import LANGUAGES
from formwright.server.pages.rendering import read_web_file
from tests.page.harness import EVERY_TYPE, build_field, build_form, measure_transfer_sizes


def get_status_and_heading(response):
    return response.status_code, re.search("<h1>(.*?)</h1>", response.text)[1]


def load_host_spec(directory, answer):
    path = directory / "acme.yaml"
    field_types = {"code": {"guide": "A product code.", "answer": {"type": "string", **answer}}}
    path.write_text(json.dumps({"name": "acme", "version": "1.0.0", "extends": "rich", "fieldTypes": field_types}))
    return fw.Surface(spec=path).spec


def build_rule(expression):
    return {"rules": [{"code": "prefix", "expression": expression, "message": "Start with A."}]}


@pytest.mark.parametrize("is_host_surface", [False, True], ids=["built-in", "host"])
def test_page_is_within_45_kb_and_3_requests(site, new_page, tmp_path, is_host_surface):
    spec = load_host_spec(tmp_path, build_rule('self.startsWith("A")')) if is_host_surface else None
    sizes = measure_transfer_sizes(new_page(), f"{site.url}/forms/{site.create_form(EVERY_TYPE, spec=spec)}")
    assert all(url.startswith(site.url) for url in sizes)
    assert len(sizes) <= 3
    assert 10_000 < sum(sizes.values()) <= 45_000


@pytest.mark.parametrize(
    ("field", "host_answer", "expected"),
    [
        (build_field("a", "email"), None, "page"),
        (
            build_field("a", "group", fields=[build_field("b", validation={"pattern": "^A"})]),
            None,
            "page-full",
        ),
        (build_field("a", "code"), {"pattern": "^A"}, "page-full"),
        (build_field("a", "code"), build_rule('self.matches("^A")'), "page-full"),
        (build_field("a", "code"), build_rule("trimPeriods(self) == self"), "page-full"),
    ],
    ids=["built-in format", "nested pattern", "host answer", "host rule", "rare intrinsic"],
)
def test_full_bundle_is_served_only_where_it_is_needed(site, tmp_path, field, host_answer, expected):
    form_id = site.create_form(build_form(field), spec=host_answer and load_host_spec(tmp_path, host_answer))
    for path in (form_id, f"{form_id}/validator.js"):
        assert re.findall(r"assets/([\w-]+)\.js", httpx.get(f"{site.url}/forms/{path}").text) == [expected]


def test_only_the_page_bundles_are_served_as_assets(site):
    assert [httpx.get(f"{site.url}/assets/{name}.js").status_code for name in ("page", "store")] == [200, 404]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/", (200, "Formwright is running")),
        ("/forms/unknown", (404, "Form not found")),
        ("/forms/no-such-id!", (404, "Form not found")),
        ("/results/unknown", (404, "Form not found")),
        ("/forms/unknown/thanks", (404, "Form not found")),
    ],
)
def test_status_pages(site, path, expected):
    response = httpx.get(site.url + path)
    assert get_status_and_heading(response) == expected
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


def test_unavailable_form_reports_its_status(site, monkeypatch):
    closed_id, expired_id = (
        site.create_form(build_form(build_field("a"))),
        site.create_form(build_form(build_field("a"))),
    )
    site.run_coroutine(site.service.close_form(closed_id))
    assert get_status_and_heading(httpx.get(f"{site.url}/forms/{closed_id}")) == (200, "This form is closed")

    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert get_status_and_heading(httpx.get(f"{site.url}/forms/{expired_id}")) == (404, "This form has expired")

    async def raise_store_error(form_id):
        raise StoreError(f"Cannot read form_id {form_id!r}.")

    monkeypatch.setattr(site.service, "get_form_state", raise_store_error)
    assert get_status_and_heading(httpx.get(f"{site.url}/forms/{expired_id}")) == (503, "Not available right now")


@pytest.mark.parametrize(
    ("accept_language", "language"), [("de, FR-ch;q=0.8, en;q=0.5", "fr"), ("de", "en"), ("*", "en")]
)
def test_first_supported_language_is_selected(site, accept_language, language):
    assert f'<html lang="{language}"' in httpx.get(site.url, headers={"Accept-Language": accept_language}).text


def test_every_locale_has_every_message_with_the_same_placeholders():
    def get_placeholders(language):
        sections = json.loads(read_web_file(f"locales/{language}.json")) | {"separators": {}}
        sections["element"] = json.loads(read_web_file(f"locales/element/{language}.json"))
        messages = {(name, key): str(text) for name, section in sections.items() for key, text in section.items()}
        return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in messages.items()}

    for language in LANGUAGES[1:]:
        assert get_placeholders(language) == get_placeholders(LANGUAGES[0])
