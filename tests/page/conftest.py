import pytest

from tests.page.harness import DESKTOP, launch_chromium, run_site
from tests.page.page_object import FormPageObject


@pytest.fixture(scope="module")
def site():
    with run_site() as site:
        yield site


# Not for the whole session: Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Return a function that opens a tab in a fresh profile. A script error in the tab fails the test."""
    contexts, errors = [], []

    def new_page(**options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce", **options}))
        contexts[-1].set_default_timeout(15_000)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def open_form(site, new_page):
    """Return a function that creates a form and opens it."""

    def open_form(form, query="", spec=None, values=None, **options):
        form_page = FormPageObject(new_page(**options), site, site.create_form(form, spec=spec, values=values))
        form_page.page.goto(form_page.url + query)
        return form_page

    return open_form
