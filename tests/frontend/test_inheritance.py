"""Test how a custom field type inherits, overrides and removes properties."""

import formwright as fw
from tests.frontend.test_diagnostics import SPEC_HEADER
from tests.support.forms import build_form


def load_surface(host, spec, **capabilities):
    host.write_file("s.yaml", SPEC_HEADER + spec)
    return fw.Surface(spec="s.yaml", **capabilities)


def make_form(field_type, **keys):
    return build_form({"id": "x", "type": field_type, "label": "X", **keys})


def test_integer_type_inherits_number_constraints(host):
    count_surface = load_surface(host, "fieldTypes: {count: {like: number, answer: {type: integer}}}")
    count_form = make_form("count", validation={"max": 3})
    assert [count_surface.validate_answers(count_form, {"x": number}).errors[0].code for number in (9, 1.5)] == [
        "maximum",
        "integer",
    ]


def test_forbidden_removes_inherited_key_and_properties_restores_it(host):
    secret_surface = load_surface(
        host,
        """fieldTypes:
  secret: {like: text, forbidden: {defaultValue: Never., readOnly: Never.}}
  pin: {like: secret, properties: {defaultValue: {type: string}}}
""",
    )
    errors = secret_surface.validate(make_form("secret", defaultValue="1", readOnly=True)).errors
    assert [error.code for error in errors] == ["forbidden-key"] * 2
    assert "defaultValue" not in secret_surface.schema["$defs"]["SecretField"]["properties"]
    assert secret_surface.validate(make_form("pin", defaultValue="1")).form == make_form("pin", defaultValue="1")


def test_narrowing_removes_transitively_dependent_keys(host):
    spec = "fieldTypes: {radio: {properties: {customIcon: {type: string, needs: customLabel}}}}"
    assert "customIcon" in load_surface(host, spec).text_prompt
    assert "customIcon" not in load_surface(host, spec, features={"allowCustom": False}).text_prompt


def test_enum_of_integers_and_floats_has_number_type(host):
    zoom_surface = load_surface(host, "field: {properties: {zoom: {enum: [1, 1.5]}}}")
    assert zoom_surface.validate(make_form("text", zoom=1.5)).success
