"""Test examples/plain-html against a published npm package."""

import json
import re
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.contracts.processes import run_process
from tests.page.harness import PHONE, serve_directory
from tests.page.page_object import find_violations

EXAMPLE_PATH = Path(__file__).parents[2] / "examples/plain-html/index.html"
PROJECT = {
    "name": "acme",
    "version": "1.0.0",
    "providers": ["openai"],
    "surfaces": {"intake": {"spec": "rich", "fieldTypes": ["text", "radio", "scale", "group"]}},
}


@pytest.fixture(scope="module")
def example_url(tmp_path_factory):
    """Serve the example, with its import map pointed at the unpacked tarball."""
    directory = tmp_path_factory.mktemp("example")
    (directory / "formwright.yaml").write_text(json.dumps(PROJECT))
    run_process("formwright", "publish", "--to", "registry", cwd=directory)
    with tarfile.open(directory / "registry/acme/1.0.0/acme-1.0.0.tgz") as tarball:
        tarball.extractall(directory, filter="data")
    module_paths = {"acme/element": "./package/_web/element.js", "acme/intake": "./package/intake/index.js"}
    import_map = json.dumps({"imports": module_paths})
    html = re.sub(r'(?<=<script type="importmap">)[^<]*', import_map, EXAMPLE_PATH.read_text(encoding="utf-8"))
    (directory / "index.html").write_text(html, encoding="utf-8")
    with serve_directory(directory) as (url, _):
        yield url


def test_import_map_works_in_the_repository(new_page):
    page = new_page()
    with serve_directory(EXAMPLE_PATH.parents[2]) as (url, _):
        page.goto(f"{url}/examples/plain-html/")
        expect(page.get_by_role("button", name="Book")).to_be_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_two_forms_have_independent_themes_and_answers(example_url, new_page, theme):
    page = new_page(viewport=PHONE, color_scheme=theme)
    page.goto(example_url)
    feedback, booking = page.locator("#feedback"), page.locator("#booking")
    expect(booking.get_by_role("button", name="Book")).to_have_css("border-radius", "4px")
    expect(feedback.get_by_role("button", name="Continue")).to_have_css("border-radius", "12px")
    assert find_violations(page) == []
    booking.get_by_role("radio", name="Terrace").check()
    booking.get_by_label("Name").fill("Guest 4")
    expect(feedback.get_by_role("radio", name="4")).not_to_be_checked()
    booking.get_by_role("button", name="Book").click()
    feedback.get_by_role("radio", name="5").click()
    feedback.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("log")).to_have_text(
        'booking: {"seating":"terrace","guests":[{"name":"Guest 4"}]} feedback: {"rating":5}'
    )
