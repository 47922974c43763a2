"""Test that a host's rules, operators and labels, and groups, reach each artifact."""

import json

import jsonschema_rs
import pytest

import formwright as fw
from formwright.emit.artifacts import emit_surface_artifacts
from formwright.emit.dialects.dialect import get_dialect
from formwright.emit.dialects.lowering import emit_dialect_schema
from formwright.emit.templates import BUILT_IN_TEMPLATES
from formwright.emit.tools import summarize_enforcement

HOST_SPEC = """
name: acme
version: 1.0.0
extends: rich
features: {periods: {}}
form:
  rules:
    - code: too-many-uploads
      expression: size(self.fields.filter(f, f.type == "file")) <= 1
      message: Ask for at most one upload.
      guide: Use one upload at most.
field:
  rules: [{code: long-label, expression: size(self.label) < 80, message: Shorten it., guide: Keep labels short.}]
namedRules:
  differsFrom: {parameter: key, when: key in parent, code: same, expression: "self != parent[key]", message: Change it.,
    guide: "It must differ from `{key}`."}
operators:
  longerThan: {answer: string, operand: {type: integer}, expression: size(self) > operand, guide: more characters than}
fieldTypes:
  period:
    guide: A first and a last day.
    properties: {caption: {type: string, rules: [{differsFrom: label}]}}
    answer:
      type: object
      properties:
        start: {type: string, format: date, label: First day}
        end: {type: string, format: date, label: Last day}
      required: [start, end]
      rules:
        - {code: date-order, expression: self.end >= self.start, message: Too early., guide: It ends last.,
          feature: periods}
"""
GROUP_SURFACE = {"spec": "rich", "field_types": ["text", "group"], "features": {"sections": False}}


@pytest.fixture
def files(host):
    host.write_file("acme.yaml", HOST_SPEC)
    host.write_file("form.yaml", "fields: [{id: stay, type: period, label: Stay}]")
    host.write_file(
        "formwright.yaml",
        """
        spec: acme.yaml
        providers: [openai]
        targets: [schema, prompts, tools, python, typescript, reference]
        surfaces:
          all: {fieldTypes: [text, file, period], forms: {booking: form.yaml}}
          narrow: {fieldTypes: [text, period], features: {showIf: false, periods: false}}
        """,
    )
    host.run_generate()
    return {name: content.decode() for name, content in host.read_files().items()}


def test_host_rules_operators_and_labels_reach_the_artifacts(files):
    for prompt in (files["all/prompt.md"], files["all/prompt.text.md"]):
        assert "- period: A first and a last day. It must differ from `label`. It ends last.\n" in prompt
        assert "\n`showIf` takes `longerThan` on string answers: more characters than.\n" in prompt
        assert [prompt.count(f"\n{guide}\n") for guide in ("Use one upload at most.", "Keep labels short.")] == [1, 1]
    for name in ("schema.json", "tools/openai.json", "tools/openai.strict.json", "models.py", "index.ts"):
        assert "longerThan" in files[f"all/{name}"]
    for text in (
        "**Rule:** Use one upload at most; error `too-many-uploads` unless `size(self.fields",
        "error `date-order` unless `self.end >= self.start`",
        "| `longerThan` | string | `size(self) > operand` | more characters than |",
        "label `First day`",
    ):
        assert text in files["all/reference.md"]
    assert files["all/reference.md"].count("`long-label` unless") == 1
    assert '"""Last day"""' in files["all/forms/booking.py"]
    assert "/** Last day */" in files["all/forms/booking.ts"]
    for name in (name for name in files if name.startswith("narrow/") and name != "narrow/surface.json"):
        assert not any(text in files[name] for text in ("longerThan", "date-order", "It ends last")), name
    for prompt in (files["narrow/prompt.md"], files["narrow/prompt.text.md"]):
        assert "Keep labels short." in prompt
        assert not any(text in prompt for text in ("upload", "multiple choice"))


def make_nested_form(depth):
    """Return a form with a conditional field inside `depth` groups."""
    condition = {"not": {"field": "name", "notEmpty": True}}
    fields = [{"type": "text", "id": "inner", "label": "Inner", "showIf": condition}]
    for _ in range(depth):
        fields = [{"type": "group", "id": "group", "label": "Group", "multiple": True, "fields": fields}]
    return {"version": "1.2", "fields": [{"type": "text", "id": "name", "label": "Name"}, *fields]}


def test_schema_tool_and_models_accept_nested_groups_and_check_their_fields():
    surface, form = fw.Surface(**GROUP_SURFACE), make_nested_form(6)
    invalid_form = json.loads(json.dumps(form).replace('"Inner"', "1"))
    for schema in (surface.schema, surface.parameters):
        assert [jsonschema_rs.is_valid(schema, document) for document in (form, invalid_form)] == [True, False]
    model = surface.validate(form).model()
    assert (type(model.fields[1].fields[0]).__name__, model.model_dump()) == ("GroupField", form)


@pytest.mark.parametrize(("provider", "max_depth"), [("gemini", 2), ("vllm", None), ("ollama", None)])
def test_dialect_accepts_groups_and_their_conditions_to_its_stated_depth(provider, max_depth):
    spec = fw.Surface(**GROUP_SURFACE).spec
    validator = jsonschema_rs.validator_for(emit_dialect_schema(spec, get_dialect(provider)))
    accepted_depths = [depth for depth in range(5) if validator.is_valid(make_nested_form(depth))]
    assert accepted_depths == list(range(5 if max_depth is None else max_depth + 1))
    [enforcement] = summarize_enforcement(spec, [provider])
    assert (f"groups nested at most {max_depth} deep" in enforcement.enforced) == (max_depth is not None)


def test_innermost_merged_field_cannot_be_a_group():
    spec = fw.Surface(**GROUP_SURFACE | {"features": {"showIf": False}}).spec
    definitions = emit_dialect_schema(spec, get_dialect("anthropic"))["$defs"]
    outer_properties, inner_properties = (definitions[name]["properties"] for name in ("FormField", "FormField_1"))
    assert (outer_properties["type"]["enum"], outer_properties["fields"]["items"]) == (
        ["text", "group"],
        {"$ref": "#/$defs/FormField_1"},
    )
    assert (inner_properties["type"]["enum"], "fields" in inner_properties) == (["text"], False)


def test_groups_are_omitted_with_a_warning_if_they_exceed_the_budget():
    surface = fw.Surface(spec="rich", features={"showIf": False})
    field = surface.tool("anthropic", strict=True)["input_schema"]["$defs"]["FormField"]
    assert set(field["properties"]["type"]["enum"]) == surface.spec.field_types.keys() - {"group"}
    capabilities = surface.spec.capabilities
    artifacts = emit_surface_artifacts(surface.source, capabilities, BUILT_IN_TEMPLATES, ["tools", "reference"])
    assert [warning.partition(",")[0] for warning in artifacts.warnings] == [
        "The strict schemas of anthropic and bedrock omit groups"
    ]
    assert "; no groups" in artifacts.files["reference.md"]


def test_comparisons_fit_the_union_budget_and_accept_both_operand_types():
    surface = fw.Surface(spec="rich", field_types=["text", "boolean", "select", "date", "number"])
    definitions = surface.tool("anthropic", strict=True)["input_schema"]["$defs"]
    validator = jsonschema_rs.validator_for({"$ref": "#/$defs/Condition", "$defs": definitions})
    results = [validator.is_valid({"not": {"field": "a", "gte": operand}}) for operand in (18, "2027-01-04", True)]
    assert results == [True, True, False]
