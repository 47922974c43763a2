"""Test nested and repeated groups."""

import datetime

import jsonschema
import pydantic
import pytest

import formwright as fw
from formwright.json_values import format_path
from formwright.runtime.answers.values import MAX_LIST_ERRORS
from tests.support.forms import REQUIRED, build_field, build_form, build_group, list_paths_and_codes
from tests.support.generated_validators import GeneratedValidators

RICH = fw.Surface(spec="rich")
TRIP = build_form(
    build_field("date", "checkIn", validation={"required": True, "min": "2027-01-01"}),
    build_field("date", "checkOut", validation={"required": True, "notBefore": "checkIn"}),
    build_field("boolean", "abroad"),
    build_group(
        "guests",
        build_field("text", "name", validation=REQUIRED),
        build_field("number", "age", validation={"required": True, "min": 0, "integer": True}),
        build_field("text", "guardian", validation=REQUIRED, showIf={"field": "age", "lt": 18}),
        build_field("text", "passport", validation=REQUIRED, showIf={"field": "abroad", "equals": True}),
        build_group(
            "bags",
            build_field("number", "weight", validation={"required": True, "max": 23}),
            build_group("tag", build_field("text", "code", validation=REQUIRED), build_field("time", "at")),
            multiple=True,
            maxItems=2,
        ),
        multiple=True,
        minItems=1,
        validation=REQUIRED,
    ),
    build_field("boolean", "consent", validation={"mustBeTrue": True}),
)
ADULT = {"name": "A", "age": 40}
VALID_ANSWERS = {"checkIn": "2027-03-01", "checkOut": "2027-03-01", "guests": [ADULT], "consent": True}
TRIP_CASES = [
    ({}, []),
    ({"guests": [ADULT, {"name": "B", "age": 9, "guardian": "A", "bags": [{"weight": 1, "tag": {"code": "c"}}]}]}, []),
    ({"guests": [ADULT, {"name": "B", "age": 17}]}, [("guests[1].guardian", "required")]),
    ({"guests": [ADULT, {"name": "B", "age": 18.5}]}, [("guests[1].age", "integer")]),
    ({"guests": [ADULT | {"name": "\u3000"}]}, [("guests[0].name", "required")]),
    ({"guests": [ADULT | {"nme": "A"}]}, [("guests[0].nme", "unknown-field")]),
    ({"guests": [ADULT, "B"]}, [("guests[1]", "type")]),
    ({"guests": ADULT}, [("guests", "type")]),
    ({"guests": []}, [("guests", "required")]),
    ({"abroad": True}, [("guests[0].passport", "required")]),
    ({"guests": [ADULT | {"bags": [{"weight": 1}, {"weight": 24}]}]}, [("guests[0].bags[1].weight", "maximum")]),
    ({"guests": [ADULT | {"bags": [{"weight": 1}] * 3}]}, [("guests[0].bags", "max-items")]),
    (
        {"guests": [ADULT | {"bags": [{"weight": 1, "tag": {"at": "10:00"}}]}]},
        [("guests[0].bags[0].tag.code", "required")],
    ),
    ({"checkIn": "2026-12-31"}, [("checkIn", "minimum")]),
    ({"checkOut": "2027-02-28"}, [("checkOut", "not-before")]),
    ({"consent": False}, [("consent", "must-be-true")]),
    ({"consent": None}, [("consent", "required")]),
]


def test_trip_form_results_are_equal_in_python_and_javascript(tmp_path):
    calls = [("validateAnswers", TRIP, VALID_ANSWERS | changes) for changes, _ in TRIP_CASES]
    visibility_call = ("getVisibleFields", TRIP, {"guests": [{"age": 18}, {"age": 17, "bags": [{}]}]})
    *results, visible_paths = GeneratedValidators(tmp_path, "rich").call_both([*calls, visibility_call])
    for (changes, expected_errors), result in zip(TRIP_CASES, results, strict=True):
        assert [(error["path"], error["code"]) for error in result["errors"]] == expected_errors
        assert result["data"] == (None if expected_errors else VALID_ANSWERS | changes)
    assert [path for path in visible_paths if "guardian" in path or "tag" in path] == [
        "guests[1].guardian",
        "guests[1].bags[0].tag",
        "guests[1].bags[0].tag.code",
        "guests[1].bags[0].tag.at",
    ]


@pytest.mark.parametrize(("changes", "expected_errors"), TRIP_CASES)
def test_schema_and_model_agree_with_validator_at_every_depth(changes, expected_errors):
    answers = VALID_ANSWERS | changes
    # JSON Schema cannot compare two values.
    is_valid_in_schema = expected_errors in ([], [("checkOut", "not-before")])
    assert jsonschema.Draft202012Validator(RICH.answers_schema(TRIP)).is_valid(answers) == is_valid_in_schema
    model = RICH.answers_model(TRIP)
    if not expected_errors:
        assert model.model_validate(answers).model_dump(mode="json", exclude_none=True) == answers
        return
    with pytest.raises(pydantic.ValidationError) as raised:
        model.model_validate(answers)
    errors = [(format_path(error["loc"]), error["type"]) for error in raised.value.errors()]
    assert errors == expected_errors


def test_model_has_typed_attributes_in_nested_groups():
    guest = ADULT | {"bags": [{"weight": 1, "tag": {"code": "c", "at": "15:30"}}]}
    answers = RICH.answers_model(TRIP).model_validate(VALID_ANSWERS | {"guests": [guest]})
    assert answers.guests[0].bags[0].tag.at == datetime.time(15, 30)


def test_sibling_shadows_outer_field_and_hidden_answers_are_omitted():
    note = build_field("text", "note", showIf={"field": "flag", "equals": True})
    read_only_field = build_field("text", "fixed", readOnly=True, defaultValue="d")
    form = build_form(
        build_field("boolean", "flag"), build_group("g", build_field("boolean", "flag"), note, read_only_field)
    )
    data = RICH.validate_answers(form, {"flag": True, "g": {"flag": False, "note": "n"}}).data
    assert data == {"flag": True, "g": {"flag": False, "fixed": "d"}}


@pytest.mark.parametrize(
    ("fields", "path", "code"),
    [
        ([build_group("g", build_field("text"), build_field("date"))], "fields[0].fields[1].id", "duplicate-id"),
        (
            [build_group("g", build_field("text")), build_field("text", "y", showIf={"field": "x", "notEmpty": True})],
            "fields[1].showIf.field",
            "unknown-field",
        ),
        (
            [
                build_field("text", "y", showIf={"field": "g", "notEmpty": True}),
                build_group("g", build_field("text", showIf={"field": "y", "notEmpty": True})),
            ],
            "fields[1].fields[0].showIf",
            "condition-cycle",
        ),
        (
            [build_group("g", build_group("h", build_field("date", defaultValue="soon")))],
            "fields[0].fields[0].fields[0].defaultValue",
            "invalid-default",
        ),
        ([build_group("g", build_field("text"), minItems=1)], "fields[0].minItems", "missing-key"),
    ],
)
def test_form_errors_in_groups_have_full_paths(fields, path, code):
    assert list_paths_and_codes(RICH.validate(build_form(*fields)).errors) == [(path, code)]


def test_lenient_mode_drops_fields_and_their_conditions_at_every_depth():
    dependent = build_field("text", "y", showIf={"field": "day", "notEmpty": True})
    form = build_form(
        build_field("text", "day"),
        build_group(
            "g", build_group("h", build_field("date", "day"), dependent), build_group("i", build_field("date"))
        ),
    )
    result = fw.Surface(spec="rich", field_types=["text", "group"]).validate(form, "lenient")
    assert result.form == build_form(form["fields"][0], build_group("g", build_group("h", build_field("text", "y"))))
    assert sorted(result.dropped_fields) == ["g.h.day", "g.i"]
    assert ("fields[1].fields[0].fields[1].showIf.field", "dropped-field") in list_paths_and_codes(result.warnings)


def test_field_and_option_limits_apply_at_every_depth():
    surface = fw.Surface(spec="rich", max_fields=2, max_options=1)
    text_a, text_b, text_c = (build_field("text", field_id) for field_id in "abc")
    form = build_form(text_a, build_group("g", build_group("h", text_b, text_c)))
    assert list_paths_and_codes(surface.validate(form).errors) == [("fields", "too-many")]
    result = surface.validate(form, "lenient")
    assert result.form == build_form(text_a, build_group("g", build_group("h", text_b)))
    assert result.dropped_fields == ["g.h.c"]
    errors = surface.validate(build_form(build_group("g", build_field("radio")))).errors
    assert list_paths_and_codes(errors) == [("fields[0].fields[0].options", "too-many")]


def test_deepest_nesting_works_and_one_more_level_is_rejected():
    field, answers = build_field("text", "g"), {"g": "a"}
    for _ in range(30):
        field, answers = build_group("g", field), {"g": answers}
    questionnaire = RICH.questionnaire(build_form(field))
    assert questionnaire.validate(answers).data == answers
    assert questionnaire.model().model_validate(answers).model_dump() == answers
    assert questionnaire.schema()["properties"]["g"]["title"] == "L"
    assert RICH.validate(build_form(build_group("g", field))).errors[0].code == "too-deep"


def test_error_and_entry_counts_are_capped():
    form = build_form(build_group("g", build_field("text", validation=REQUIRED), multiple=True))
    assert len(RICH.validate_answers(form, {"g": [{}] * 5000}).errors) == MAX_LIST_ERRORS
    assert list_paths_and_codes(RICH.validate_answers(form, {"g": [{}] * 200_001}).errors) == [("", "too-large")]
