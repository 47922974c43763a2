import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

import formwright as fw
from formwright.emit.artifacts import TARGETS
from formwright.frontend.inheritance import BUILT_IN_SPECS
from formwright.ir.rules import ANSWER_CHECK_NAMES
from formwright.ir.serialization import BUILT_IN_SURFACES

SPEC_HEADER = "name: s\nversion: 1.0.0\nextends: formloom\n"


def load_meta_schema(name):
    return json.loads((files("formwright") / "spec" / f"{name}.schema.json").read_text())


def test_all_config_and_spec_errors_are_reported_and_nothing_is_written(host):
    host.write_file(
        "formwright.yaml",
        """
        spec: s.yaml
        surfaces:
          a: {fieldtypes: [text], features: {showif: false, sections: no}}
          b: {fieldTypes: [Text, stars], maxFields: 0}
          ../x: {}
          c: {fieldTypes: []}
          c: {}
        """,
    )
    host.write_file(
        "s.yaml",
        """
        name: s
        version: 1.10
        extends: formloom
        fieldTypes:
          rating:
            properties:
              y: {ref: Opton}
              z: {type: string, rules: [{notBelow: w}]}
            anwser: {type: integer}
          stars:
            properties: {max: {type: integer, maximum: 5}}
            answer: {type: integer}
            examples:
              - {id: a, type: stars, label: A, max: 7}
        """,
    )
    result = host.run_command("generate")
    assert result.stderr.splitlines() == [
        'formwright.yaml:3:7: error[unknown-key]: Unknown key "fieldtypes". Did you mean "fieldTypes"?',
        'formwright.yaml:3:38: error[unknown-feature]: Unknown feature "showif". Did you mean "showIf"?',
        'formwright.yaml:3:53: error[wrong-type]: "sections" must be true or false, not a string.',
        'formwright.yaml:4:20: error[unknown-field-type]: Unknown field type "Text". Did you mean "text"?',
        "formwright.yaml:4:34: error[empty-surface]: maxFields must be at least 1, got 0.",
        'formwright.yaml:5:3: error[bad-name]: "../x" is not a valid name. '
        "Use up to 64 letters, digits, - and _, starting with a letter.",
        "formwright.yaml:6:7: error[empty-surface]: fieldTypes is empty, so no form is valid.",
        'formwright.yaml:7:3: error[duplicate-key]: "c" is already defined on line 6.',
        's.yaml:2:1: error[wrong-type]: "version" must be a string, not a number. Write three numbers, such as 1.0.0.',
        's.yaml:7:11: error[unknown-shape]: Unknown shape "Opton". Did you mean "Option"?',
        's.yaml:8:25: error[misplaced-rule]: "notBelow" belongs on a number or a date beside another, "w".',
        's.yaml:9:5: error[unknown-key]: Unknown key "anwser". Did you mean "answer"?',
        "s.yaml:14:40: error[bad-example]: max: 7 does not fit here. Write 5 or less.",
        "13 errors; nothing was written.",
    ]
    assert result.exit_code == 1
    assert not Path("generated").exists()


def make_field_type_spec(properties="{}", answer="{type: string}", extra_keys=""):
    return f"{SPEC_HEADER}fieldTypes:\n  t: {{properties: {properties}, answer: {answer}, {extra_keys}}}\n"


def make_chained_shapes_spec(count, keys):
    shapes = {f"S{index}": {"properties": {key: {"ref": f"S{index + 1}"} for key in keys}} for index in range(count)}
    return make_field_type_spec("{a: {ref: S0}}") + f"shapes: {json.dumps(shapes | {f'S{count}': {'type': 'string'}})}"


@pytest.mark.parametrize(
    ("rule", "spec"),
    [
        ("missing-key", "name: s\nversion: 1.0.0\n"),
        ("missing-key", f"{SPEC_HEADER}fieldTypes: {{t: {{guide: x}}}}"),
        ("missing-key", make_field_type_spec("{a: {description: x}}")),
        ("missing-key", make_field_type_spec("{a: {type: array}}")),
        ("missing-key", make_field_type_spec(answer="{type: array}")),
        ("missing-key", make_field_type_spec("{a: {type: number}}", "{type: number, step: {from: a}}")),
        ("missing-rule", make_field_type_spec("{a: {type: string}}", "{type: string, pattern: {from: a}}")),
        ("wrong-type", "- a list"),
        ("wrong-type", "# nothing"),
        ("wrong-type", make_field_type_spec("{a: {type: string, enum: [a, 1.10]}}")),
        ("wrong-type", make_field_type_spec("{a: {type: string}}", "{type: integer, maximum: {from: a}}")),
        ("wrong-type", make_field_type_spec("{a: {type: integer}}", "{type: integer, maximum: {from: a, default: x}}")),
        ("conflict", make_field_type_spec("{a: {type: integer, minimum: 5, maximum: 1}}")),
        ("conflict", make_field_type_spec("{a: {type: string, ref: Option}}")),
        ("conflict", make_field_type_spec("{a: {type: object, open: true, forbidden: {b: Never.}}}")),
        ("conflict", make_field_type_spec("{a: {type: string, minimum: 1}}")),
        ("conflict", make_field_type_spec(answer="{type: boolean, pattern: x}")),
        ("conflict", f'{SPEC_HEADER}formVersion: "2.0"'),
        ("bad-value", make_field_type_spec("{a: {type: string, pattern: '(?=x)'}}")),
        ("bad-value", make_field_type_spec(answer="{type: string, pattern: '('}")),
        ("bad-value", make_field_type_spec(answer="{type: string, pattern: {from: validation.pattern, default: '('}}")),
        (
            "bad-value",
            make_field_type_spec(answer="{step: {from: validation.step, default: 0}}", extra_keys="like: number"),
        ),
        ("wrong-type", make_field_type_spec(answer="{type: integer, enum: [a]}")),
        ("wrong-type", make_field_type_spec("{a: {items: {type: integer}}}", "{type: string, enum: {from: a}}")),
        ("conflict", make_field_type_spec(answer="{type: integer, minimum: 5, maximum: 2}")),
        ("conflict", make_field_type_spec(answer="{type: string, minItems: 2}")),
        ("conflict", make_field_type_spec(answer="{maxLength: {from: hints.rows}}", extra_keys="like: text")),
        ("conflict", make_field_type_spec("{a: {items: {type: string, feature: showIf}}}")),
        ("conflict", make_field_type_spec("{a: {anyOf: [{type: number}, {const: b, feature: showIf}]}}")),
        ("conflict", f"{SPEC_HEADER}shapes: {{A: {{type: string, feature: showIf}}}}"),
        ("core-key", make_field_type_spec("{validation: {type: string}}")),
        ("core-key", f"{SPEC_HEADER}shapes: {{Condition: {{properties: {{above: {{type: number}}}}, type: object}}}}"),
        ("bad-name", make_field_type_spec("{'a b': {type: string}}")),
        ("unknown-feature", make_field_type_spec("{a: {type: string, feature: nope}}")),
        ("unknown-property", make_field_type_spec(extra_keys="required: [nope]")),
        ("unknown-property", make_field_type_spec("{a: {type: string, needs: nope}}")),
        ("unknown-property", make_field_type_spec(answer="{type: integer, maximum: {from: nope}}")),
        ("unknown-field-type", make_field_type_spec(extra_keys="like: Radio")),
        ("unknown-value", f"{SPEC_HEADER}format: 2"),
        ("like-cycle", make_field_type_spec(extra_keys="like: t")),
        ("shape-cycle", f"{SPEC_HEADER}shapes: {{A: {{ref: B}}, B: {{anyOf: [{{ref: A}}, {{type: string}}]}}}}"),
        ("name-taken", f"{SPEC_HEADER}shapes: {{Literal: {{type: string}}}}"),
        ("name-taken", f"{SPEC_HEADER}fieldTypes: {{Text: {{answer: none}}}}"),
        ("core-key", make_field_type_spec("{id: {type: integer}}")),
        ("core-key", make_field_type_spec("{type: {type: string}}")),
        ("core-key", make_field_type_spec("{inner: {ref: FormField}}")),
        ("misplaced-rule", make_field_type_spec("{a: {type: integer, rules: [regex]}}")),
        ("bad-example", make_field_type_spec(extra_keys="examples: [{id: a, type: text, label: A}]")),
        ("bad-example", make_field_type_spec(extra_keys="examples: [{id: a, type: t, label: A, lable: B}]")),
        (
            "bad-example",
            f"{SPEC_HEADER}fieldTypes: {{date: {{examples: [{{id: a, type: date, label: A, defaultValue: x}}]}}}}",
        ),
        ("extends-cycle", "name: s\nversion: 1.0.0\nextends: s.yaml"),
        ("spec-not-found", "name: s\nversion: 1.0.0\nextends: Formloom"),
        ("duplicate-key", f"{SPEC_HEADER}name: t"),
        ("syntax", f"{SPEC_HEADER}features:\n\tx: {{}}"),
        ("syntax", f"{SPEC_HEADER}---\nname: t"),
        ("syntax", f"{SPEC_HEADER}guide: {{a: .inf}}"),
        ("syntax", f"{SPEC_HEADER}fence: !!python/name:os.system x"),
        ("too-deep", "[" * 5000),
        ("too-deep", "a: &a [*a]"),
        (
            "too-large",
            "a0: &a0 [x]\n"
            + "".join(f"a{index + 1}: &a{index + 1} [*a{index}, *a{index}, *a{index}]\n" for index in range(30)),
        ),
        ("too-large", make_field_type_spec("{a: " + "{items: " * 25 + "{properties: {b: {type: string}}}" + "}" * 26)),
        ("too-large", make_chained_shapes_spec(40, "ab")),
        ("too-large", make_chained_shapes_spec(500, "a")),
        ("too-large", "#" * (4 * 2**20 + 1)),
    ],
    ids=lambda value: value[-30:],
)
def test_invalid_spec_reports_expected_rule(host, rule, spec):
    host.write_file("s.yaml", spec)
    with pytest.raises(fw.CompileError) as raised:
        fw.Surface(spec="s.yaml")
    assert {diagnostic.rule for diagnostic in raised.value.diagnostics} == {rule}


@pytest.mark.parametrize(
    ("spec", "hint"),
    [
        (make_field_type_spec(answer="string"), "Write a mapping, such as {type: string}"),
        (f"{SPEC_HEADER}guide:\n  a: `b` is c", "quote text"),
        (f"{SPEC_HEADER}guide:\n  a: Say this: that", "quote text"),
        (make_field_type_spec(extra_keys="guide: One, two"), '"two". Inside {...}, a comma ends a value'),
        (make_field_type_spec(extra_keys="guide: Write [a]"), "quote text that contains brackets"),
        (
            SPEC_HEADER.replace("formloom", "rich") + "shapes: {GtCondition: {properties: {a: {type: string}}}}",
            "s.yaml:4:10: error[name-taken]",
        ),
        (
            make_field_type_spec(
                answer='{type: string, format: date, rules: [{code: a, expression: self >= "2027-1-1", message: A}]}'
            ),
            '"2027-1-1" would be compared as text',
        ),
        (
            make_field_type_spec(
                answer="{type: object, properties: {city: {type: string}},"
                " rules: [{code: a, expression: has(self.city), path: [citty], message: A}]}"
            ),
            'Unknown property "citty". Did you mean "city"?',
        ),
    ],
)
def test_common_error_includes_hint(host, spec, hint):
    host.write_file("s.yaml", spec)
    with pytest.raises(fw.CompileError) as raised:
        fw.Surface(spec="s.yaml")
    assert hint in str(raised.value)


def test_generate_in_project_subdirectory_requires_config_option(host, monkeypatch):
    host.write_file("formwright.yaml", "surfaces: {small: {maxFields: 1}}")
    Path("tests").mkdir()
    monkeypatch.chdir("tests")
    assert "inside a project" in host.run_command("generate").stderr
    assert not Path("generated").exists()
    host.run_generate("--config", ".")


def test_json_lines_and_github_annotations(host):
    host.write_file("a,b/formwright.yaml", '"50%\\n::stop": 1')
    [line] = host.run_command("generate", "-c", "a,b", "--format", "json").stdout.splitlines()
    assert json.loads(line).items() >= {"path": "a,b/formwright.yaml", "line": 1, "rule": "unknown-key"}.items()
    [line] = host.run_command("generate", "-c", "a,b", "--format", "github").stdout.splitlines()
    assert line.startswith('::error file=a%2Cb/formwright.yaml,line=1,col=1,title=unknown-key::Unknown key "50%25%0A::')


def test_meta_schemas_are_valid_and_match_code_constants():
    spec, config = load_meta_schema("spec"), load_meta_schema("config")
    jsonschema.Draft202012Validator.check_schema(spec)
    jsonschema.Draft202012Validator.check_schema(config)
    assert tuple(spec["properties"]["answerChecks"]["properties"]) == ANSWER_CHECK_NAMES
    assert config["properties"]["providers"]["items"]["enum"] == list(fw.PROVIDERS)
    assert config["$defs"]["targets"]["items"]["enum"] == list(TARGETS)
    assert tuple(BUILT_IN_SURFACES) == BUILT_IN_SPECS
