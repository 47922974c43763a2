"""Check the strategies against the validators on random surfaces of three specs."""

from pathlib import Path

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import formwright as fw
from formwright import testing

ACME = fw.Surface(spec=Path(__file__).with_name("acme.yaml")).source
# Each example compiles a surface.
REDUCED_SETTINGS = settings(max_examples=settings().max_examples // 8)

pytestmark = pytest.mark.parametrize("spec", ["formloom", "rich", ACME], ids=["formloom", "rich", "acme"])


@REDUCED_SETTINGS
@given(st.data())
def test_generated_forms_validate_unchanged(spec, data):
    surface = data.draw(testing.surfaces(spec))
    form = data.draw(testing.forms(surface))
    result = surface.validate(form)
    assert (list(result.errors), list(result.warnings), result.form) == ([], [], form)


@REDUCED_SETTINGS
@given(st.data())
def test_broken_form_fails_at_declared_path(spec, data):
    surface = data.draw(testing.surfaces(spec))
    invalid_case = data.draw(testing.broken_forms(surface))
    assert (invalid_case.path, invalid_case.code) in [error[:2] for error in surface.validate(invalid_case.form).errors]
    assert jsonschema_rs.is_valid(surface.schema, invalid_case.form) == (invalid_case.level == "rule")


@REDUCED_SETTINGS
@given(st.data())
def test_lenient_result_passes_strict_validation(spec, data):
    form = data.draw(testing.forms(fw.Surface(spec=spec)))
    narrower_surface = data.draw(testing.surfaces(spec))
    lenient = narrower_surface.validate(form, forward_compat="lenient")
    if lenient.success:
        strict = narrower_surface.validate(lenient.form)
        assert (list(strict.errors), list(strict.warnings), strict.form) == ([], [], lenient.form)
    else:
        assert [error.code for error in lenient.errors] == ["no-fields"]


@REDUCED_SETTINGS
@given(st.data())
def test_answers_schema_agrees_with_validator(spec, data):
    surface = data.draw(testing.surfaces(spec))
    form = data.draw(testing.forms(surface))
    schema = Draft202012Validator(surface.answers_schema(form))
    answers = data.draw(testing.answers(surface, form))
    assert list(surface.validate_answers(form, answers).errors) == []
    schema.validate(answers)
    invalid_case = data.draw(testing.broken_answers(surface, form))
    assert [error[:2] for error in surface.validate_answers(form, invalid_case.answers).errors] == [
        (invalid_case.path, invalid_case.code)
    ]
    assert invalid_case.level == "rule" or not schema.is_valid(invalid_case.answers)
