import pytest
import sms
from generated.feedback.forms.visit import FORM
from generated.feedback.validator import get_visible_fields


def test_generated_files_are_fresh(formwright):
    formwright.assert_fresh()


@pytest.mark.parametrize("surface", ["feedback", "intake"])
def test_every_form_renders(formwright, surface):
    formwright.assert_handles(surface, sms.render_messages)


def test_recorded_outputs_parse(formwright):
    formwright.assert_parses("feedback", "tests/recorded/*")


def test_low_rating_shows_follow_up_question():
    assert get_visible_fields(FORM, {"service": 2}) == ["service", "reason"]
    assert get_visible_fields(FORM, {"service": 3}) == ["service"]
