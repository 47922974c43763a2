import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import formwright as fw
from formwright.emit.surface_file import compute_checksum
from tests.support.host_project import SPECS


def test_explicitly_enabling_all_capabilities_equals_default():
    default = fw.Surface()
    explicit = fw.Surface(field_types=[*default.spec.field_types][::-1], features={"showIf": True}, variants=True)
    assert explicit.to_json() == default.to_json()
    assert ("formloom_collect", default.tool("anthropic")["description"]) == (fw.TOOL_NAME, fw.TOOL_DESCRIPTION)


def test_limits_appear_in_prompt_tool_and_schema():
    surface = fw.Surface(max_fields=7, max_options=12, variants=["combobox"])
    fields = surface.parameters["properties"]["fields"]
    assert (fields["maxItems"], fields["items"]["properties"]["options"]["maxItems"]) == (7, 12)
    assert fields["items"]["properties"]["hints"]["properties"]["variant"]["enum"] == ["combobox"]
    assert surface.schema["properties"]["fields"]["maxItems"] == 7
    for prompt in (surface.system_prompt, surface.text_prompt):
        assert all(phrase in prompt for phrase in ("at most 7 fields", "at most 12 options", '"combobox"'))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"field_types": ["Text"]}, 'Did you mean "text"'),
        ({"field_types": "text"}, "must be a list"),
        ({"field_types": []}, "no form is valid"),
        ({"features": {"showif": False}}, 'Did you mean "showIf"'),
        ({"features": {"showIf": 0}}, "to a boolean"),
        ({"max_fields": 0}, "at least 1"),
        ({"max_fields": True}, "must be an integer, got True"),
        ({"max_options": 5001}, "limit of 5000"),
        ({"spec": "formlom"}, 'Did you mean "formloom"'),
    ],
)
def test_invalid_argument_raises_descriptive_error(arguments, message):
    with pytest.raises(fw.FormwrightError, match=message):
        fw.Surface(**arguments)


def test_returned_dicts_are_independent_copies():
    fw.Surface().tool("anthropic")["cache_control"] = {}
    fw.Surface().schema["properties"].clear()
    assert "cache_control" not in fw.Surface().tool("anthropic")
    assert "fields" in fw.Surface().schema["properties"]


def test_surface_can_be_pickled_and_copied():
    surface = fw.Surface(spec=SPECS / "awkward.yaml", max_fields=2)
    for clone in (pickle.loads(pickle.dumps(surface)), copy.deepcopy(surface)):
        assert (clone.spec, clone.source, clone.text_prompt) == (surface.spec, surface.source, surface.text_prompt)


def test_modified_spec_is_reloaded(host):
    host.use_spec("acme")
    assert "Stars" in fw.Surface(spec="acme.yaml").system_prompt
    host.write_file("acme.yaml", Path("acme.yaml").read_text().replace("Stars", "Planets"))
    assert "Planets" in fw.Surface(spec="acme.yaml").system_prompt


def test_surfaces_of_one_file_share_its_compilation_until_it_changes(host):
    host.write_file("s.yaml", "name: s\nversion: 1.0.0\nextends: formloom\n")
    assert fw.Surface(spec="s.yaml", max_fields=1).source is fw.Surface(spec="s.yaml", max_fields=2).source
    host.write_file("s.yaml", "name: renamed\nversion: 1.0.0\nextends: formloom\n")
    assert fw.Surface(spec="s.yaml", max_fields=1).spec.name == "renamed"


def test_load_errors_name_cause(host):
    host.write_file("formwright.yaml", "targets: []")
    host.run_generate()
    with pytest.raises(fw.FormwrightError, match="Choose one of: generated/default"):
        fw.Surface.load("generated")
    host.write_file("newer.json", json.dumps({"format": 3}))
    with pytest.raises(fw.FormwrightError, match="newer than this Formwright"):
        fw.Surface.load("newer.json")
    with pytest.raises(fw.FormwrightError, match="not written by Formwright"):
        fw.Surface.load("generated/manifest.json")


@pytest.mark.parametrize(
    ("original", "tampered"),
    [
        ('"uniqueBy"', '"print(1) or uniqueBy"'),
        ('"name":"formloom"', '"name":"x\\nprint(1)"'),
        ('"name":"Option"', '"name":"A;print(1)"'),
        ('"nonBlank":true', '"customTypePath":"os.system"'),
        ('"ref":"Option"', '"ref":"Nothing"'),
    ],
)
def test_surface_file_rejects_code_injection(original, tampered):
    data = json.loads(fw.Surface().to_json().replace(original.encode(), tampered.encode()))
    with pytest.raises(fw.FormwrightError, match=r"Unknown keyword|Invalid identifier"):
        fw.Surface.from_json(json.dumps(data | {"checksum": compute_checksum(data)}).encode())


@pytest.mark.parametrize(
    ("original", "corrupted"),
    [
        ('"system":', '"sytsem":'),
        ('"maxItems":2000', '"maxItems":"many"'),
        ('"capabilities":{}', '"capabilities":{"field_types":["nothing"]}'),
        ('"type":"boolean"', '"type":"bool"'),
        ('"ref":"Scalar"', '"ref":"Option"'),
    ],
)
def test_corrupted_surface_file_fails_checksum(original, corrupted):
    with pytest.raises(fw.FormwrightError, match="changed after it was generated"):
        fw.Surface.from_json(fw.Surface().to_json().replace(original.encode(), corrupted.encode()))


def test_reformatted_surface_file_passes_checksum():
    data = json.loads(fw.Surface().to_json().replace(b'"exclusiveMinimum":0', b'"exclusiveMinimum":0.0'))
    assert fw.Surface.from_json(json.dumps(data, sort_keys=True, indent=4).encode()).schema["title"] == "Form"


def test_field_types_accepts_any_set():
    assert list(fw.Surface(field_types={"date": print}.keys()).spec.field_types) == ["date"]


def test_parse_imports_no_compiler_or_server_dependency():
    script = """
import sys, formwright
assert formwright.Surface().parse('{"version":"1.2","fields":[{"id":"a","type":"text","label":"A"}]}').success
print(*{name.partition(".")[0] for name in sys.modules})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "jsonschema_rs" in loaded
    assert not loaded & {
        "ruamel",
        "yaml",
        "jinja2",
        "pydantic",
        "starlette",
        "mcp",
        "click",
    }
