"""Check that the sampler satisfies and violates a host's rules, and reports those for which it cannot."""

import json

import pytest
from hypothesis import find

import formwright as fw
from formwright import testing
from formwright.contracts.vectors import generate_vector_lines
from formwright.testing.sampling.rule_cases import find_answer_rule_cases, find_form_rule_cases

# No literal in this expression is a solution, so only an example leads to one.
HARD_EXPRESSION = "self * self - self * 1001 + 250500 == 0"


def create_rule(expression, **members):
    return [{"code": "custom", "expression": expression, "message": "No.", **members}]


def create_widget(property_rules=(), answer_rules=(), required=()):
    properties = {"size": {"type": "integer", "rules": list(property_rules)}}
    answer = {"type": "integer", **({"rules": answer_rules} if answer_rules else {})}
    return {"fieldTypes": {"widget": {"properties": properties, "required": list(required), "answer": answer}}}


@pytest.fixture
def create_surface(tmp_path):
    def create_surface(spec, **capabilities):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        path.write_text(json.dumps({"name": "host", "version": "1.0.0", "extends": "rich", **spec}))
        return fw.Surface(spec=path, **capabilities)

    return create_surface


@pytest.mark.parametrize(
    "spec",
    [
        {"form": {"rules": create_rule('size(self.fields.filter(f, f.type == "file")) <= 9')}},
        {"form": {"rules": create_rule('self.fields.exists(f, f.type == "email" && f.id == "contact")')}},
        {"form": {"rules": create_rule('has(self.title) && self.title.matches("^[A-Z]{3}-[0-9]+$")')}},
        {"field": {"rules": create_rule('!(self.type == "url" && has(self.description) && size(self.label) > 70)')}},
        {"shapes": {"Option": {"rules": create_rule("self.value != self.label")}}},
        {"fieldTypes": {"group": {"rules": create_rule("size(self.fields) <= 7")}}},
        {"fieldTypes": {"list": {"answer": {"rules": create_rule("size(self) != 7")}}}},
        {"fieldTypes": {"email": {"answer": {"rules": create_rule('self.endsWith("@acme.example")')}}}},
        {"fieldTypes": {"text": {"answer": {"rules": create_rule("!has(answers.name) || answers.name != self")}}}},
        create_widget(create_rule(HARD_EXPRESSION, examples={"valid": [500]}), required=["size"]),
        create_widget(create_rule(f"!({HARD_EXPRESSION})", examples={"invalid": [500]})),
        create_widget(answer_rules=create_rule(f"!({HARD_EXPRESSION})", examples={"invalid": [500]})),
    ],
)
def test_rule_is_satisfied_and_violated(create_surface, spec):
    surface = create_surface(spec)
    form_cases, answer_cases = find_form_rule_cases(surface), find_answer_rule_cases(surface)
    assert form_cases.warnings + answer_cases.warnings == []
    [(form, violation)] = [case for case in form_cases.cases + answer_cases.cases if case.violation.code == "custom"]
    assert surface.validate(form).success
    if isinstance(violation, testing.BrokenForm):
        errors = surface.validate(violation.form).errors
    else:
        errors = surface.validate_answers(form, violation.answers).errors
    assert (violation.path, "custom") in [error[:2] for error in errors]


def test_strategies_reach_rules_and_operators(create_surface):
    operator = {"answer": "string", "operand": {"type": "integer"}, "expression": "size(self) > operand"}
    spec = create_widget(create_rule("self != 77"), create_rule("self != 78")) | {"operators": {"longerThan": operator}}
    surface = create_surface(spec, field_types=["text", "widget"])
    assert find(testing.broken_forms(surface), lambda broken: broken.code == "custom").path == "fields[0].size"
    form = {"version": "1.2", "fields": [{"id": "a", "type": "widget", "label": "A"}]}
    assert find(testing.broken_answers(surface, form), lambda broken: broken.code == "custom").answers == {"a": 78}
    vectors = [json.loads(line) for line in generate_vector_lines("all", surface, random_form_count=0)]
    cases = [vector for vector in vectors if vector["kind"] == "visibility" and "longerThan" in str(vector["form"])]
    assert {len(case["visible"]) for case in cases} == {1, 2}


def test_answer_strategies_use_values_that_a_rule_reads_from_the_field(create_surface):
    surface = create_surface(create_widget(answer_rules=create_rule("self == field.size"), required=["size"]))
    field = {"id": "a", "type": "widget", "label": "A", "size": 4711, "validation": {"required": True}}
    assert find(testing.answers(surface, {"version": "1.2", "fields": [field]}), bool) == {"a": 4711}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (HARD_EXPRESSION, "satisfies the rule.*examples.valid"),
        (f"!({HARD_EXPRESSION})", "violates the rule.*examples.invalid"),
    ],
)
def test_unreached_rule_is_reported(create_surface, expression, expected):
    surface = create_surface(create_widget(create_rule(expression)), field_types=["widget"])
    with pytest.warns(UserWarning, match=expected):
        testing.broken_forms(surface)
    with pytest.warns(UserWarning, match=expected):
        list(generate_vector_lines("all", surface, random_form_count=0))


def test_unsatisfiable_surface_raises(create_surface):
    surface = create_surface(create_widget(create_rule(HARD_EXPRESSION), required=["size"]), field_types=["widget"])
    with pytest.raises(fw.FormwrightError, match=r'No form satisfies the rule "custom".*examples\.valid'):
        testing.forms(surface)
