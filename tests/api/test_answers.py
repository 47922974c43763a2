"""Test the validation of answers against the built-in specs."""

import base64
import datetime
from fractions import Fraction
from random import Random

import jsonschema
import pydantic
import pytest

import formwright as fw
from formwright.runtime.intrinsics import is_on_step
from tests.support.forms import DENTIST, REQUIRED, build_field, build_form
from tests.support.host_project import SPECS


def build_inline_file(content=b"hello", name="a.pdf", mime="application/pdf", **keys):
    url = f"data:{mime};base64,{base64.b64encode(content).decode()}"
    return {"kind": "inline", "name": name, "mime": mime, "size": len(content), "dataUrl": url, **keys}


def build_remote_file(size):
    return {"kind": "remote", "name": "a", "mime": "a/b", "size": size, "url": "https://example.com/a"}


def build_date_range_field(**keys):
    return {"id": "x", "type": "date-range", "label": "L", **keys}


CASES = [
    *(
        (build_field("text", validation=REQUIRED), empty, "required")
        for empty in (None, "", [], " \t\n", "\u00a0\u3000\ufeff")
    ),
    (build_field("boolean", validation=REQUIRED), False, None),
    (build_field("number", validation=REQUIRED), 0, None),
    (build_field("boolean"), 1, "type"),
    (build_field("text"), 1, "type"),
    (build_field("number"), True, "type"),
    (build_field("number"), "1", "type"),
    (build_field("text", validation={"pattern": "b"}), "abc", None),
    (build_field("text", validation={"pattern": r"^\d+$"}), "١٢", "pattern"),
    (build_field("text", validation={"pattern": r"^\d+$"}), "12\n", "pattern"),
    (build_field("radio"), "z", "option"),
    (build_field("radio"), ["a"], "type"),
    (build_field("radio", allowCustom=True, validation={"pattern": "^z"}), "a", None),
    (build_field("radio", allowCustom=True, validation={"pattern": "^z"}), "zz", None),
    (build_field("radio", allowCustom=True, validation={"pattern": "^z"}), "y", "pattern"),
    (build_field("select", multiple=True), ["b", "a"], None),
    (build_field("select", multiple=True), "a", "type"),
    (build_field("select", multiple=True), ["a", "a"], "duplicate"),
    (build_field("select", multiple=True), [["a"]], "type"),
    (build_field("select", multiple=True, allowCustom=True), ["a", ""], "required"),
    *((build_field("date"), date, None) for date in ("2028-02-29", "2000-02-29", "0001-12-31")),
    *((build_field("date"), date, "format") for date in ("2027-02-29", "1900-02-29", "2027-04-31", "0000-01-01")),
    *(
        (build_field("date"), date, "format")
        for date in ("20270104", "2027-1-4", "2027-01-04\n", "2027-01-04T00:00:00Z")
    ),
    (build_field("number", validation={"min": 0, "max": 1, "step": 0.1}), 0.3, None),
    (build_field("number", validation={"min": 0, "max": 1, "step": 0.1}), 0.35, "step"),
    (build_field("number", validation={"min": 1, "max": 99, "step": 3}), 4, None),
    (build_field("number", validation={"min": 1, "max": 99, "step": 3}), 3, "step"),
    (build_field("number", validation={"step": 5}), -10, None),
    (build_field("number", validation={"min": 1, "max": 2}), 0.5, "minimum"),
    (build_field("number", validation={"min": 1, "max": 2}), 3, "maximum"),
    (build_field("number", validation={"integer": True}), 2.0, None),
    (build_field("number", validation={"integer": True}), 2.5, "integer"),
    (build_field("file", accept="image/*, .PDF"), build_inline_file(name="A.pdf", mime="x/y"), None),
    (build_field("file", accept="image/*, .PDF"), build_inline_file(name="a", mime="IMAGE/png"), None),
    (build_field("file", accept="text/plain"), build_inline_file(mime="text/plain;charset=utf-8"), None),
    (build_field("file", accept="image/*, .pdf"), build_inline_file(name="apdf", mime="x/image/"), "file-type"),
    (build_field("file", maxSizeBytes=5), build_remote_file(6), "file-size"),
    (build_field("file"), build_remote_file(1) | {"name": "a" * 1024}, None),
    (build_field("file"), build_remote_file(1) | {"name": "a" * 1025}, "file"),
    (build_field("file"), build_remote_file(1) | {"mime": "a/" * 513}, "file"),
    (build_field("file"), build_remote_file(25 * 2**20 + 1), "file-size"),
    (build_field("file"), "a.pdf", "file"),
    (build_field("file"), build_inline_file(dataUrl="https://example.com/a"), "file"),
    (build_field("file"), [build_inline_file()], "file"),
    (build_field("file", multiple=True), [build_inline_file(), build_remote_file(1)], None),
    (build_field("text", readOnly=True, defaultValue="a"), "a", None),
    (build_field("text", readOnly=True, defaultValue="a"), "b", "read-only"),
    (build_field("boolean", disabled=True, defaultValue=True), 1, "read-only"),
    (build_field("text", disabled=True), "b", "read-only"),
    (build_date_range_field(), {"from": "2027-01-04", "guests": ["a@example.com"]}, None),
    (build_date_range_field(), {"from": "2027-01-04", "other": 1}, "type"),
    (build_date_range_field(schema=3), {"from": "2027-01-04", "guests": ["a@example.com"] * 3}, None),
]


@pytest.mark.parametrize(("question", "value", "code"), CASES)
def test_validator_schema_and_model_agree(question, value, code):
    surface, form, answers = fw.Surface(spec=SPECS / "awkward.yaml"), build_form(question), {"x": value}
    result = surface.validate_answers(form, answers)
    assert [(error.path, error.code) for error in result.errors] == ([("x", code)] if code else [])
    assert result.data == (None if code else answers)
    schema = surface.answers_schema(form)
    jsonschema.Draft202012Validator.check_schema(schema)
    assert jsonschema.Draft202012Validator(schema).is_valid(answers) == result.success
    if code:
        with pytest.raises(pydantic.ValidationError) as raised:
            surface.answers_model(form).model_validate(answers)
        assert [(error["loc"], error["type"]) for error in raised.value.errors()] == [(("x",), code)]
    else:
        assert surface.answers_model(form).model_validate(answers).model_dump(mode="json") == answers


def validate_answers(answers, *fields):
    return fw.Surface().validate_answers(build_form(*fields), answers)


def test_visibility_cascades_and_hidden_answers_are_omitted():
    fields = [
        build_field("text", "grandchild", showIf={"field": "child", "equals": "a"}, validation=REQUIRED),
        build_field("radio", "child", showIf={"field": "parent", "equals": True}),
        build_field("boolean", "parent"),
    ]
    schema = jsonschema.Draft202012Validator(fw.Surface().answers_schema(build_form(*fields)))
    hidden_answers, visible_answers = {"parent": False, "child": "a"}, {"parent": True, "child": "a"}
    assert validate_answers(hidden_answers, *fields).data == {"parent": False}
    assert [error.path for error in validate_answers(visible_answers, *fields).errors] == ["grandchild"]
    assert (schema.is_valid(hidden_answers), schema.is_valid(visible_answers)) == (True, False)


def test_read_only_default_is_submitted_and_read_by_conditions():
    fields = [
        build_field("select", multiple=True, readOnly=True, defaultValue="a", validation=REQUIRED),
        build_field("text", "y", showIf={"field": "x", "notEmpty": True}),
        build_field("text", "cleared", defaultValue="prefilled"),
    ]
    assert validate_answers({"y": "z", "cleared": ""}, *fields).data == {"x": ["a"], "y": "z"}


def test_inline_file_size_is_measured():
    assert validate_answers({"x": build_inline_file(size=1)}, build_field("file")).data["x"]["size"] == 5
    assert (
        validate_answers({"x": build_inline_file(size=1)}, build_field("file", maxSizeBytes=4)).errors[0].code
        == "file-size"
    )
    assert validate_answers({"x": build_inline_file(b"x" * 2**23)}, build_field("file")).success
    operator_limit = fw.Surface().questionnaire(build_form(build_field("file", maxSizeBytes=9)), max_upload_bytes=4)
    assert operator_limit.validate({"x": build_inline_file()}).errors[0].message == "Choose a file of at most 4 bytes."


@pytest.mark.parametrize(
    ("answers", "path", "code", "message_part"),
    [
        ({"amuont": 1}, "amuont", "unknown-field", 'Did you mean "amount"'),
        ({"amount": float("nan")}, "amount", "type", "Enter a number"),
        ({"note": "a" * 5000 + "!"}, "note", "pattern", "Only a, please"),
        ({"note": "a" * 2**22}, "", "too-large", "4 MiB"),
        ({"note": "\ud800"}, "", "type", "JSON"),
        ({1: 1}, "", "type", "JSON"),
        (["amount"], "", "type", "keyed by field id"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_answers_report_path_code_and_message(answers, path, code, message_part):
    note = build_field("text", "note", validation={"pattern": "^((a+))+$", "patternMessage": "Only a, please."})
    [error] = validate_answers(answers, build_field("number", "amount"), note).errors
    assert (error.path, error.code, message_part in error.message) == (path, code, True)


def test_unknown_id_errors_are_capped():
    assert len(validate_answers(dict.fromkeys(map(str, range(5000)), 1), build_field("text")).errors) == 100


def test_validate_answers_raises_for_invalid_form():
    with pytest.raises(fw.FormwrightError, match=r"fields\[0\].type"):
        validate_answers({}, build_field("stars"))


def test_model_has_typed_attributes_for_any_field_id():
    answers = {"full_name": "Ada", "email": "a@b.c", "visit_date": "2027-01-04"}
    assert fw.Surface().answers_model(DENTIST)(**answers).visit_date == datetime.date(2027, 1, 4)
    ids = ["a b", "a_b", "a-b", "class", "1", "_x", "schema", "model_config", "judge", "名前", "!"]
    model = fw.Surface().answers_model(build_form(*(build_field("text", id) for id in ids)))
    answers = model.model_validate({id: id for id in ids})
    assert answers.model_dump() == {id: id for id in ids}
    assert (answers.a_b, answers.class_) == ("a_b", "class")


def test_a_choice_splits_into_listed_and_custom_values():
    question = (
        fw.Surface().questionnaire(build_form(build_field("select", multiple=True, allowCustom=True))).questions["x"]
    )
    assert [question.split(value) for value in (["z", "a"], "b", None)] == [(["a"], ["z"]), (["b"], []), ([], [])]


def load_custom_type_surface(tmp_path, definition):
    (tmp_path / "s.yaml").write_text(
        f"name: s\nversion: 1.0.0\nextends: formloom\nfieldTypes: {{custom: {definition}}}"
    )
    return fw.Surface(spec=tmp_path / "s.yaml")


@pytest.mark.parametrize(("value", "is_answer"), [({}, False), ({"street": ""}, False), ({"city": "Oslo"}, True)])
def test_required_object_requires_at_least_one_property(tmp_path, value, is_answer):
    surface = load_custom_type_surface(
        tmp_path, "{answer: {type: object, properties: {street: {type: string}, city: {type: string}}}}"
    )
    form = build_form({"id": "x", "type": "custom", "label": "X", "validation": REQUIRED})
    assert surface.validate_answers(form, {"x": value}).success == is_answer
    assert jsonschema.Draft202012Validator(surface.answers_schema(form)).is_valid({"x": value}) == is_answer


def test_model_rejects_any_value_for_empty_enum(tmp_path):
    surface = load_custom_type_surface(
        tmp_path, "{properties: {of: {items: {type: string}}}, answer: {type: string, enum: {from: of}}}"
    )
    model = surface.answers_model(build_form({"id": "x", "type": "custom", "label": "X", "of": []}))
    with pytest.raises(pydantic.ValidationError, match="Choose one of the options"):
        model.model_validate({"x": "a"})


def test_model_preserves_answers_whose_attribute_names_collide():
    answers = {id: id for id in ("a b", "a_b_2", "a-b", "Config")}
    model = fw.Surface().answers_model(build_form(*(build_field("text", id) for id in answers)))
    assert model.model_validate(answers).model_dump() == answers


def test_model_accepts_date_objects():
    model = fw.Surface().answers_model(build_form(build_field("date")))
    assert model(x=datetime.date(2028, 2, 29)) == model(x="2028-02-29")


def test_step_check_equals_exact_decimal_arithmetic():
    random = Random(0)
    outcomes = set()
    for _ in range(5000):
        scale = Fraction(10) ** random.randint(-9, 9)
        start, step = random.randint(-999, 999) * scale, random.randint(1, 9) * scale
        number = start + random.randint(0, 10**6) * scale
        expected = (number - start) % step == 0
        assert is_on_step(float(number), float(start), float(step)) == expected
        outcomes.add(expected)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("label", "is_secret"),
    [
        *((label, True) for label in ("API key", "Your secret", "Secret value", "PIN", "a " * 10**6 + "password")),
        *((label, False) for label in ("Secret Santa", "Secretary", "Shipping", "Name")),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_label_that_names_a_credential_marks_the_question_secret(label, is_secret):
    assert fw.Surface().questionnaire(build_form(build_field("text", label=label))).questions["x"].secret == is_secret
