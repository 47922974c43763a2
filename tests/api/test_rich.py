"""Test the conditions, constraints and types that `rich` adds."""

import pytest

import formwright as fw
from tests.support.forms import (
    REQUIRED,
    build_conditional_form,
    build_field,
    build_form,
    build_group,
    list_paths_and_codes,
)

RICH = fw.Surface(spec="rich")
ADDITIONS = {
    "comparisons": build_conditional_form(build_field("number"), gte=18),
    "multipleIn": build_conditional_form(build_field("select", multiple=True), **{"in": ["a"]}),
    "dateBounds": build_form(build_field("date", validation={"min": "2027-01-01"})),
    "notBefore": build_form(build_field("date"), build_field("date", "y", validation={"notBefore": "x"})),
    "mustBeTrue": build_form(build_field("boolean", validation={"mustBeTrue": True})),
}


@pytest.mark.parametrize(("feature", "form"), ADDITIONS.items())
def test_each_feature_can_be_disabled_and_is_absent_from_formloom(feature, form):
    surface = fw.Surface(spec="rich", features={feature: False})
    assert [candidate.validate(form).success for candidate in (RICH, surface, fw.Surface())] == [True, False, False]
    assert surface.validate(form, "lenient").form not in (None, form)
    assert RICH.spec.features[feature] in RICH.system_prompt
    assert RICH.spec.features[feature] not in surface.system_prompt
    assert [name for name, other_form in ADDITIONS.items() if not surface.validate(other_form).success] == [feature]


@pytest.mark.parametrize("type_name", ["time", "datetime", "url", "group"])
def test_each_type_can_be_disabled(type_name):
    form = build_form(build_group("g", build_field("text")) if type_name == "group" else build_field(type_name))
    surface = fw.Surface(spec="rich", field_types=RICH.spec.field_types.keys() - {type_name})
    assert RICH.validate(form).success
    assert list_paths_and_codes(surface.validate(form).errors) == [("fields[0].type", "unknown-type")]


@pytest.mark.parametrize(
    ("target", "comparison", "matching_value", "other_value"),
    [
        (build_field("number"), {"gt": 18}, 18.5, 18),
        (build_field("number"), {"gte": 1}, 1, True),
        (build_field("date"), {"lt": "2027-01-01"}, "2026-12-31", "2026"),
        (build_field("time"), {"lte": "09:30"}, "09:30", "10:00"),
        (
            build_field("datetime"),
            {"gt": "2027-01-01T12:00:00Z"},
            "2027-01-01T08:00:00-05:00",
            "2027-01-01T13:00:00+02:00",
        ),
        (build_field("select", multiple=True), {"in": ["b"]}, ["a", "b"], ["a"]),
    ],
)
def test_comparison_decides_visibility(target, comparison, matching_value, other_value):
    questionnaire = RICH.questionnaire(build_conditional_form(target, **comparison))
    assert [questionnaire.visible({"x": value}) for value in (matching_value, other_value)] == [{"x", "y"}, {"x"}]


@pytest.mark.parametrize(
    ("type_name", "valid_values", "invalid_values"),
    [
        ("time", ["00:00", "23:59"], ["24:00", "9:30", "15:30:00"]),
        ("datetime", ["2028-02-29T15:30:00.5+01:00"], ["2027-02-29T15:30:00Z", "2027-01-01T15:30:00"]),
        (
            "url",
            ["https://example.com/Köln?a[]=1|2#x", "HTTP://straße.example:8080", "http://[::1]/"],
            ["example.com", "javascript:alert(1)", "https://", "https://example.com/a b"],
        ),
    ],
)
def test_format_accepts_valid_values_only(type_name, valid_values, invalid_values):
    questionnaire = RICH.questionnaire(build_form(build_field(type_name)))
    assert [
        value for value in valid_values + invalid_values if questionnaire.validate({"x": value}).success
    ] == valid_values


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ([build_field("number", validation={"min": 0.2, "max": 0.8, "integer": True})], "unanswerable"),
        ([build_field("number", validation={"min": 0.5, "step": 1, "integer": True})], "unanswerable"),
        ([build_field("text", validation={"required": True, "maxLength": 0})], "unanswerable"),
        ([build_field("boolean", readOnly=True, defaultValue=False, validation={"mustBeTrue": True})], "unanswerable"),
        ([build_group("g", build_field("content", html="<p>"), validation=REQUIRED)], "unanswerable"),
        (
            [
                build_field("date", validation={"min": "2027-02-01"}),
                build_field("date", "y", validation={"max": "2027-01-01", "notBefore": "x"}),
            ],
            "unanswerable",
        ),
        ([build_field("time", validation={"min": "18:00", "max": "09:00"})], "empty-range"),
        ([build_field("date", validation={"min": "today"})], "wrong-format"),
        ([build_field("time"), build_field("date", "y", validation={"notBefore": "x"})], "wrong-type"),
        (build_conditional_form(build_field("number", validation={"max": 5}), gt=5)["fields"], "impossible-condition"),
        (build_conditional_form(build_field("text"), gt=5)["fields"], "impossible-condition"),
    ],
)
def test_unsatisfiable_form_is_rejected(fields, code):
    assert [error.code for error in RICH.validate(build_form(*fields)).errors] == [code]
