"""Test the CEL subset against cel-python, and the diagnostics of invalid expressions."""

import json
from random import Random

import celpy
import pytest

import formwright as fw
from tests.support.forms import build_field, build_form
from tests.support.generated_validators import GeneratedValidators

SPEC_HEADER = "name: s\nversion: 1.0.0\nextends: rich\n"
ANSWER = {
    "type": "object",
    "properties": {
        "count": {"type": "integer"},
        "text": {"type": "string"},
        "flag": {"type": "boolean"},
        "numbers": {"type": "array", "items": {"type": "integer"}},
        "note": {"type": "string"},
    },
    "required": ["count", "text", "flag", "numbers"],
}
VALUES = [
    {"count": 0, "text": "a", "flag": False, "numbers": [0]},
    {"count": 2, "text": "ab😀", "flag": True, "numbers": [1, 2, 3], "note": "b"},
    {"count": -3, "text": "é\"'\\\n", "flag": True, "numbers": [-3, 2], "note": "ab"},
    {"count": 1, "text": "\uffff", "flag": False, "numbers": [2, 2, 0, 5]},
]
# Each placeholder is a nonterminal. The first entry of a pair lists the leaves.
GRAMMAR = {
    "integer": (
        ["0", "1", "2", "self.count", 'self["count"]'],
        [
            *("{integer} + {integer}", "{integer} - {integer}", "{integer} * {integer}", "-({integer})"),
            *("size({string})", "({list}).size()", "({boolean} ? {integer} : {integer})"),
            "(size(self.numbers) > 1 ? self.numbers[1] : {integer})",
        ],
    ),
    "string": (
        ['"a"', "'b'", '""', '"😀"', r'"\uffff"', r'"\"\\\n"', r'r"\n"', "self.text"],
        ["{string} + {string}", "({boolean} ? {string} : {string})", "(has(self.note) ? self.note : {string})"],
    ),
    "list": (
        ["self.numbers", "[1, 2]"],
        ["[{integer}, {integer}]", "({list}).filter(n, n > {integer})", "({list}).map(m, m * {integer})"],
    ),
    "boolean": (
        ["self.flag", "has(self.note)", '"note" in self', "true", "false"],
        [
            *(
                f"{{{kind}}} {symbol} {{{kind}}}"
                for kind in ("integer", "string")
                for symbol in ["==", "!=", "<", "<=", ">", ">="]
            ),
            *("{boolean} && {boolean}", "{boolean} || {boolean}", "{boolean} || {boolean} && {boolean}"),
            *("!({boolean})", "({boolean}) == ({boolean})", "({boolean} ? {boolean} : {boolean})"),
            *("{integer} in {list}", '{string} in ["a", {string}]', "{list} == {list}"),
            *("({list}).all(k, k < {integer})", "({list}).exists(k, k == {integer} || {boolean})"),
            *(f"string({{string}}).{method}({{string}})" for method in ("startsWith", "endsWith", "contains")),
            '({string}).matches("^a[b-c]*")',
        ],
    ),
}


def generate_expression(random, kind, depth):
    leaves, productions = GRAMMAR[kind]
    if depth == 0:
        return random.choice(leaves)

    class Operands(dict):
        def __missing__(self, operand_kind):
            return generate_expression(random, operand_kind, random.randrange(depth))

    return random.choice(productions).format_map(Operands())


def test_random_expressions_match_cel_python_in_both_languages(tmp_path):
    random = Random(0)
    expressions = [generate_expression(random, "boolean", 4) for _ in range(150)]
    rules = [
        {"code": f"rule-{index}", "expression": source, "message": "False."} for index, source in enumerate(expressions)
    ]
    # One field type for every 50 rules keeps the errors of one answer below their cap.
    field_types = {f"t{start}": {"answer": ANSWER | {"rules": rules[start : start + 50]}} for start in (0, 50, 100)}
    spec = {"name": "s", "version": "1.0.0", "extends": "formloom", "fieldTypes": field_types}
    (tmp_path / "s.json").write_text(
        json.dumps(spec, ensure_ascii=False).replace("\uffff", r"\uffff"), encoding="utf-8"
    )
    calls = [
        ("validateAnswers", build_form(build_field(name)), {"x": value}) for value in VALUES for name in field_types
    ]
    results = GeneratedValidators(tmp_path, "s.json").call_both(calls)
    actual = {
        (index // len(field_types), expressions[int(error["code"].removeprefix("rule-"))])
        for index, result in enumerate(results)
        for error in result["errors"]
    }
    environment = celpy.Environment()
    programs = {source: environment.program(environment.compile(source)) for source in expressions}
    expected = {
        (index, source)
        for index, value in enumerate(VALUES)
        for source, program in programs.items()
        if not program.evaluate({"self": celpy.json_to_cel(value)})
    }
    assert actual == expected
    assert 0.3 < len(expected) / (len(VALUES) * len(programs)) < 0.7


INVALID_EXPRESSIONS = [
    # The expression, the text at which the diagnostic points, its rule, and a part of its message.
    ("size(self.feilds) < 3", "feilds", "unknown-key", 'Did you mean "fields"?'),
    ("self.fields.all(f, !has(f.lable))", "lable", "unknown-key", 'Did you mean "label"?'),
    ('self.fields.all(f, f.type != "fiel")', "!=", "unknown-value", 'Did you mean "file"?'),
    ('self.fields.all(f, f.type in ["text", "fiel"])', '"fiel"', "unknown-value", 'Did you mean "file"?'),
    ("slef.version == 1", "slef", "unknown-name", 'Did you mean "self"?'),
    ("self.version != null", "null", "unknown-name", "use has()"),
    ('self.version.startWith("1")', "startWith", "unknown-function", 'Did you mean "startsWith"?'),
    ("size(self.title) > 3", "title", "optional-key", "has(self.title)"),
    ('self.fields[1].id == "a"', "[", "optional-key", "size(self.fields) > 1"),
    ("self.fields.filter(f, true).all(f, size(f.options) > 1)", "options", "optional-key", "has(f.options)"),
    ('self.fields.all(f, f.type in ["text", "radio"] && size(f.options) > 1)', "options", "optional-key", "has("),
    ('self.fields.filter(f, false || f.id == "a")[0].id == "a"', "[", "optional-key", "may be absent"),
    ('self.fields.all(f, f.type != "radio" || f.options[0].value == "a")', "[", "optional-key", "size(f.options) > 0"),
    ("sum(self.fields) > 1", "fields", "wrong-type", "list of numbers"),
    ("size(self.fields)", "size", "wrong-type", "Expected boolean"),
    ("self.version > 1", ">", "wrong-type", "cannot compare string with number"),
    ("size(self.fields, 1) > 1", "size", "wrong-type", "got 2"),
    ('self.version.matches("(")', '"("', "bad-value", "Invalid pattern"),
    ("size(self.fields) = 1", "=", "expression-syntax", 'Write "=="'),
    ("true and false", "and", "expression-syntax", 'Write "&&"'),
    ("true && not has(self.title)", "not", "expression-syntax", 'Write "!"'),
    ("size(self.fields) / 2 > 1", "/", "expression-syntax", "Division is not supported"),
    (r'self.version.matches("\d")', "\\", "expression-syntax", "raw string"),
]


def compile_diagnostics(host, spec):
    host.write_file("s.yaml", SPEC_HEADER + spec)
    with pytest.raises(fw.CompileError) as raised:
        fw.Surface(spec="s.yaml")
    return raised.value.diagnostics


def build_form_rules(expressions):
    return "form:\n  rules:\n" + "".join(
        f"    - code: c\n      message: M\n      expression: >-\n        {source}\n" for source in expressions
    )


def test_invalid_expression_is_reported_at_its_line_and_column(host):
    diagnostics = compile_diagnostics(host, build_form_rules(case[0] for case in INVALID_EXPRESSIONS))
    for index, (diagnostic, case) in enumerate(zip(diagnostics, INVALID_EXPRESSIONS, strict=True)):
        source, token, rule, message_part = case
        location = (diagnostic.location.line, diagnostic.location.column)
        assert (*location, diagnostic.rule) == (9 + 4 * index, 9 + source.index(token), rule), source
        assert message_part in diagnostic.message


def test_type_tests_and_filters_make_optional_keys_readable(host):
    expressions = [
        'self.fields.all(f, f.type != "radio" || size(f.options) < 2)',
        'self.fields.all(f, !(f.type in ["radio", "select"]) || size(f.options) < 2)',
        'self.fields.all(f, f.type == "radio" || f.type == "select" ? size(f.options) < 2 : true)',
        'self.fields.filter(f, f.type == "radio").all(f, size(f.options) < 2)',
        'self.fields.filter(f, has(f.options)).filter(g, g.id != "").all(h, size(h.options) < 2)',
        'self.fields[0].type != "radio"',
    ]
    host.write_file("s.yaml", SPEC_HEADER + build_form_rules(expressions))
    assert len(fw.Surface(spec="s.yaml").validate(build_form(build_field("radio"))).errors) == len(expressions)
    assert fw.Surface(spec="s.yaml", field_types=["text"]).validate(build_form(build_field("text"))).success


def test_answer_rule_diagnostics_cover_enum_values_placeholders_and_scope(host):
    spec = """fieldTypes:
  country:
    answer:
      type: string
      enum: [US, DE]
      rules:
        - {code: a, expression: self != "USA", message: M}
        - {code: b, expression: self != "US", message: "Not {feild.label}."}
        - {code: c, expression: size(entries) > 1, message: M}
"""
    diagnostics = compile_diagnostics(host, spec)
    assert [(error.location.line, error.location.column, error.rule) for error in diagnostics] == [
        (10, 38, "unknown-value"),
        (11, 62, "unknown-name"),
        (12, 38, "unknown-name"),
    ]
