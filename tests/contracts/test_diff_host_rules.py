"""Test `diff` on a host's rules, operators and fixed forms."""

from pathlib import Path

import pytest
import yaml_rs

import formwright as fw
from formwright.contracts.diff.fixed_forms import find_fixed_form_changes
from formwright.contracts.diff.release_diff import compare_surfaces
from tests.contracts.assertions import assert_valid_witness

HOST = Path(__file__).with_name("host")
UPLOAD_COUNT = 'size(self.fields.filter(f, f.type == "file"))'
TEXT = {"type": "string"}


def create_rule(expression, **members):
    return {"code": "custom", "expression": expression, "message": "No.", **members}


def create_form_spec(expression, **members):
    return {"form": {"rules": [create_rule(expression, **members)]}}


def create_field_spec(expression):
    return {"field": {"rules": [create_rule(expression)]}}


def create_property_spec(expression):
    return {"fieldTypes": {"text": {"properties": {"placeholder": {"rules": [create_rule(expression)]}}}}}


def create_answer_spec(expression):
    answer = {"type": "object", "properties": {"code": TEXT | {"rules": [create_rule(expression)]}}}
    return {"fieldTypes": {"text": {}, "voucher": {"answer": answer}}}


def create_operator_spec(expression="size(self) > operand", answer="string"):
    return {"operators": {"longerThan": {"answer": answer, "operand": {"type": "integer"}, "expression": expression}}}


@pytest.fixture
def compare_specs(write_spec):
    def compare_specs(*specs, **capabilities):
        old, new = (fw.Surface(spec=write_spec(spec), **capabilities) for spec in specs)
        changes = compare_surfaces(old, new)
        for change in changes:
            assert not change.is_undecided, change
            if change.witness:
                assert_valid_witness(old, new, change.witness)
        return [change.rule for change in changes]

    return compare_specs


@pytest.mark.parametrize(
    ("create_spec", "loose", "tight"),
    [
        (create_form_spec, f"{UPLOAD_COUNT} <= 12", f"{UPLOAD_COUNT} < 12"),
        (create_form_spec, "size(self.fields) >= 2", "3 <= size(self.fields)"),
        (create_form_spec, "has(self.title)", 'has(self.title) && self.title.startsWith("ACME")'),
        (create_form_spec, 'self.fields.all(f, f.type in ["text", "date"])', 'self.fields.all(f, f.type in ["text"])'),
        (create_field_spec, "size(self.label) <= 80", "size(self.label) <= 60"),
        (
            create_field_spec,
            'self.type != "date" || has(self.description) || self.id == "arrival" || self.id == "day"',
            'self.type != "date" || has(self.description) || self.id == "arrival"',
        ),
        (create_property_spec, '!(self.contains("TODO") && size(self) > 9)', '!self.contains("TODO")'),
    ],
)
def test_tightened_rule_is_major_and_loosened_rule_is_minor(compare_specs, create_spec, loose, tight):
    assert compare_specs(create_spec(loose), create_spec(tight)) == ["rule-tightened"]
    assert compare_specs(create_spec(tight), create_spec(loose)) == ["rule-loosened"]
    assert compare_specs({}, create_spec(tight)) == ["rule-added"]
    assert compare_specs(create_spec(tight), {}) == ["rule-removed"]


@pytest.mark.parametrize(
    ("expression", "capabilities"),
    [
        (f"{UPLOAD_COUNT} <= 1", {"field_types": ["text"]}),
        (f"{UPLOAD_COUNT} <= 3", {"max_fields": 3}),
        ("!self.fields.exists(f, has(f.readOnly) && f.readOnly)", {"features": {"readOnly": False}}),
    ],
)
def test_rule_that_narrowing_makes_vacuous_is_no_change(compare_specs, expression, capabilities):
    assert compare_specs({}, create_form_spec(expression), **capabilities) == []
    assert compare_specs({}, create_form_spec(expression)) == ["rule-added"]


def test_rule_text_is_wording_and_its_code_is_a_name(compare_specs):
    spec = create_form_spec("size(self.fields) <= 3")
    assert compare_specs(spec, create_form_spec("3 >= size( self.fields )")) == []
    assert compare_specs(spec, create_form_spec("size(self.fields) <= 3", message="Fewer.")) == ["wording-changed"]
    assert compare_specs(spec, create_form_spec("size(self.fields) <= 3", code="other")) == ["rule-renamed"]


@pytest.mark.parametrize(
    "create_spec",
    [
        lambda rule: {"namedRules": {"short": rule}, "form": {"rules": ["short"]}},
        lambda rule: {"form": {"rules": [{"rules": [create_rule("has(self.title)", code="first"), rule]}]}},
        lambda rule: {"form": {"rules": [{"when": "has(self.title)", "rules": [rule]}]}},
    ],
    ids=["named", "second nested", "first nested"],
)
def test_changed_code_of_named_or_nested_rule_is_major(compare_specs, create_spec):
    specs = (create_spec(create_rule("size(self.fields) <= 3", code=code)) for code in ("old", "new"))
    assert compare_specs(*specs) == ["rule-renamed"]


def test_changed_answer_rule_is_major_in_both_directions(compare_specs):
    specs = create_answer_spec("size(self) <= 8"), create_answer_spec("size(self) <= 7")
    assert compare_specs(*specs) == compare_specs(*reversed(specs)) == ["answer-changed"]


@pytest.mark.parametrize("condition", ['self.type == "file"', 'self.type in ["file"]'])
def test_answer_part_named_type_is_not_a_field_type(compare_specs, condition):
    def create_spec(*rules):
        parts = {"type": TEXT | {"enum": ["file", "link"]}, "name": TEXT}
        answer = {"type": "object", "properties": parts, "required": ["type"], "rules": list(rules)}
        return {"fieldTypes": {"source": {"answer": answer}}}

    specs = create_spec(), create_spec(create_rule("has(self.name)", when=condition))
    assert compare_specs(*specs, field_types=["source"]) == ["answer-changed"]


def test_operator_changes(compare_specs):
    spec = create_operator_spec()
    assert compare_specs({}, spec) == ["alternative-added"]
    assert compare_specs(spec, {}) == ["alternative-removed"]
    assert compare_specs(spec, create_operator_spec("size(self) >= operand")) == ["operator-changed"]
    specs = [create_operator_spec("operand > 0", answer) for answer in (["string", "number"], "string")]
    assert compare_specs(*specs) == ["operator-narrowed"]
    assert compare_specs(*reversed(specs)) == ["operator-widened"]


@pytest.mark.parametrize(
    ("old_text", "new_text", "rule", "location", "accepted_by"),
    [
        ("min: 0", "min: 16", "form-field-changed", "forms.trip.guests.age", "old"),
        ("maxItems: 4", "maxItems: 5", "form-field-changed", "forms.trip.guests", "new"),
        ("gte: 18", "gte: 21", "form-field-changed", "forms.trip.guests.licence", "new"),
        (
            "\nfields:",
            "\nfields:\n  - {id: name, type: text, label: Name}",
            "form-field-added",
            "forms.trip.name",
            None,
        ),
        ("label: Age", "label: Years", "wording-changed", "forms.trip", None),
    ],
)
def test_fixed_form_changes(old_text, new_text, rule, location, accepted_by):
    surface, text = fw.Surface(spec=HOST / "acme.yaml"), (HOST / "trip.yaml").read_text()
    old, new = ({"trip": yaml_rs.loads(side)} for side in (text, text.replace(old_text, new_text)))
    [change] = find_fixed_form_changes(surface, surface, old, new)
    assert (change.rule, change.location) == (rule, location)
    assert (change.witness and change.witness.accepted_by) == accepted_by


@pytest.mark.parametrize(("codes", "expected"), [(["a", "b"], "The wording changed."), (["a"], "properties.code.enum")])
def test_fixed_form_object_answer_is_compared_by_part(write_spec, codes, expected):
    def create_surface(label):
        answer = {"type": "object", "properties": {"code": TEXT | {"label": label, "enum": {"from": "codes"}}}}
        widget = {"properties": {"codes": {"type": "array", "items": TEXT}}, "required": ["codes"], "answer": answer}
        return fw.Surface(spec=write_spec({"fieldTypes": {"widget": widget}}))

    def create_forms(codes):
        return {"main": {"version": "1.2", "fields": [{"id": "a", "type": "widget", "label": "A", "codes": codes}]}}

    surfaces = create_surface("Old"), create_surface("New")
    [change] = find_fixed_form_changes(*surfaces, create_forms(["b", "a"]), create_forms(codes))
    assert change.message.startswith(expected)


def test_fixed_form_removed_and_added(small_project, run_cli, replace_in_file):
    run_cli("generate")
    Path("name.json").write_text('{"version": "1.2", "fields": [{"id": "name", "type": "text", "label": "Name"}]}')
    replace_in_file("formwright.yaml", "    maxFields", "    forms: {name: name.json}\n    maxFields")
    assert "minor[form-added]" in run_cli("diff", "generated", ".").stdout
    assert "major[form-removed]" in run_cli("diff", ".", "generated/ask", status=1).stdout
