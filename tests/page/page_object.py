"""Drive a form in a browser tab, and audit any page's accessibility."""

from functools import cache
from pathlib import Path

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


class FormPageObject:
    def __init__(self, page, site, form_id):
        self.page, self.site, self.form_id = page, site, form_id
        self.url = f"{site.url}/forms/{form_id}"
        self.errors = page.locator(".screen:not(.leaving) .error:not(:empty)")
        self.notice = page.locator(".notice:not(:empty)")
        self.next_button = page.locator(".next")

    def get_by_role(self, role, name):
        return self.page.get_by_role(role, name=name)

    def expect_heading(self, name):
        expect(self.get_by_role("heading", name).first).to_be_visible()

    def press_keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type_text(self, text):
        self.page.keyboard.type(text)

    def wait_until(self, condition):
        for _ in range(1500):
            if condition():
                return
            self.page.wait_for_timeout(10)
        raise AssertionError("The condition was still false after 15 seconds.")

    def wait_until_unblocked(self):
        """Wait for the delay in which a new screen ignores Enter and clicks."""
        expect(self.next_button).to_be_enabled()

    def click_next(self):
        self.next_button.click()

    def list_submissions(self):
        return self.site.list_submissions(self.form_id)

    def wait_for_submission(self):
        """Return the only stored submission, once the thanks page has opened."""
        self.page.wait_for_url("**/thanks")
        [submission] = self.list_submissions()
        return submission

    def submit_form(self):
        self.click_next()
        return self.wait_for_submission()["answers"]


@cache
def _read_axe_source():
    return (Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def find_violations(page):
    """Return axe-core's violations of any severity, and horizontal overflow."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_read_axe_source())
    return page.evaluate("""async () => {
        const { violations } = await axe.run({ resultTypes: ["violations"] });
        const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
        return document.documentElement.scrollWidth > innerWidth ? [...found, "wider than the window"] : found;
    }""")
