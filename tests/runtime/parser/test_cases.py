"""Test the model-written outputs in tests/cases, each against its expected form or error."""

import copy
import json
from pathlib import Path

import pytest

import formwright as fw


def load_cases(file_name):
    lines = (Path(__file__).parents[2] / "cases" / file_name).read_bytes().splitlines()
    return {case["name"]: case for case in map(json.loads, lines)}


CASES = load_cases("model-outputs.jsonl")
RESPONSE_CASES = load_cases("responses.jsonl")
EXPECTED_ERRORS = {
    "reasoning_never_closes": ("", "truncated"),
    "bound_with_locale_separator": ("fields[0].validation.max", "wrong-type"),
    "null_in_mandatory_options": ("fields[0].options", "wrong-type"),
    "zeroes_in_every_numeric_rule": ("fields[0].validation.step", "out-of-range"),
    "title_swallows_fields": ("fields", "missing-key"),
    "ellipsis_in_options": ("", "elided"),
    "comment_stands_in_for_fields": ("", "elided"),
    "word_boundary_decodes_to_backspace": ("fields[0].validation.pattern", "invalid-pattern"),
    "windows_path_mixes_valid_and_invalid_escapes": ("", "syntax"),
    "inch_marks_in_label": ("", "syntax"),
    "cut_inside_label": ("", "truncated"),
    "complete_form_then_cut_correction": ("", "truncated"),
    "two_different_forms_back_to_back": ("", "multiple-forms"),
    "fields_key_twice": ("", "duplicate-key"),
    "plain_question": ("", "no-form"),
    "duplicate_option_values": ("fields[0].options[1].value", "duplicate-value"),
    "invented_field_type": ("fields[1].type", "unknown-type"),
    "required_said_both_ways": ("fields[0].required", "conflicting-keys"),
}


@pytest.mark.parametrize("name", CASES)
def test_model_output_produces_expected_form_or_error(name):
    case = CASES[name]
    output = copy.deepcopy(case["input"])
    result = fw.Surface().parse(output)
    assert output == case["input"]
    if case["expect"] == "accept":
        assert (result.form, list(result.warnings), result.feedback) == (case["form"], [], "")
    else:
        assert result.form is None
        assert [(error.path, error.code) for error in result.errors] == [EXPECTED_ERRORS[name]]
        assert result.errors[0].message in result.feedback


@pytest.mark.parametrize("name", RESPONSE_CASES)
def test_response_produces_expected_form_or_error(name):
    case = RESPONSE_CASES[name]
    result = fw.Surface().parse(case["input"])
    assert [error.code for error in result.errors] == ([case["error_code"]] if "error_code" in case else [])
    assert (result.form, result.tool_call_id) == (case.get("form"), case.get("tool_call_id"))
