"""Test filling in a Pydantic class on the page."""

from datetime import UTC, datetime, time

from playwright.sync_api import expect
from pydantic import BaseModel, Field, NaiveDatetime, SecretStr

from formwright.converters.pydantic_models import convert_model, validate_document
from tests.page.page_object import find_violations


def collect_instance(model, collect_document):
    instance, errors = validate_document(model, collect_document(convert_model(model)[0]))
    assert errors == []
    return instance


class Meeting(BaseModel):
    starts_at: datetime
    ends_at: datetime = datetime(2027, 7, 1, 12, 0, 30, 5, tzinfo=UTC)
    wake_up: NaiveDatetime
    lunch: time
    reminders: list[datetime]


class Login(BaseModel):
    user_name: str = Field(alias="userName")
    key: SecretStr = Field(title="API key")


class Vault(BaseModel):
    logins: list[Login]


def test_times_are_entered_in_the_browser_time_zone(open_form):
    def collect_document(schema):
        form_page = open_form(schema | {"presentation": "page"}, timezone_id="America/St_Johns")
        get_by_label = form_page.page.get_by_label
        expect(get_by_label("Ends at")).to_have_value("2027-07-01T09:30:30")
        get_by_label("Starts at", exact=True).fill("2027-01-04T15:00")
        get_by_label("Ends at").press("Shift")
        get_by_label("Wake up").fill("2027-01-04T06:30")
        form_page.get_by_role("button", "Add").click()
        form_page.page.locator("input[type=datetime-local]").last.fill("2027-07-04T15:00")
        get_by_label("Lunch").press("1")
        form_page.click_next()
        expect(form_page.errors).to_have_text(["This is not in the expected format."])
        assert find_violations(form_page.page) == []
        get_by_label("Lunch").fill("12:15")
        form_page.click_next()
        return form_page.wait_for_submission()["document"]

    assert collect_instance(Meeting, collect_document) == Meeting(
        starts_at="2027-01-04T15:00-03:30",
        wake_up="2027-01-04T06:30",
        lunch="12:15",
        reminders=["2027-07-04T15:00-02:30"],
    )


def test_a_password_within_a_list_is_masked_and_stays_out_of_the_draft(open_form, site):
    def collect_document(schema):
        form_page = open_form(schema)
        form_page.get_by_role("button", "Add").click()
        form_page.page.get_by_label("User name").fill("ann")
        form_page.page.get_by_label("API key").fill("hunter2")
        expect(form_page.page.get_by_label("API key")).to_have_attribute("type", "password")
        assert "hunter2" not in form_page.page.evaluate("JSON.stringify(localStorage)")
        form_page.click_next()
        document = form_page.wait_for_submission()["document"]
        form_page.page.set_extra_http_headers({"Authorization": f"Bearer {site.service.settings.owner_credential}"})
        form_page.page.goto(form_page.url.replace("/forms/", "/results/"))
        expect(form_page.page.locator("dd").last).to_have_text("••••••••")
        assert "hunter2" not in form_page.page.content()
        return document

    assert collect_instance(Vault, collect_document).logins[0].key.get_secret_value() == "hunter2"
