"""Test each format of model output, beyond its one example in tests/cases."""

import json

import pytest

import formwright as fw

FIELD = {"id": "a", "type": "text", "label": "A"}
FORM = {"version": "1.2", "fields": [FIELD]}
TEXT = json.dumps(FORM)
FIELDS = json.dumps([FIELD])
OTHER = json.dumps(FORM | {"title": "Other"})
TOOL = "formloom_collect"


def parse_output(output, **options):
    return fw.Surface().parse(output, **options)


def get_codes(problems):
    return [problem.code for problem in problems]


def build_form_with_field(**keys):
    return {"version": "1.2", "fields": [FIELD | {"id": "z"}, FIELD | keys]}


def build_text_with_members(members):
    """Return the text of FORM, with the source text `members` at the end of its field."""
    return f"{TEXT[:-3]}, {members}}}]}}"


@pytest.mark.parametrize(
    ("output", "repairs"),
    [
        (TEXT.encode(), []),
        (bytearray(TEXT.encode("utf-8-sig")), []),
        (f"```formloom\n{TEXT}\n```", []),
        (f"Sure:\r\n\r\n````JSON \r\n{TEXT}\r\n````\r\n", []),
        (f"~~~json\n{TEXT}\n~~~", []),
        (f"```formloom {TEXT}```", []),
        (f"```formloom\n// the form\n{TEXT}\n```", []),
        (f"```formloom\n{TEXT}", ["unclosed-fence"]),
        (f'```json\n{{"debug": true}}\n```\n{TEXT}', ["surrounding-text"]),
        (f"```js\nconst a = {{b: c(), d: `e`}};\n```\n```json\n{TEXT}\n```", []),
        (f"It's {{ or }}, isn't it? \"{TEXT}\" {{x}}", ["surrounding-text"]),
        (f"No `<think>` here. {TEXT}", ["surrounding-text"]),
        (f"```json\n{OTHER}\n```\n```formloom\n{TEXT}\n```", ["other-form"]),
        (f'Shape: {{"fields": [...]}}\n```json\n{TEXT}\n```', ["other-form"]),
        (f"```formloom\n{TEXT}\n```\nThat is {TEXT}", []),
        (f"{TEXT}\n{TEXT}", ["repeated-form", "surrounding-text"]),
        (f"Draft: {OTHER}</think>```json\n{TEXT}\n```", ["reasoning"]),
        (f'Draft: {{"fields": [ </think>```json\n{TEXT}\n```', ["reasoning"]),
        (f"```thinking\nTry {OTHER}\n```\n{TEXT}", ["reasoning", "surrounding-text"]),
        (f"````Reasoning\r\n```json\r\n{OTHER}\r\n```\r\n````\r\n```json\r\n{TEXT}\r\n```", ["reasoning"]),
        (f"[THINK]{OTHER}[/THINK]```json\n{TEXT}\n```", ["reasoning"]),
        (f"```json\n{TEXT}\n```<Reasoning>not {OTHER}</Reasoning>", ["reasoning"]),
        (f"analysisTry {OTHER}assistantfinal{TEXT}", ["reasoning", "surrounding-text"]),
        (f"<|channel|>commentary to=functions.{TOOL} <|constrain|>json<|message|>{TEXT}<|call|>", ["surrounding-text"]),
        (f'[TOOL_CALLS][{{"name": "{TOOL}", "arguments": {TEXT}}}]', ["surrounding-text", "wrapper"]),
        (f"<function={TOOL}>{TEXT}</function>", ["surrounding-text"]),
        (json.dumps(TEXT), ["quoted-json"]),
        ([FORM], ["wrapper"]),
        ({"thought": "Ask for a.", "form": FORM}, ["other-keys", "wrapper"]),
        ({"arguments": TEXT}, ["wrapper"]),
        ({"name": f"mcp__forms__{TOOL}", "parameters": FORM}, ["wrapper"]),
        ({"fields": FORM}, ["wrapper"]),
        ({"type": "object", "properties": FORM}, ["other-keys", "wrapper"]),
        (f"[{TOOL}(version='1.2', fields={[FIELD]})]", ["surrounding-text", "bare-key", "quotes"]),
        (
            f'<invoke name="{TOOL}"><parameter name="fields">{FIELDS}</parameter></invoke>',
            ["call-tags", "quoted-json", "missing-version"],
        ),
        (
            f"<tool_call>{TOOL}\n<arg_key>fields</arg_key>\n<arg_value>{FIELDS}</arg_value>\n</tool_call>",
            ["call-tags", "quoted-json", "missing-version"],
        ),
        (TEXT.replace("}]", "}, // the only one\n]"), ["trailing-comma", "comment"]),
        (
            f"<function={TOOL}><parameter=title>null</parameter><parameter=fields>{FIELDS}</parameter></function>",
            ["call-tags", "filler", "quoted-json", "missing-version"],
        ),
        (TEXT.replace(": ", ":\xa0"), ["space"]),
        (TEXT.replace("{", "{ // one\r"), ["comment"]),
        (TEXT.replace('"A"', '"A" // name, email, etc.\n'), ["comment"]),
        (TEXT.replace("{", "{ /* for {name} */", 1), ["comment"]),
        (f"```json\n{json.dumps({'fields': [json.dumps(FIELD)]})}\n```", ["quoted-json", "missing-version"]),
        (build_text_with_members("description: undefined"), ["bare-key", "literal", "filler"]),
        (FORM | {"fields": [json.dumps(FIELD)]}, ["quoted-json"]),
        (FORM | {"fields": str([FIELD])}, ["quoted-json", "quotes"]),
        (FORM | {"version": None}, ["missing-version"]),
    ],
)
def test_the_form_is_found_and_each_repair_listed(output, repairs):
    result = parse_output(output)
    assert (result.form, get_codes(result.repairs), get_codes(result.warnings)) == (FORM, repairs, [])


@pytest.mark.parametrize(
    "label",
    ["</think>", "<think>", "```json", "a, ]", "/* b */ // c", "...", "True", "{'a': 1}", "[1]", "12", "\\u003a"],
)
@pytest.mark.parametrize("template", ["%s", "Look: %s", "<think>Hm.</think>```formloom\n%s\n```"])
@pytest.mark.parametrize("serialize", [json.dumps, repr])
def test_string_content_is_preserved(label, template, serialize):
    assert parse_output(
        template % serialize(build_form_with_field(label=label, hints=None))
    ).form == build_form_with_field(label=label)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r'"^\d+\.\d$"', r"^\d+\.\d$"),
        (r"'^\w+\/\s$'", r"^\w+/\s$"),
        (r'"^[^\n\"]\d"', r'^[^\n"]\d'),
        (r'r"\b\d\\"', r"\b\d\\"),
        (r'"[\x20-\x7e]"', r"[\x20-\x7e]"),
    ],
)
def test_lone_backslashes_in_pattern_are_preserved(source, expected):
    result = parse_output(build_text_with_members(f'"validation": {{"pattern": {source}}}'))
    assert result.form["fields"][0]["validation"] == {"pattern": expected}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"type": "number", "min": "0", "rows": None}, {"type": "number", "validation": {"min": 0}}),
        ({"required": False, "validation": {"required": False}}, {"validation": {"required": False}}),
        ({"required": "true", "validation": {"required": True}}, {"validation": {"required": True}}),
        ({"required": True, "validation": '{"pattern": "a"}'}, {"validation": {"pattern": "a", "required": True}}),
        ({"required": True, "validation": {"required": None}}, {"validation": {"required": True}}),
        ({"rows": 3, "hints": {"custom": None}}, {"hints": {"custom": None, "rows": 3}}),
        ({"validation": {"required": None, "min": None}, "hints": {"width": None}, "accept": ""}, {}),
        ({"validation": "null", "showIf": {"field": "", "equals": None, "in": [], "allOf": []}}, {}),
        ({"showIf": {"field": "", "equals": "", "in": []}}, {}),
        ({"type": "file", "defaultValue": None, "maxSizeBytes": "10"}, {"type": "file", "maxSizeBytes": 10}),
        ({"type": "number", "defaultValue": 0, "options": []}, {"type": "number", "defaultValue": 0}),
        ({"type": "boolean", "defaultValue": "false"}, {"type": "boolean", "defaultValue": False}),
        ({"showIf": {"field": "z", "equals": "1", "in": [], "not": None}}, {"showIf": {"field": "z", "equals": "1"}}),
        ({"showIf": {"field": "z", "equals": "", "in": ["1"]}}, {"showIf": {"field": "z", "in": ["1"]}}),
        ({"showIf": {"field": None, "allOf": [], "anyOf": None}}, {"showIf": {"allOf": []}}),
        ({"defaultValue": 7, "placeholder": 0}, {"defaultValue": "7", "placeholder": "0"}),
        (
            {"type": "radio", "options": [1, "{name}", "Other...", '{"value": 2, "label": "B"}']},
            {
                "type": "radio",
                "options": [
                    *({"value": word, "label": word} for word in ("1", "{name}", "Other...")),
                    {"value": "2", "label": "B"},
                ],
            },
        ),
    ],
)
def test_expected_shape_determines_repair(source, expected):
    result = parse_output(build_form_with_field(**source))
    assert (json.dumps(result.form, sort_keys=True), get_codes(result.warnings)) == (
        json.dumps(build_form_with_field(**expected), sort_keys=True),
        [],
    )
    assert {repair.path.partition(".")[0] for repair in result.repairs} == {"fields[1]"}


@pytest.mark.parametrize(
    ("output", "code"),
    [
        *((text, "no-form") for text in ("", "Hello!", "Use {a: b} or {'c'}.", "Type '{' first", "42", '"Hi"', None)),
        ('```json\n{"version": "1.0", "name": "left-pad"}\n```', "no-form"),
        ('Send {"fields": ["name"]} to the API.', "no-form"),
        ('{"temperature": 20}', "no-form"),
        (f"```thinking\n{TEXT}\n```\nWhat do you need?", "no-form"),
        (f"```thinking\n{TEXT}", "truncated"),
        (f"<think>{TEXT}</think>What do you need?", "no-form"),
        (f'<tool_call>{{"name": "search", "arguments": {TEXT}}}</tool_call>', "no-form"),
        (f"<function=search><parameter=fields>{FIELDS}</parameter></function>", "no-form"),
        ("```formloom\nversion: 1.2\nfields:\n  - id: a\n```", "syntax"),
        (TEXT[1:], "syntax"),
        (TEXT.replace('", "', '" "'), "syntax"),
        (TEXT.replace("}]", "},,]"), "syntax"),
        (TEXT.replace("}]}", "}}]"), "syntax"),
        (f'{TEXT}, "title": "Lost"}}', "syntax"),
        (f'{TEXT}, "persistent": true}}', "syntax"),
        (f"{TEXT}, {json.dumps(FIELD | {'id': 'lost'})}]}}", "syntax"),
        (f'{{"title": "The "best" one", "fields": {FIELDS}}}', "syntax"),
        (f'{TEXT} No: {{"title": "The "best" one", "fields": {FIELDS}}}', "syntax"),
        (build_text_with_members('"description": “B", "placeholder": "C”'), "syntax"),
        (build_text_with_members('"hints": {"rows": NaN}'), "syntax"),
        (build_text_with_members('"hints": {"rows": 1e999}'), "syntax"),
        (build_text_with_members('"hints": {"rows": 1/**/2}'), "syntax"),
        (build_text_with_members(r'"description": "\ud83d"'), "syntax"),
        (build_text_with_members(r'"description": "C:\data"'), "syntax"),
        (build_text_with_members(r'"description": "C:\x64"'), "syntax"),
        (build_text_with_members(r'"validation": {"pattern": "\b\d+\b"}'), "syntax"),
        (build_text_with_members(r'"validation": {"pattern": "\d\\.\d"}'), "syntax"),
        (f"```json\n{TEXT[:-1]}\n```", "truncated"),
        (f"{TEXT}\nBetter:\n```formloom\n", "truncated"),
        (f'```formloom\n{TEXT}\n```\nBetter: {{"vers', "truncated"),
        (f"{TEXT}<think>Wait", "truncated"),
        (f"<|channel|>analysis<|message|>{TEXT}", "truncated"),
        (f"<function={TOOL}><parameter=fields>{FIELDS}</parameter>", "truncated"),
        (f"<function={TOOL}>\n", "truncated"),
        (json.dumps(TEXT)[:-9], "syntax"),
        (FORM | {"fields": FIELDS[:-1]}, "truncated"),
        (FORM | {"fields": FIELDS + FIELDS}, "syntax"),
        (f"<function={TOOL}><parameter=title>A<parameter=fields>{FIELDS}</parameter></function>", "syntax"),
        (TEXT.replace("}]", "}, …]"), "elided"),
        (TEXT.replace("}]", "} /* more fields here */]"), "elided"),
        (TEXT.replace("}]", "},\n  // weitere Felder\n]"), "elided"),
        (build_text_with_members("...rest"), "elided"),
        (TEXT.replace("}]", "}, // 48 more\n]"), "elided"),
        (f"<think><analysis>Hm.</analysis> Perhaps {TEXT}", "truncated"),
        (json.dumps(FORM, indent=1).replace("\n", "\n> "), "syntax"),
        ("Required fields: [name, email]", "no-form"),
        (build_form_with_field(type="radio", options=["Jan", "Feb", "..."]), "elided"),
        (build_form_with_field(**{"...": "..."}), "elided"),
        (build_text_with_members('"label": "A"'), "duplicate-key"),
        (build_text_with_members("label: 'B'"), "duplicate-key"),
        (build_text_with_members(r'"l\u0061bel": "B"'), "duplicate-key"),
        (build_text_with_members(r'"label": "\u003a"'), "duplicate-key"),
        (f"```json\n{build_text_with_members(TEXT[1:-1] + ', ' + TEXT[1:-1])}\n```", "duplicate-key"),
        (f"<function={TOOL}>{f'<parameter=fields>{FIELDS}</parameter>' * 2}</function>", "duplicate-key"),
        (f"```formloom\n{TEXT}\n```\n```formloom\n{OTHER}\n```", "multiple-forms"),
        ([build_form_with_field(hints={"rows": 1}), build_form_with_field(hints={"rows": True})], "multiple-forms"),
        (fw.Surface().parameters, "schema-echo"),
        (build_form_with_field(validation={"required": "yes"}), "wrong-type"),
        (build_form_with_field(validation={"required": "1"}), "wrong-type"),
        (build_form_with_field(required="yes"), "wrong-type"),
        (build_form_with_field(label=3.10), "wrong-type"),
        (build_form_with_field(showIf={"field": "z", "equals": "a", "in": ["b"]}), "wrong-keys"),
    ],
)
def test_ambiguous_output_is_rejected(output, code):
    result = parse_output(output)
    assert (result.form, get_codes(result.errors)) == (None, [code])


def build_select_form(default, values=("a", "b"), **keys):
    options = [{"value": value, "label": value} for value in values]
    return build_form_with_field(type="select", options=options, defaultValue=default, **keys)


@pytest.mark.parametrize("mode", ["strict", "lenient"])
@pytest.mark.parametrize("custom", [False, True])
@pytest.mark.parametrize("serialize", [json.dumps, dict, repr])
@pytest.mark.parametrize(("source", "expected"), [('["a", "b"]', ["a", "b"]), ("['a']", ["a"]), ("[]", [])])
def test_quoted_default_list_is_decoded(source, expected, serialize, custom, mode):
    result = parse_output(serialize(build_select_form(source, multiple=True, allowCustom=custom)), forward_compat=mode)
    assert (result.form, result.warnings) == (build_select_form(expected, multiple=True, allowCustom=custom), [])
    assert ("fields[1].defaultValue", "quoted-json") in [repair[:2] for repair in result.repairs]


@pytest.mark.parametrize(
    "form",
    [
        build_select_form('["a"]', values=['["a"]', "a"], multiple=True),
        build_select_form("[draft] a", multiple=True, allowCustom=True),
        build_select_form('["a"]', allowCustom=True),
    ],
)
def test_string_default_that_resembles_list_is_preserved(form):
    assert parse_output(form).form == form


def test_non_finite_number_is_named_in_feedback():
    assert "JSON has no -Infinity" in parse_output(build_text_with_members('"hints": {"rows": -Infinity}')).feedback


def test_valid_form_is_returned_unchanged():
    form = build_form_with_field(description="", validation={})
    result = parse_output(json.dumps(form))
    assert (result.form, get_codes(result.repairs)) == (form, [])


def test_result_does_not_alias_input():
    form = build_form_with_field()
    parse_output(form).form["fields"].clear()
    assert form == build_form_with_field()


def test_lenient_mode_narrows_a_repaired_form():
    source = FORM | {"fields": [FIELD | {"hints": None}, {"id": "b", "type": "date", "label": "B"}]}
    result = fw.Surface(field_types=["text"]).parse(repr(source), forward_compat="lenient")
    assert (result.form, list(result.dropped_fields)) == (FORM, ["b"])


def test_top_level_object_is_neither_added_nor_dropped():
    rich = fw.Surface(spec="rich")
    assert rich.parse(FORM | {"respondent": {"intro": None}}).form == FORM | {"respondent": {}}
    assert rich.parse(FORM | {"required": True}).form == FORM


def test_repairs_follow_a_hosts_spec(tmp_path):
    (tmp_path / "acme.yaml").write_text(HOST_SPEC, encoding="utf-8")
    surface = fw.Surface(spec=str(tmp_path / "acme.yaml"))
    field = '{id: "a", type: "code", label: "A", size: "6", shape: "^\\d+$", tags: ["new"]}'
    result = surface.parse(f"```formloom\n{{fields: [{field}]}}\n```")
    assert result.form["fields"] == [
        FIELD | {"type": "code", "rules": {"size": 6, "shape": "^\\d+$"}, "tags": [{"name": "new"}]}
    ]


HOST_SPEC = """
name: acme
version: 1.0.0
extends: formloom
shapes:
  Tag: {type: object, shorthand: [name], properties: {name: {type: string}}, required: [name]}
fieldTypes:
  code:
    guide: A code.
    properties:
      tags: {type: array, items: {ref: Tag}}
      rules: {type: object, properties: {size: {type: integer}, shape: {type: string, rules: [regex]}}}
    answer: {type: string}
    examples: [{id: pin, type: code, label: PIN}]
"""


@pytest.mark.parametrize("prefix", ["x:", "｜DSML｜"])
def test_call_tags_may_have_a_namespace(prefix):
    argument = f'<{prefix}parameter name="fields" string="false">{FIELDS}</{prefix}parameter>'
    call = f'<{prefix}invoke name="{TOOL}">{argument}</{prefix}invoke>'
    assert parse_output(call).form == FORM
    assert {get_codes(parse_output(call[:end]).errors)[0] for end in range(call.index(">"), len(call))} == {"truncated"}


@pytest.mark.parametrize(("start", "end"), [("<|channel>thought\n", "<channel|>"), ('<think mode="deep">', "</think>")])
def test_draft_in_reasoning_is_ignored(start, end):
    assert parse_output(f"{start}{OTHER}{end}{TEXT}").form == FORM
    assert get_codes(parse_output(start + OTHER).errors) == ["truncated"]


def test_key_in_another_case_is_normalized():
    condition = {"field": "z", "notEmpty": True}
    result = parse_output(build_form_with_field(show_if=condition, Required=False, **{"default-value": "b"}))
    assert result.form == build_form_with_field(showIf=condition, defaultValue="b", validation={"required": False})
    assert get_codes(result.repairs).count("key-spelling") == 3
    assert parse_output(build_form_with_field(default_value="b", defaultValue=None)).form == build_form_with_field(
        defaultValue="b"
    )
    assert get_codes(parse_output(build_form_with_field(default_value="b", defaultValue="c")).errors) == [
        "conflicting-keys"
    ]
    assert get_codes(fw.Surface(features={"showIf": False}).parse(build_form_with_field(show_if=condition)).errors) == [
        "feature-off"
    ]


def test_pattern_with_slash_delimiters_is_rejected():
    assert get_codes(parse_output(build_form_with_field(validation={"pattern": "/^[a-z]+$/i"})).errors) == [
        "invalid-pattern"
    ]
    assert parse_output(build_form_with_field(validation={"pattern": "/docs/"})).success


def test_unwrapping_lists_discarded_keys():
    result = parse_output({"summary": "Two steps", "steps": [FORM]})
    assert (result.form, get_codes(result.repairs)) == (FORM, ["other-keys", "wrapper"])
    assert '"summary"' in result.repairs[0].message


@pytest.mark.parametrize("output", [[FIELD], FIELDS, f"Here:\n```json\n{json.dumps([FIELD], indent=2)}\n```"])
def test_bare_field_list_gets_feedback(output):
    assert 'with the list as its "fields"' in parse_output(output).feedback
    assert get_codes(parse_output(f"A field looks like {json.dumps(FIELD)}.").errors) == ["no-form"]


def test_enum_value_in_another_case_is_a_listed_repair():
    result = parse_output(build_form_with_field(type="BOOLEAN"))
    assert result.form == build_form_with_field(type="boolean")
    assert result.repairs == [("fields[1].type", "enum-case", 'Read "BOOLEAN" as "boolean".')]


def build_group(*fields):
    return {"id": "g", "type": "group", "label": "G", "fields": list(fields)}


@pytest.mark.parametrize("serialize", [dict, repr])
def test_fields_inside_groups_are_repaired(serialize):
    select = build_select_form(["a"], multiple=True)["fields"][1]
    source = select | {"type": "Select", "options": ["a", "b"], "defaultValue": '["a"]', "description": None}
    outer_group = build_group() | {"fields": json.dumps([build_group(source)])}
    result = fw.Surface(spec="rich").parse(serialize(FORM | {"fields": [outer_group]}))
    assert result.form == FORM | {"fields": [build_group(build_group(select))]}
    assert ("fields[0].fields[0].fields[0].description", "filler") in [repair[:2] for repair in result.repairs]


@pytest.mark.parametrize("template", ["[%s]", "Here: [%s]", '{"title": "The "best"", "fields": [%s]}', "%s"])
def test_group_is_not_taken_for_the_form(template):
    assert not fw.Surface(spec="rich").parse(template % json.dumps(build_group(FIELD))).success
