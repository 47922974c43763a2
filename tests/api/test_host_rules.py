"""Test a host's rules and operators in the generated Python and JavaScript, and the types of that code."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import formwright as fw
from tests.support.forms import build_conditional_form, build_field, build_form, build_group, list_paths_and_codes
from tests.support.generated_validators import GeneratedValidators
from tests.support.host_project import TSC

SPEC = Path(__file__).with_name("host_rules.yaml")
FOUR_OPTIONS = [{"value": value, "label": value} for value in ("a", "b", "c", "none")]
MONEY = build_field("money", "cost", currencies=["EUR", "JPY"], limit=100)
BUDGET_FORM = build_form(build_group("items", MONEY, multiple=True), build_field("number", "budget"))


@pytest.fixture(scope="module")
def validators(tmp_path_factory):
    return GeneratedValidators(tmp_path_factory.mktemp("host"), SPEC)


def list_errors(result):
    return [tuple(error.values()) for error in result["errors"]]


def test_form_rules_apply_at_every_depth(validators):
    inner_fields = [
        build_field("file", "scan"),
        build_field("radio", "Size", options=FOUR_OPTIONS),
        MONEY | {"currencies": ["EUR", "EUR"]},
    ]
    form = build_form(build_field("file"), build_group("a", build_group("b", *inner_fields)))
    invalid_result, valid_result = validators.call_both([("validateForm", form), ("validateForm", BUDGET_FORM)])
    assert valid_result["success"]
    assert list_errors(invalid_result) == [
        ("fields[1].fields[0].fields[1].id", "id-style", 'Shorten "Size".'),
        ("fields[1].fields[0].fields[2]", "repeated-currency", "List each currency once."),
        ("", "too-many-uploads", "Ask for at most one upload."),
        ("", "long-choice", '"Size" has 4 options. Give at most 3.'),
    ]


def test_form_rules_tolerate_structural_errors(validators):
    form = build_form({"type": "radio"}, {"type": "group", "fields": 1}, {"type": "money"}, 5, {"type": "stars"})
    [result] = validators.call_both([("validateForm", form)])
    assert {error["code"] for error in result["errors"]} == {"missing-key", "wrong-type", "unknown-type"}


def test_answer_rules_read_the_field_and_outer_answers(validators):
    costs = [(1.5, "JPY"), (70, "EUR"), (170, "EUR"), (-1, "USD"), (50, "EUR")]
    answers = {"budget": 50, "items": [{"cost": {"amount": amount, "currency": code}} for amount, code in costs]}
    [result] = validators.call_both([("validateAnswers", BUDGET_FORM, answers)])
    assert list_errors(result) == [
        ("items[0].cost.amount", "no-decimals", "Enter whole yen."),
        ("items[1].cost", "over-budget", "The budget is 50."),
        ("items[2].cost", "limit", "At most 100 EUR."),
        ("items[3].cost.amount", "minimum", "Enter 0 or more."),
        ("items[3].cost.currency", "option", "Choose one of the options."),
    ]


def test_rules_on_object_parts_read_their_siblings(validators):
    form = build_form(build_field("address"))
    calls = [("validateAnswers", form, {"x": {"country": country, "zip": "1"}}) for country in ("US", "DE")]
    assert list(map(list_errors, validators.call_both(calls))) == [
        [("x.zip", "zip", "Enter five digits."), ("x.state", "state", "Enter the state.")],
        [],
    ]


def test_rule_that_reads_entries_runs_once_on_the_whole_list(validators):
    members = [build_field("number", "age"), build_field("text", "guardian")]
    form = build_form(
        build_field("party", "party", multiple=True, fields=members),
        build_field("select", "many", multiple=True, options=FOUR_OPTIONS[2:]),
        build_field("select", "one", options=FOUR_OPTIONS[2:]),
    )
    invalid_answers = {"party": [{"age": 15}, {"age": 3}], "many": ["c", "none"], "one": "none"}
    valid_answers = {"party": [{"age": 15}, {"age": 30}], "many": ["none"], "one": "c"}
    results = validators.call_both([("validateAnswers", form, answers) for answers in (invalid_answers, valid_answers)])
    assert [error[:2] for error in list_errors(results[0])] == [
        ("party[1].guardian", "no-guardian"),
        ("party", "no-adult"),
        ("many", "exclusive"),
    ]
    assert results[1]["data"] == valid_answers


def test_sum_adds_decimals_without_binary_rounding_errors(validators):
    members = [build_field("number", "age"), build_field("number", "share")]
    form = build_form(build_field("party", multiple=True, fields=members))
    calls = [("validateAnswers", form, {"x": [{"share": 0.1}, {"age": 30}, {"share": share}]}) for share in (0.2, 0.7)]
    assert list(map(list_errors, validators.call_both(calls))) == [[], [("x", "shares", "The total is 0.8.")]]


def test_operators_decide_visibility_and_ignore_values_of_other_types(validators):
    text_form = build_conditional_form(build_field("text"), longerThan=2)
    number_form = build_conditional_form(build_field("number"), between=[1, 2])
    cases = [
        (text_form, "abc"),
        (text_form, "😀😀"),
        (text_form, 500),
        *((number_form, number) for number in (1, 2.5, True)),
    ]
    results = validators.call_both([("getVisibleFields", form, {"x": value}) for form, value in cases])
    assert ["y" in visible_ids for visible_ids in results] == [True, False, False, True, False, False]
    errors = fw.Surface(spec=SPEC).validate(build_conditional_form(build_field("number"), longerThan=2)).errors
    assert list_paths_and_codes(errors) == [("fields[1].showIf.longerThan", "impossible-condition")]


def test_narrowing_removes_only_the_rules_of_disabled_features_and_types():
    surface = fw.Surface(spec=SPEC, field_types=["money", "number", "group", "file"], features={"budgets": False})
    answers = {"budget": 1, "items": [{"cost": {"amount": amount, "currency": "EUR"}} for amount in (70, 170)]}
    assert list_paths_and_codes(surface.validate_answers(BUDGET_FORM, answers).errors) == [("items[1].cost", "limit")]
    errors = surface.validate(build_form(build_field("file"), build_field("file", "y"))).errors
    assert list_paths_and_codes(errors) == [("", "too-many-uploads")]


def test_built_in_example_that_violates_a_host_rule_is_removed():
    field_types = fw.Surface(spec=SPEC).spec.field_types
    assert [example["id"] for example in fw.Surface(spec="rich").spec.field_types["rank"].examples] == ["priorities"]
    assert (field_types["rank"].examples, len(field_types["text"].examples)) == ((), 2)


def test_built_in_check_operator_message_and_secret_are_replaced_in_yaml(host):
    host.write_file(
        "s.yaml",
        """
        name: s
        version: 1.0.0
        extends: formloom
        messages: {required: Pflichtfeld.}
        question: {secret: field.id == "iban"}
        operators: {equals: {expression: 'isString(self) && isString(operand) ? lowerAscii(self) == operand : false'}}
        namedRules: {notBelow: {message: Reversed.}}
        answerChecks:
          number: [{code: unlucky, expression: self != 13, message: Not 13.}]
        """,
    )
    surface = fw.Surface(spec="s.yaml")
    fields = [build_field("text", "password", validation={"required": True}), build_field("number", "iban")]
    questionnaire = surface.questionnaire(build_form(*fields))
    assert [error.message for error in questionnaire.validate({"iban": 13}).errors] == ["Pflichtfeld.", "Not 13."]
    assert [question.secret for question in questionnaire.questions.values()] == [False, True]
    assert surface.get_visible_fields(build_conditional_form(build_field("text"), equals="a"), {"x": "A"}) == ["x", "y"]
    [error] = surface.validate(build_form(build_field("number", validation={"min": 2, "max": 1}))).errors
    assert error.message == "Reversed."


def test_generated_python_passes_strict_mypy(validators, request):
    cache_option = f"--cache-dir={request.config.rootpath / '.mypy_cache'}"
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", cache_option, validators.directory / "validator.py"],
        cwd=request.config.rootpath,
        check=True,
    )


def test_generated_javascript_and_declarations_pass_strict_tsc(validators, request, tmp_path):
    # The runtime's declarations omit the functions that only generated code calls, so this checks against its source.
    typescript_directory = request.config.rootpath / "typescript"
    source = (validators.directory / "validator.js").read_text(encoding="utf-8")
    runtime_path = json.dumps(str(typescript_directory / "src/runtime/index.js"))
    (tmp_path / "validator.mjs").write_text(source.replace('"../runtime.js"', runtime_path), encoding="utf-8")
    config = {
        "extends": str(typescript_directory / "tsconfig.json"),
        "compilerOptions": {"allowJs": True, "checkJs": True, "rootDir": tmp_path.anchor, "skipLibCheck": False},
        "include": ["validator.mjs", str(validators.directory / "validator.d.ts")],
    }
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    subprocess.run([TSC, "--project", tmp_path], check=True)
