"""Test each provider's strict schema dialect, and the dialect linter."""

import json
import re
from dataclasses import replace

import anthropic
import pytest
from jsonschema import Draft202012Validator
from openai.lib._pydantic import _ensure_strict_json_schema

import formwright as fw
from formwright.emit.dialects.dialect import get_dialect
from formwright.emit.dialects.lint import count_budget_usage, lint_schema
from formwright.emit.dialects.lowering import emit_dialect_schema
from formwright.emit.tools import emit_provider_files, summarize_enforcement
from formwright.ir.model import FIELD
from tests.providers.lowering import lower_value
from tests.providers.samples import DENTIST, DIALECT_PROVIDERS, HOST_SPEC_PATH, INTAKE

each_dialect = pytest.mark.parametrize("provider", DIALECT_PROVIDERS)
RICH, NO_CONDITIONS = {"spec": "rich"}, {"features": {"showIf": False}}
STRING = {"type": "string"}
MINIMAL = {
    "field_types": ["text", "boolean"],
    "features": dict.fromkeys(fw.Surface().spec.features, False),
    "variants": False,
}


def emit_schema(provider, **capabilities):
    return emit_dialect_schema(fw.Surface(**capabilities).spec, get_dialect(provider))


def build_form(*fields):
    return {
        "version": "1.2",
        "fields": [{"id": f"f{index}", "label": "Label", **field} for index, field in enumerate(fields)],
    }


def build_closed_object(required=None, **properties):
    required = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def inline_references(node, definitions):
    if isinstance(node, dict) and "$ref" in node:
        return inline_references(definitions[node["$ref"].rpartition("/")[2]], definitions)
    if isinstance(node, dict):
        return {key: inline_references(value, definitions) for key, value in node.items() if key != "$defs"}
    return [inline_references(item, definitions) for item in node] if isinstance(node, list) else node


@pytest.mark.parametrize(
    ("capabilities", "optional", "unions"), [({}, 15, 14), (INTAKE, 11, 1), (RICH | NO_CONDITIONS, 24, 8)]
)
def test_anthropic_budget_usage_matches_docs(capabilities, optional, unions):
    schema = fw.Surface(**capabilities).tool("anthropic", strict=True)["input_schema"]
    objects = []
    json.loads(
        json.dumps(inline_references(schema, schema["$defs"])), object_hook=lambda node: objects.append(node) or node
    )
    assert (
        sum(len(node["properties"]) - len(node["required"]) for node in objects if node.get("type") == "object")
        == optional
    )
    assert sum(isinstance(node.get("anyOf"), list) or isinstance(node.get("type"), list) for node in objects) == unions
    assert (count_budget_usage(schema, "optional"), count_budget_usage(schema, "unions")) == (optional, unions)
    assert anthropic.transform_schema(schema)["required"] == schema["required"]


@pytest.mark.parametrize("capabilities", [{}, INTAKE, {"spec": "rich"}, {"spec": HOST_SPEC_PATH}])
def test_openai_strict_transform_changes_nothing(capabilities):
    copy = fw.Surface(**capabilities).tool("openai", strict=True)["function"]["parameters"]
    assert _ensure_strict_json_schema(copy, path=(), root=copy) == emit_schema("openai", **capabilities)


@each_dialect
@pytest.mark.parametrize(
    "original",
    [
        DENTIST,
        build_form(
            {"type": "number", "defaultValue": 0, "validation": {"min": 0, "max": 0, "required": False}},
            {"type": "boolean", "defaultValue": False, "readOnly": False, "showIf": {"field": "f0", "equals": 0}},
            {"type": "text", "hints": {"rows": 0}, "showIf": {"not": {"field": "f1", "equals": False}}},
            {"type": "file", "showIf": {"allOf": []}},
        ),
    ],
    ids=["dentist", "zero-and-false"],
)
def test_lowered_form_round_trips(provider, original):
    schema = emit_schema(provider)
    Draft202012Validator(schema).validate(lowered_form := lower_value(original, schema))
    result = fw.Surface().parse(lowered_form)
    assert (json.dumps(result.form, sort_keys=True), list(result.warnings)) == (
        json.dumps(original, sort_keys=True),
        [],
    )


@each_dialect
@pytest.mark.parametrize("presence", [{}, {"respondent": {}}])
def test_empty_feature_object_is_preserved(provider, presence):
    original = build_form({"type": "date"}) | presence
    assert (
        fw.Surface(spec="rich").parse(lower_value(original, emit_schema(provider, **RICH, **NO_CONDITIONS))).form
        == original
    )


@each_dialect
def test_schema_rejects_disabled_features(provider):
    schema = emit_schema(provider, **INTAKE)
    accepts, valid_form = (
        Draft202012Validator(schema).is_valid,
        lower_value(build_form({"type": "text", "hints": {}}), schema),
    )
    [field] = valid_form["fields"]
    assert accepts(valid_form)
    for change in ({"type": "date"}, {"showIf": None}, {"hints": {**field["hints"], "variant": "slider"}}):
        assert not accepts({**valid_form, "fields": [field | change]})
    assert not accepts({**valid_form, "fields": []})
    assert accepts({**valid_form, "fields": [field] * 8}) == (provider == "anthropic")


@each_dialect
def test_property_order_is_preserved_with_type_first(provider):
    spec = fw.Surface(field_types=["select"], features={"showIf": False}).spec
    schema = emit_dialect_schema(spec, get_dialect(provider))
    field = inline_references(schema, schema["$defs"])["properties"]["fields"]["items"]
    assert list(schema["properties"]) == list(spec.form.properties)
    assert list(field["properties"]) == [
        "type",
        *(key for key in spec.field_types["select"].shape.properties if key != "type"),
    ]


@pytest.mark.parametrize(("provider", "max_depth"), [("anthropic", 1), ("gemini", 2), ("openai", 5), ("llama-cpp", 5)])
def test_condition_depth_is_limited_by_dialect(provider, max_depth):
    schema, condition = emit_schema(provider), {"field": "f0", "notEmpty": True}
    lowered_form = lower_value(build_form({"type": "text"}, {"type": "text"}), schema)
    for depth in range(6):
        lowered_form["fields"][1]["showIf"] = condition
        assert Draft202012Validator(schema).is_valid(lowered_form) == (depth <= max_depth)
        condition = {"not": condition} if depth % 2 else {"anyOf": [condition]}


def test_unenforced_bound_moves_to_description():
    assert emit_schema("anthropic", **INTAKE)["properties"]["fields"]["description"] == '{"maxItems":7}'
    rating = emit_schema("llama-cpp", spec=HOST_SPEC_PATH, field_types=["rating"])["$defs"][FIELD]["properties"]
    assert rating["max"] == {"type": "integer", "minimum": 2, "maximum": 10}
    assert rating["colour"] == {"type": "string", "pattern": "^[0-9a-f]{6}$"}
    assert {key: json.loads(rating[key]["description"]) for key in ("weight", "code", "legend", "captions")} == {
        "weight": {"minimum": 0.5},
        "code": {"pattern": r"^\d+$"},
        "legend": {"maxLength": 5000},
        "captions": {"maxItems": 500},
    }


def test_large_ollama_schema_is_padded():
    """Ollama 0.24 crashed on the default surface, whose grammar is over 32 KiB and four times its schema."""
    padded_schema, unpadded_schema = fw.Surface().response_format("ollama"), emit_schema("llama-cpp")
    assert 4 * len(json.dumps(padded_schema, separators=(",", ":"))) > 50_000
    assert padded_schema == unpadded_schema | {"description": padded_schema["description"]}
    assert emit_schema("ollama", **MINIMAL) == emit_schema("llama-cpp", **MINIMAL)


def test_small_surface_keeps_optional_keys():
    assert emit_schema("anthropic", **MINIMAL)["required"] == ["version", "fields"]


RECURSIVE_SCHEMA = {
    **build_closed_object(a={"$ref": "#/$defs/A"}),
    "$defs": {"A": build_closed_object(a={"$ref": "#/$defs/A"})},
}
SHARED_DEFINITION_SCHEMA = {
    **build_closed_object(**{key: {"$ref": "#/$defs/A"} for key in "abcde"}),
    "$defs": {"A": build_closed_object([], **dict.fromkeys("vwxyz", STRING))},
}


def build_nested_schema(levels):
    return build_closed_object(a=build_nested_schema(levels - 1)) if levels else STRING


@pytest.mark.parametrize(
    ("provider", "schema", "expected_message"),
    [
        ("openai", build_closed_object([], a=STRING), "an optional property"),
        ("openai", {**build_closed_object(), "additionalProperties": True}, "an open object"),
        ("openai", {"anyOf": [build_closed_object()]}, "a root that is not an object"),
        ("openai", build_closed_object(a={"oneOf": [STRING], **STRING}), "the keyword oneOf"),
        (
            "openai",
            build_closed_object(a={"anyOf": [build_closed_object(k=STRING), build_closed_object(k=STRING, b=STRING)]}),
            "the same key",
        ),
        ("openai", build_closed_object(a={"type": "array"}), "an array without items"),
        ("openai", build_nested_schema(11), "11 levels"),
        ("openai", build_closed_object(**dict.fromkeys(map(str, range(5001)), STRING)), "5,001 properties"),
        ("openai", build_closed_object(a={"type": "integer", "enum": list(range(1001))}), "1,001 enum values"),
        ("openai", build_closed_object(a={**STRING, "enum": ["x" * 120_000]}), "120,001 characters"),
        (
            "openai",
            build_closed_object(a={**STRING, "enum": [f"{index:060}" for index in range(251)]}),
            "15,060 characters in an enum",
        ),
        ("anthropic", RECURSIVE_SCHEMA, "recursion through A"),
        ("anthropic", SHARED_DEFINITION_SCHEMA, "25 optional properties (limit 24)"),
        (
            "anthropic",
            build_closed_object(**{f"k{index}": {"type": ["string", "null"]} for index in range(17)}),
            "17 unions (limit 16)",
        ),
        ("anthropic", build_closed_object(a={"type": "array", "items": STRING, "minItems": 2}), "the keyword minItems"),
        ("anthropic", build_closed_object(a={**STRING, "pattern": "^(?=a)$"}), "the keyword pattern"),
        ("gemini", build_closed_object(a={**STRING, "const": "a"}), "the keyword const"),
        ("gemini", build_closed_object(["b"], a=STRING), "the undeclared key b"),
        ("gemini", build_closed_object(a={"$ref": "#/$defs/Gone"}), "no target"),
        (
            "ollama",
            build_closed_object([], **{f"key{index}": STRING for index in range(400)}),
            "a grammar that may be truncated",
        ),
        ("ollama", build_closed_object(a={"description": "Anything"}), "without a type"),
        ("ollama", build_closed_object(a={**STRING, "pattern": "[a-z]+"}), "the keyword pattern"),
    ],
)
def test_linter_reports_violation(provider, schema, expected_message):
    [message] = lint_schema(schema, get_dialect(provider))
    assert expected_message in message


def test_dialect_limit_error_has_counts_and_working_fix():
    with pytest.raises(fw.FormwrightError) as exception_info:
        fw.Surface(**RICH).tool("bedrock", strict=True)
    assert str(exception_info.value) == (
        "This surface does not fit the strict schemas of anthropic and bedrock: it has 25 optional properties "
        "(limit 24), 16 unions (limit 16). It fits without the feature showIf. Disable that, or use the tool "
        "without strict."
    )
    assert fw.Surface(**RICH, **NO_CONDITIONS).tool("bedrock", strict=True)["toolSpec"]["strict"]


def test_too_many_variants_exceed_openai_enum_limit():
    with pytest.raises(fw.FormwrightError, match=r"enum values \(limit 1,000\).*It fits without variants"):
        fw.Surface(variants=[f"v{index}" for index in range(1001)]).tool("openai", strict=True)


def test_dialect_limit_error_without_fix_suggests_simpler_spec():
    with pytest.raises(fw.FormwrightError, match="Simplify the spec"):
        emit_dialect_schema(fw.Surface().spec, replace(get_dialect("openai"), budgets={"properties": 1}))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda surface: surface.tool_choice("ollama"), r'cannot force.*response_format\("ollama"\)'),
        (
            lambda surface: surface.tool("ollama", strict=True),
            r'does not support strict=True.*response_format\("ollama"\)',
        ),
        (lambda surface: surface.tool("generic"), "text_prompt"),
        (lambda surface: surface.response_format("llamacpp"), 'Did you mean "llama-cpp"'),
    ],
)
def test_unsupported_feature_error_names_alternative(call, message):
    with pytest.raises(fw.FormwrightError, match=message):
        call(fw.Surface())


def test_provider_specific_request_flags():
    surface = fw.Surface()
    assert surface.tool("openai-responses")["strict"] is False
    assert surface.tool_choice("llama-cpp") == "required"
    assert surface.response_format("anthropic")["format"]["schema"] == emit_schema("anthropic")
    assert surface.response_format("ollama") == emit_schema("ollama")
    assert surface.tool("openai")["function"] == {
        "name": fw.TOOL_NAME,
        "description": fw.TOOL_DESCRIPTION,
        "parameters": surface.parameters,
    }


@pytest.mark.parametrize("provider", fw.PROVIDERS)
def test_generated_files_match_surface_methods(provider):
    surface = fw.Surface(**INTAKE)
    files = emit_provider_files(surface.spec, summarize_enforcement(surface.spec, [provider]))
    envelope = files["envelopes.json"]["providers"][provider]
    assert files[f"tools/{provider}.json"] == surface.tool(provider)
    if provider == "ollama":
        assert (len(files), list(envelope)) == (3, ["responseFormat", "submission", "submissionError"])
    else:
        assert files[f"tools/{provider}.strict.json"] == surface.tool(provider, strict=True)
        assert envelope["toolChoice"] == surface.tool_choice(provider)

    def resolve_file_references(value):
        if isinstance(value, str) and value.startswith("{"):
            return json.dumps(resolve_file_references(json.loads(value)), separators=(",", ":"))
        if isinstance(value, dict):
            return (
                files[value["$ref"]]
                if "$ref" in value
                else {key: resolve_file_references(item) for key, item in value.items()}
            )
        return value

    assert resolve_file_references(envelope["responseFormat"]) == surface.response_format(provider, strict=True)


def test_exceeded_dialect_limit_omits_only_strict_files():
    spec = fw.Surface(**RICH).spec
    assert sorted(emit_provider_files(spec, summarize_enforcement(spec, ["openai", "anthropic"]))) == [
        *("dialects/openai.json", "envelopes.json"),
        *("tools/anthropic.json", "tools/openai.json", "tools/openai.strict.json"),
    ]
    assert ["(limit 16)" in row.error for row in summarize_enforcement(spec, ["openai", "anthropic"])] == [False, True]


def test_enforcement_table_matches_schemas():
    rows = {row.providers: row for row in summarize_enforcement(fw.Surface(max_fields=7).spec, fw.PROVIDERS)}
    openai_row, anthropic_row = rows["openai", "openai-responses"], rows["anthropic", "bedrock"]
    assert {"`maxItems` of `fields`", "`exclusiveMinimum` of `step`"} <= set(openai_row.enforced) & set(
        anthropic_row.unenforced
    )
    assert "`Condition` at most 2 levels deep" in anthropic_row.enforced
    assert all("`uniqueBy`" in row.unenforced[-1] for row in rows.values())


def test_disabled_features_are_not_emitted():
    spec = fw.Surface(**MINIMAL).spec
    enforcement = summarize_enforcement(spec, fw.PROVIDERS)
    emitted_json = json.dumps([emit_provider_files(spec, enforcement), enforcement])
    disabled_terms = (
        "radio|select|date|number|file|options?|showIf|condition|sections?|readOnly|disabled|variant|custom|step"
    )
    assert re.findall(rf"\b(?:{disabled_terms})\b", emitted_json, re.IGNORECASE) == []
