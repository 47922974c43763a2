"""Test `surface.json` files of format 1, and files whose rules are untrusted."""

import json
from pathlib import Path

import pytest

import formwright as fw
from formwright.emit.surface_file import compute_checksum
from formwright.emit.validators import emit_python_validator
from formwright.frontend.expression_parser import parse_expression, parse_template
from formwright.ir.expressions import Expression, Node
from formwright.ir.serialization import serialize_ir
from tests.support.forms import build_field, build_form, list_paths_and_codes

FORMAT_1_PROJECT = Path(__file__).parents[1] / "fixtures/format-1/project"
LARGE_FORM = build_form(*(build_field("text", f"f{index}") for index in range(200)))


def test_format_1_surface_loads_with_all_its_rules():
    surface = fw.Surface.load(FORMAT_1_PROJECT / "generated/intake")
    form = build_form(
        build_field("budget", low=2, high=1),
        build_field("budget", low=0, high=1, defaultValue=5),
        build_field("text", "y", validation={"pattern": "(", "required": True}, readOnly=True),
    )
    codes = {error.code for error in surface.validate(form).errors}
    assert codes == {"duplicate-id", "empty-range", "invalid-default", "invalid-pattern", "missing-default"}
    errors = surface.validate_answers(build_form(build_field("budget", low=0, high=1)), {"x": 2}).errors
    assert list_paths_and_codes(errors) == [("x", "maximum")]
    assert fw.Surface.from_json(surface.to_json()).spec == surface.spec


def test_format_1_spec_compiles_to_the_same_validator_as_its_yaml():
    stored_spec = fw.Surface.load(FORMAT_1_PROJECT / "generated/intake").source
    spec = fw.Surface(spec=FORMAT_1_PROJECT / "spec.yaml").source
    assert emit_python_validator(stored_spec) == emit_python_validator(spec)


def encode_expression(expression):
    tree = parse_expression(expression) if isinstance(expression, str) else expression
    return serialize_ir(Expression.from_tree("", tree))


def load_edited_surface(edit_spec):
    data = json.loads(fw.Surface().to_json())
    edit_spec(data["spec"])
    return fw.Surface.from_json(json.dumps(data | {"checksum": compute_checksum(data)}).encode())


def load_surface_with_form_rule(expression, message="M"):
    def add_rule(spec):
        members = {"expression": encode_expression(expression), "message": encode_expression(parse_template(message))}
        spec["rules"]["extra"] = {"code": "extra", **members}
        spec["form"]["rules"] = [["extra", ""]]

    return load_edited_surface(add_rule)


@pytest.mark.parametrize(
    "tree",
    [
        Node("name", "print(1)"),
        Node("call", "print", (Node("literal", 1),)),
        Node("variable", "print(1)"),
        Node("constant", "print(1)"),
        Node("operator", "or print(1) or", (Node("literal", True), Node("literal", True))),
        parse_expression("size(self.title) > 1"),
    ],
)
def test_untrusted_rule_is_type_checked_again(tree):
    with pytest.raises(fw.FormwrightError, match="rules of spec 'formloom' are invalid"):
        load_surface_with_form_rule(tree).validate(LARGE_FORM)


def test_untrusted_text_is_printed_as_a_literal():
    message = "\"'); raise SystemExit(\\\n\0\u2028"
    variable = Node("name", "x in []: raise SystemExit #")
    tree = Node("macro", "all", (parse_expression("self.fields"), variable, Node("literal", False)))
    assert load_surface_with_form_rule(tree, message).validate(LARGE_FORM).errors[0].message == message


@pytest.mark.parametrize(
    "expression",
    [
        'self.fields.all(a, self.fields.all(b, self.fields.all(c, self.fields.all(d, d.id != ""))))',
        'size(["text"]' + ".map(s, s + s)" * 40 + ") > 0",
        "size([[1]]" + ".map(l, [l, l])" * 40 + ".filter(l, l == l)) > 0",
    ],
    ids=["nested loops", "doubled text", "doubled list"],
)
def test_untrusted_rule_stops_at_the_step_budget(expression):
    assert list_paths_and_codes(load_surface_with_form_rule(expression).validate(LARGE_FORM).errors) == [
        ("", "too-complex")
    ]


def test_inexpensive_untrusted_rule_runs_to_completion():
    surface = load_surface_with_form_rule("self.fields.all(a, self.fields.exists(b, b.id == a.id)) && has(self.title)")
    assert list_paths_and_codes(surface.validate(LARGE_FORM).errors) == [("", "extra")]


def test_repeated_built_in_rule_is_metered():
    def repeat_rule(spec):
        spec["form"]["properties"]["fields"]["rules"] *= 150

    form = build_form(*(build_field("text", f"f{index}") for index in range(2000)))
    assert list_paths_and_codes(load_edited_surface(repeat_rule).validate(form).errors) == [("", "too-complex")]


def test_untrusted_question_flag_has_a_static_cost_limit():
    def replace_flag(spec):
        spec["question"]["locked"] = encode_expression(" + ".join(["field.label"] * 40) + ' == ""')

    with pytest.raises(fw.FormwrightError, match='"locked" takes more than 1,000 steps'):
        load_edited_surface(replace_flag).validate(LARGE_FORM)


def test_untrusted_answer_check_stops_at_the_step_budget():
    def add_check(spec):
        expression = encode_expression("self.all(a, self.all(b, self.all(c, c != 0)))")
        rule = {"code": "extra", "expression": expression, "message": encode_expression('"M"')}
        spec["answer_checks"]["listContent"]["rules"].append(rule)

    form = build_form(build_field("select", multiple=True, allowCustom=True))
    errors = load_edited_surface(add_check).validate_answers(form, {"x": list(map(str, range(1000)))}).errors
    assert list_paths_and_codes(errors) == [("", "too-complex")]
