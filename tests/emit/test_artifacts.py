import json
import re
import subprocess
import sys
from pathlib import Path

import pydantic
import pytest

import formwright as fw
from benchmarks import tokens
from formwright.api.form_model import load_form_class
from formwright.emit.pydantic_models import RESERVED_ATTRIBUTES
from formwright.emit.templates import format_compact_json
from formwright.project.tokens import estimate_tokens
from tests.emit.test_agreement import is_accepted_by_pydantic
from tests.support.host_project import SPECS, TSC

SURFACES = "surfaces: {default: {}, one: {fieldTypes: [file], features: {showIf: false, sections: false}}}"


def test_custom_field_type_appears_in_every_artifact(host):
    host.use_spec("acme")
    host.run_generate()
    files = host.read_files("generated/default")
    for term in (b"rating", b"captions"):
        assert {name for name, content in files.items() if term not in content} == {"envelopes.json", "validator.d.ts"}
    surface = fw.Surface.load("generated/default")
    form = {"version": "1.2", "fields": [{"id": "a", "type": "rating", "label": "A", "max": 5}]}
    assert type(surface.validate(form).model().fields[0]).__name__ == "RatingField"
    assert [surface.validate_answers(form, {"a": rating}).success for rating in (0, 1, 5, 6)] == [
        False,
        True,
        True,
        False,
    ]


def test_added_properties_are_inherited_through_like(host):
    host.write_file(
        "base/b.yaml",
        "name: b\nversion: 1.0.0\nextends: formloom\nshapes: {Option: {properties: {icon: {type: string}}}}",
    )
    host.write_file(
        "s.yaml",
        """
        name: s
        version: 1.0.0
        extends: base/b.yaml
        field: {properties: {help: {type: string, guide: Link to help.}}}
        fieldTypes:
          radio: {properties: {columns: {type: integer}}}
          count:
            properties: {defaultValue: {type: integer, rules: [enoughOptions]}}
            answer: {type: integer, minimum: 0}
        """,
    )
    surface = fw.Surface(spec="s.yaml")
    choice = {"id": "a", "type": "select", "label": "A", "help": "h", "columns": 2}
    form = {"version": "1.2", "fields": [{**choice, "options": [{"value": "v", "label": "V", "icon": "i"}]}]}
    assert surface.validate(form).form == form
    assert surface.system_prompt.count("Link to help.") == 1
    form["fields"] = [{"id": "a", "type": "count", "label": "A", "defaultValue": -1}]
    assert [error.code for error in surface.validate(form).errors] == ["invalid-default"]


def test_models_import_only_pydantic_pass_strict_mypy_and_escape_text(host):
    host.use_spec("awkward", f"targets: [python]\n{SURFACES}")
    host.run_generate()
    Path("one.py").write_bytes(Path("generated/one/models.py").read_bytes())
    subprocess.run([sys.executable, "-m", "mypy", "--strict", "generated/default/models.py", "one.py"], check=True)
    imported_modules = re.findall(
        r"^(?:from|import) (\w+)", Path("generated/default/models.py").read_text(), re.MULTILINE
    )
    assert set(imported_modules) <= {"__future__", "builtins", "functools", "typing", "typing_extensions", "pydantic"}
    script = "print(Form.model_validate_json(input()).fields[0].model_dump_json())"
    special_characters = fw.Surface(spec="awkward.yaml").spec.tool_description
    field = {
        "type": "date-range",
        "id": "a",
        "label": "A",
        "in": "x",
        "not": True,
        "date": "d",
        "schema": 1,
        "class": special_characters,
    }
    Path("use.py").write_text(f"from generated.default.models import Form\n{script}")
    form = json.dumps({"version": "1.2", "fields": [field]})
    assert (
        json.loads(subprocess.check_output([sys.executable, "-W", "error", "use.py"], input=form, text=True)) == field
    )


def test_models_have_snake_case_attributes_and_serialize_by_alias():
    form = json.loads((SPECS.parents[1] / "cases/dentist.json").read_text())
    model = fw.Surface().validate(form).model()
    assert (model.submit_label, model.fields[4].show_if.equals) == ("Book", "pain")
    assert model.model_dump() == form == fw.Surface().validate(model).form


@pytest.mark.parametrize(("value", "is_valid"), [("12a", True), ("١٢a", False), ("12é", False), ("12a\n", False)])
def test_schema_and_models_agree_on_custom_pattern(value, is_valid):
    validator = fw.Surface(spec=SPECS / "awkward.yaml").validator
    form = {"version": "1.2", "fields": [{"type": "date-range", "id": "a", "label": "A", "data-test": value}]}
    assert (
        validator.accepts(form)
        == is_accepted_by_pydantic(load_form_class(validator.spec).model_validate, form)
        == is_valid
    )


def test_typescript_compiles_rejects_invalid_forms_and_escapes_text(host):
    host.use_spec("awkward", f"targets: [typescript]\n{SURFACES}")
    host.run_generate()
    host.write_file(
        "use.ts",
        """
        import { type Form, SYSTEM_PROMPT, TEXT_PROMPT, TOOLS } from "./generated/default/index.js";
        import type { Form as Narrow } from "./generated/one/index.js";
        const fields = [{ type: "radio" as const, id: "a", label: "A", options: [{ value: "v", label: "V" }] }];
        export const validForm: Form = { version: "1.2", fields };
        // @ts-expect-error
        export const disabledType: Narrow = { version: "1.2", fields };
        // @ts-expect-error
        export const noOptions: Form = { version: "1.2", fields: [{ type: "radio", id: "a", label: "A" }] };
        export const forSdk: { input_schema: { type: "object"; required: string[] } } = TOOLS.anthropic;
        console.log(JSON.stringify([SYSTEM_PROMPT, TEXT_PROMPT, TOOLS.openai]));
        """,
    )
    host.write_file("package.json", '{"type": "module"}')
    subprocess.run([TSC, "--strict", "--module", "nodenext", "use.ts"], check=True)
    surface = fw.Surface(spec="awkward.yaml")
    exported_values = json.loads(subprocess.check_output(["node", "use.js"]))
    assert exported_values == [surface.system_prompt, surface.text_prompt, surface.tool("openai")]
    assert "{{ 7*7 }}" in surface.system_prompt


def test_reference_escapes_markup(host):
    from markdown_it import MarkdownIt

    host.use_spec("awkward", "targets: [reference]")
    host.run_generate()
    html = MarkdownIt().enable("table").render(Path("generated/default/reference.md").read_text())
    assert "</script>" not in html
    row = re.search(r"<tr>\n<td><code>json</code>.*?</tr>", html, re.DOTALL)[0]
    assert "--&gt; | \\N \\u é import os \\</td>" in row


@pytest.mark.parametrize("metric", list(tokens.collect_metrics()), ids=lambda metric: metric.name)
def test_token_budget(metric):
    assert metric.value <= metric.maximum


@pytest.mark.parametrize("name", tokens.SURFACES)
def test_prompts_and_tool_cover_every_enabled_type_and_key(name):
    surface = fw.Surface(**tokens.SURFACES[name].capabilities)
    for field_type in surface.spec.field_types:
        assert f"- {field_type}: " in surface.system_prompt
    for guide in surface.spec.features.values():
        assert guide in surface.system_prompt
    for key in {key for shape in surface.spec.walk_shapes() for key in shape.properties}:
        assert f'"{key}":' in format_compact_json(surface.parameters)
        assert re.search(rf"\b{key}\b", surface.text_prompt.partition("The keys follow")[2])


@pytest.mark.parametrize("spec", ["formloom", "rich", SPECS / "acme.yaml"])
def test_token_estimate_is_within_ten_percent(spec):
    surface = fw.Surface(spec=spec)
    for text in (surface.system_prompt, format_compact_json(surface.tool("openai"))):
        assert estimate_tokens(text) == pytest.approx(tokens.count_tokens(text), rel=0.1)


def test_reserved_attributes_include_every_public_member_of_base_model():
    assert {name for name in dir(pydantic.BaseModel) if not name.startswith("_")} <= RESERVED_ATTRIBUTES
