"""Test the validation of forms against the built-in specs."""

import copy
import json
from pathlib import Path

import pytest

import formwright as fw
from tests.support.forms import DENTIST, OPTIONS, build_conditional_form, build_field, build_form, list_paths_and_codes


@pytest.mark.parametrize(
    "valid_form",
    [
        DENTIST,
        build_form(build_field("text"), version="1.0"),
        build_form(build_field("text"), version="1.99"),
        build_form(build_field("text", hints={"display": "slider", "rows": "many", "mine": {"a": [None]}})),
        build_form(build_field("text", defaultValue="", validation={"pattern": "^a$"})),
        build_form(build_field("select", defaultValue=[], multiple=True), build_field("date", "d", defaultValue="")),
        build_form(build_field("select", defaultValue="a", multiple=True)),
        build_form(build_field("radio", defaultValue="mine", allowCustom=True)),
        build_form(build_field("number", defaultValue=0.3, validation={"step": 0.1})),
        build_form(build_field("number", defaultValue=4, validation={"min": 1, "step": 3})),
        build_form(build_field("boolean", defaultValue=False, readOnly=True, validation={"required": True})),
        build_form(build_field("file", maxSizeBytes=5.0)),
        build_form(build_field("text", showIf={"field": "later", "equals": 0}), build_field("number", "later")),
        build_form(build_field("text", showIf={"not": {"anyOf": [{"allOf": []}]}})),
        build_conditional_form(build_field("select", multiple=True), notEmpty=True),
        build_conditional_form(build_field("radio", allowCustom=True), equals="mine"),
        *(
            build_form(build_field("text", validation={"pattern": pattern}))
            for pattern in (r"^\d{5}(-\d{4})?$", r"^[\w-.]+@([\w-]+\.)+[\w-]{2,4}$", r"^(?=.*\d).{8,}$", "^((a+))+$")
        ),
    ],
)
def test_valid_form_is_returned_unchanged(valid_form):
    result = fw.Surface().validate(valid_form)
    assert (result.form, result.errors, result.warnings, result.feedback) == (valid_form, [], [], "")


@pytest.mark.parametrize(
    ("invalid_form", "path", "code", "message_part"),
    [
        ([], "", "wrong-type", '{"version", "fields"}'),
        (build_form(build_field("text"), version="1.1.0"), "version", "wrong-format", 'Write "1.2"'),
        (build_form(build_field("text"), version="2.0"), "version", "wrong-format", 'Write "1.2"'),
        (build_form(build_field("text"), version="1.2\n"), "version", "wrong-format", 'Write "1.2"'),
        ({"fields": [build_field("text")]}, "version", "missing-key", 'Write "1.2"'),
        (build_form(), "fields", "too-few", "at least 1"),
        (build_form("name"), "fields[0]", "wrong-type", "an object"),
        (build_form({"id": "x", "label": "L"}), "fields[0].type", "missing-key", "text, boolean"),
        (build_form(build_field("text", label="\u00a0 ")), "fields[0].label", "blank", "Write something"),
        (build_form(build_field("text"), build_field("date")), "fields[1].id", "duplicate-id", "its own id"),
        (build_form(build_field("radio", options=[])), "fields[0].options", "too-few", "at least 1"),
        (
            build_form(build_field("radio", options=OPTIONS + OPTIONS[:1])),
            "fields[0].options[2].value",
            "duplicate-value",
            '"a"',
        ),
        (build_form(build_field("radio", options=["a"])), "fields[0].options[0]", "wrong-type", '{"value", "label"}'),
        (build_form(build_field("text", hints={"variant": 1})), "fields[0].hints.variant", "wrong-type", "a string"),
        (build_form(build_field("text", description=None)), "fields[0].description", "wrong-type", "a string"),
        (
            build_form(build_field("number", validation={"min": 2, "max": 1})),
            "fields[0].validation.max",
            "empty-range",
            '"min"',
        ),
        (
            build_form(build_field("number", validation={"step": 0})),
            "fields[0].validation.step",
            "out-of-range",
            "more than 0",
        ),
        (build_form(build_field("file", maxSizeBytes=1.5)), "fields[0].maxSizeBytes", "wrong-type", "whole number"),
        (
            build_form(build_field("text", validation={"pattern": "("})),
            "fields[0].validation.pattern",
            "invalid-pattern",
            "Write",
        ),
        (
            build_form(build_field("text", validation={"pattern": "\bA"})),
            "fields[0].validation.pattern",
            "invalid-pattern",
            r"\\b",
        ),
        (
            build_conditional_form(build_field("text", "z"), equals="a"),
            "fields[1].showIf.field",
            "unknown-field",
            "z, y",
        ),
        (
            build_conditional_form(build_field("text"), notEmpty=False),
            "fields[1].showIf.notEmpty",
            "unknown-value",
            "Write true",
        ),
        (build_conditional_form(build_field("text"), **{"in": []}), "fields[1].showIf.in", "too-few", "at least 1"),
        (
            build_conditional_form(build_field("text"), notEquals="a"),
            "fields[1].showIf",
            "wrong-keys",
            '{"field", "equals"}',
        ),
        (
            build_conditional_form(build_field("text"), equals="a", notEmpty=True),
            "fields[1].showIf",
            "wrong-keys",
            "exactly one",
        ),
        (build_conditional_form(build_field("text"), allOf=[]), "fields[1].showIf.field", "wrong-keys", "Remove it"),
        (
            build_conditional_form(build_field("text"), equals=["a"]),
            "fields[1].showIf.equals",
            "wrong-type",
            "a string or a number",
        ),
        (
            build_form(build_field("text", showIf={"field": "x", "notEmpty": True})),
            "fields[0].showIf.field",
            "self-reference",
            "another",
        ),
        (
            build_conditional_form(
                build_field("text", showIf={"not": {"field": "y", "notEmpty": True}}), notEmpty=True
            ),
            "fields[1].showIf",
            "condition-cycle",
            '"y" and "x"',
        ),
        (
            build_form(build_field("text"), sections=[{"id": "s", "fieldIds": []}]),
            "sections",
            "unlisted-field",
            'Add "x"',
        ),
        (
            build_form(build_field("text"), sections=[{"id": "s", "fieldIds": ["x", "x"]}]),
            "sections[0].fieldIds[1]",
            "listed-twice",
            "once",
        ),
        (
            build_form(build_field("text"), sections=[{"id": "s", "fieldIds": ["x", "q"]}]),
            "sections[0].fieldIds[1]",
            "unknown-field",
            '"q"',
        ),
        (build_form(*(build_field("text", str(index)) for index in range(2001))), "fields", "too-many", "2,000"),
        (build_form(build_field("text", label="x" * 2**22)), "", "too-large", "4 MiB"),
        (build_form(build_field("text", hints=json.loads('{"a":' * 62 + "1" + "}" * 62))), "", "too-deep", "64"),
        (build_form(build_field("text", label=object())), "", "not-json", "JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("mode", ["strict", "lenient"])
def test_invalid_form_has_one_error_with_correction(invalid_form, path, code, message_part, mode):
    result = fw.Surface().validate(invalid_form, mode)
    assert list_paths_and_codes(result.errors) == [(path, code)]
    assert message_part in result.errors[0].message
    assert result.form is None
    assert str(result.errors[0]) in result.feedback


def remove_field_property(value, path):
    value = copy.deepcopy(value)
    index, key = path.removeprefix("fields[").split("].")
    del value["fields"][int(index)][key.split(".")[0].split("[")[0]]
    return value


@pytest.mark.parametrize(
    ("invalid_form", "path", "code", "message_part"),
    [
        (
            build_form(build_field("radio", defaultValue="A")),
            "fields[0].defaultValue",
            "invalid-default",
            'Did you mean "a"',
        ),
        (
            build_form(build_field("select", defaultValue=["a"])),
            "fields[0].defaultValue",
            "invalid-default",
            "one string",
        ),
        (
            build_form(build_field("select", multiple=True, defaultValue=["a", "z"])),
            "fields[0].defaultValue",
            "invalid-default",
            '"z" is no option',
        ),
        (
            build_form(build_field("number", defaultValue=11, validation={"max": 10})),
            "fields[0].defaultValue",
            "invalid-default",
            "10",
        ),
        (
            build_form(build_field("date", defaultValue="next friday")),
            "fields[0].defaultValue",
            "invalid-default",
            "YYYY-MM-DD",
        ),
        (
            build_form(build_field("date", defaultValue="2027-02-29")),
            "fields[0].defaultValue",
            "invalid-default",
            "real date",
        ),
        (build_form(build_field("text", defaultValue=5)), "fields[0].defaultValue", "wrong-type", "a string"),
        (build_form(build_field("file", defaultValue="a.pdf")), "fields[0].defaultValue", "forbidden-key", "prefilled"),
        (
            build_form(build_field("text", readOnly=True, validation={"required": True})),
            "fields[0].readOnly",
            "missing-default",
            "Give",
        ),
        (
            build_conditional_form(build_field("radio"), equals="z"),
            "fields[1].showIf.equals",
            "impossible-condition",
            "a, b",
        ),
        (
            build_conditional_form(build_field("radio"), **{"in": ["a", "z"]}),
            "fields[1].showIf.in[1]",
            "impossible-condition",
            "a, b",
        ),
        (
            build_conditional_form(build_field("boolean"), equals="true"),
            "fields[1].showIf.equals",
            "impossible-condition",
            "without quotes",
        ),
        (
            build_conditional_form(build_field("boolean"), equals=1),
            "fields[1].showIf.equals",
            "impossible-condition",
            "true or false",
        ),
        (
            build_conditional_form(build_field("select", multiple=True), equals="a"),
            "fields[1].showIf.equals",
            "impossible-condition",
            "notEmpty",
        ),
        (
            build_conditional_form(build_field("file"), equals="a"),
            "fields[1].showIf.equals",
            "impossible-condition",
            "notEmpty",
        ),
        (
            build_conditional_form(build_field("text"), equals=""),
            "fields[1].showIf.equals",
            "impossible-condition",
            "notEmpty",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unsatisfiable_property_is_error_in_strict_mode_and_removed_in_lenient_mode(
    invalid_form, path, code, message_part
):
    original_form = copy.deepcopy(invalid_form)
    strict, lenient = fw.Surface().validate(invalid_form), fw.Surface().validate(invalid_form, "lenient")
    assert list_paths_and_codes(strict.errors) == list_paths_and_codes(lenient.warnings) == [(path, code)]
    assert message_part in strict.errors[0].message
    assert lenient.form == remove_field_property(invalid_form, path)
    assert invalid_form == original_form


def test_unknown_type_error_suggests_closest_match():
    [error] = fw.Surface().validate(build_form(build_field("Text"))).errors
    assert str(error) == 'fields[0].type: "Text" is not a type that is available. Did you mean "text"?'
    [error] = fw.Surface().validate(build_form(build_field("password"))).errors
    assert error.message.endswith('Write "type": "text" with "hints": {"display":"password"}.')


def test_discriminator_selects_union_branch_for_errors():
    surface = fw.Surface(spec=Path(__file__).parents[1] / "compiler/specs/awkward.yaml")
    result = surface.validate(build_form(build_field("date-range", price={"unit": "night", "amount": 0.5})))
    assert list_paths_and_codes(result.errors) == [("fields[0].price.amount", "wrong-type")]


def test_min_select_cannot_exceed_option_count():
    rich = fw.Surface(spec="rich")
    result = rich.validate(build_form(build_field("select", multiple=True, minSelect=3)))
    assert list_paths_and_codes(result.errors) == [("fields[0].minSelect", "out-of-range")]
    assert rich.validate(build_form(build_field("select", multiple=True, minSelect=3, allowCustom=True))).success


def test_all_errors_are_reported_together():
    options = [{"value": "a", "label": ""}, {"value": "a", "label": "A"}]
    result = fw.Surface().validate(
        build_form(
            build_field("radio", options=options, label=3, defaultValue="z"),
            build_field("stars"),
            build_field("text", "y", showIf={"field": "q", "notEmpty": True}),
            version=1,
        )
    )
    assert {error.path for error in result.errors} == {
        "version",
        "fields[0].label",
        "fields[0].options[0].label",
        "fields[0].options[1].value",
        "fields[0].defaultValue",
        "fields[1].type",
        "fields[1].id",
        "fields[2].showIf.field",
    }


def test_unknown_keys_and_empty_defaults_are_removed():
    form = build_form(
        build_field("number", placeholdr="p", defaultValue=""), build_field("file", "f", defaultValue=[]), theme="dark"
    )
    result = fw.Surface().validate(form)
    assert result.form == build_form(build_field("number"), build_field("file", "f"))
    assert list_paths_and_codes(result.warnings) == [("fields[0].placeholdr", "unknown-key"), ("theme", "unknown-key")]
    assert 'Did you mean "placeholder"' in result.warnings[0].message


DESCRIBED_OPTIONS = [{**OPTIONS[0], "description": "d"}, OPTIONS[1]]


@pytest.mark.parametrize(
    ("capabilities", "form", "path", "expected_form"),
    [
        (
            {"field_types": ["text"]},
            build_form(build_field("date", "d"), build_field("text")),
            "fields[0].type",
            build_form(build_field("text")),
        ),
        (
            {},
            build_form(build_field("text"), build_field("stars", "s")),
            "fields[1].type",
            build_form(build_field("text")),
        ),
        (
            {"features": {"showIf": False}},
            build_conditional_form(build_field("text"), equals="a"),
            "fields[1].showIf",
            build_form(build_field("text"), build_field("text", "y")),
        ),
        (
            {"features": {"readOnly": False}},
            build_form(build_field("text", readOnly=True)),
            "fields[0].readOnly",
            build_form(build_field("text")),
        ),
        (
            {"features": {"disabled": False}},
            build_form(build_field("text", disabled=True)),
            "fields[0].disabled",
            build_form(build_field("text")),
        ),
        (
            {"features": {"sections": False}},
            build_form(build_field("text"), sections=[{"id": "s", "fieldIds": ["x"]}]),
            "sections",
            build_form(build_field("text")),
        ),
        (
            {"features": {"allowCustom": False}},
            build_form(build_field("radio", allowCustom=True, customLabel="c", customPlaceholder="p")),
            "fields[0].allowCustom",
            build_form(build_field("radio")),
        ),
        (
            {"features": {"optionDescriptions": False}},
            build_form(build_field("radio", options=DESCRIBED_OPTIONS)),
            "fields[0].options[0].description",
            build_form(build_field("radio")),
        ),
        (
            {"variants": ["a"]},
            build_form(build_field("text", hints={"variant": "b", "z": 1})),
            "fields[0].hints.variant",
            build_form(build_field("text", hints={"z": 1})),
        ),
        (
            {"variants": False},
            build_form(build_field("text", hints={"variant": "b", "z": 1})),
            "fields[0].hints.variant",
            build_form(build_field("text", hints={"z": 1})),
        ),
        (
            {"max_fields": 1},
            build_form(build_field("text"), build_field("text", "y")),
            "fields",
            build_form(build_field("text")),
        ),
        (
            {"max_options": 1},
            build_form(build_field("radio")),
            "fields[0].options",
            build_form(build_field("radio", options=OPTIONS[:1])),
        ),
    ],
)
def test_a_capability_is_an_error_in_strict_mode_and_narrows_in_lenient_mode(capabilities, form, path, expected_form):
    surface = fw.Surface(**capabilities)
    assert [error.path for error in surface.validate(form).errors] == [path]
    lenient = surface.validate(form, "lenient")
    assert lenient.form == expected_form
    assert path in [warning.path for warning in lenient.warnings]


def test_disabled_feature_flag_accepts_false():
    surface = fw.Surface(features={"readOnly": False, "allowCustom": False})
    result = surface.validate(build_form(build_field("radio", readOnly=False, allowCustom=False)))
    assert (result.form, result.warnings) == (build_form(build_field("radio")), [])


def test_lenient_mode_repairs_conditions_sections_and_defaults():
    form = build_form(
        build_field("date", "d"),
        build_field("radio", defaultValue="b", readOnly=True, validation={"required": True}),
        build_field("text", "y", showIf={"anyOf": [{"field": "d", "notEmpty": True}]}),
        build_field("text", "cut"),
        sections=[{"id": "s", "fieldIds": ["d"]}, {"id": "t", "fieldIds": ["cut", "x", "y"]}],
    )
    result = fw.Surface(field_types=["radio", "text"], max_fields=2, max_options=1).validate(form, "lenient")
    assert result.form == build_form(
        build_field("radio", options=OPTIONS[:1], validation={"required": True}),
        build_field("text", "y"),
        sections=[{"id": "t", "fieldIds": ["x", "y"]}],
    )
    assert result.dropped_fields == ["d", "cut"]
    assert ("fields[2].showIf.anyOf[0].field", "dropped-field") in list_paths_and_codes(result.warnings)


def test_lenient_mode_fails_when_all_fields_are_dropped():
    result = fw.Surface(field_types=["text"]).validate(build_form(build_field("date")), "lenient")
    assert list_paths_and_codes(result.errors) == [("fields", "no-fields")]


def test_long_condition_chain_stays_within_recursion_limit():
    chain = [
        build_field("boolean", str(index), showIf={"field": str(index + 1), "equals": True}) for index in range(1999)
    ]
    questionnaire = fw.Surface().questionnaire(build_form(*chain, build_field("boolean", "1999")))
    answers = {str(index): True for index in range(2000)}
    assert len(questionnaire.visible(answers)) == 2000
    assert questionnaire.visible({**answers, "1999": False}) == {"1999"}


def test_feedback_lists_at_most_ten_errors():
    result = fw.Surface().validate(build_form(*(build_field("stars", str(index)) for index in range(50))))
    assert (len(result.errors), result.feedback.splitlines()[-1]) == (50, "- and 40 more")
    with pytest.raises(fw.FormwrightError, match="requires a valid form"):
        result.model()


def test_unknown_validation_key_is_an_error_that_lists_the_allowed_keys():
    form = build_form(build_field("date", validation={"min": "2027-01-01"}))
    strict, lenient = fw.Surface().validate(form), fw.Surface().validate(form, "lenient")
    expected_problems = [("fields[0].validation.min", "unknown-key")]
    assert list_paths_and_codes(strict.errors) == list_paths_and_codes(lenient.warnings) == expected_problems
    assert '"min"' in strict.feedback
    assert "required, pattern, patternMessage" in strict.feedback
    assert lenient.form == build_form(build_field("date", validation={}))


@pytest.mark.parametrize("option", [{"value": "a", "label": "A"}, 1], ids=["rule errors", "structural errors"])
def test_form_error_count_is_capped(option):
    form = build_form(*(build_field("radio", str(index), options=[option] * 5000) for index in range(3)))
    errors = fw.Surface().validate(form).errors
    assert (len(errors), errors[-1].code) == (10_001, "too-many-errors")


def test_to_dict_returns_json_data():
    result = fw.Surface().validate(build_form(theme="dark"))
    assert json.loads(json.dumps(result.to_dict())) == {
        "success": False,
        "form": None,
        "errors": [{"path": "fields", "code": "too-few", "message": "Give at least 1, not 0."}],
        "warnings": [{"path": "theme", "code": "unknown-key", "message": result.warnings[0].message}],
        "repairs": [],
        "feedback": result.feedback,
    }
