"""Test that a project and its output directory, as written by Formwright 0.1.0, still open."""

import json
import shutil
from pathlib import Path

import pytest

import formwright as fw
from formwright.project.config import load_project

FIXTURE = Path(__file__).parents[1] / "fixtures/format-1/project"


@pytest.fixture
def project(host):
    shutil.copytree(FIXTURE, ".", dirs_exist_ok=True)
    return host


def test_every_config_key_is_read():
    project = load_project(FIXTURE)
    assert (project.name, project.version, project.base_url) == ("clinic", "1.1.0", "https://example.com/forms")
    assert (project.out, project.providers) == (FIXTURE / "generated", ("openai", "anthropic"))
    assert project.surfaces["intake"].capabilities == fw.Surface.load(FIXTURE / "generated/intake").spec.capabilities


def test_spec_keeps_its_rules_and_answer_constraints():
    surface = fw.Surface(spec=FIXTURE / "spec.yaml")
    field = {"id": "a", "type": "budget", "label": "A", "low": 5, "high": 10, "currency": "EUR"}
    assert surface.validate_answers({"version": "1.2", "fields": [field]}, {"a": 11}).errors[0].code == "maximum"
    for change, code in (({"high": 4}, "empty-range"), ({"defaultValue": 4}, "invalid-default")):
        errors = surface.validate({"version": "1.2", "fields": [field | change]}).errors
        assert [error.code for error in errors] == [code]


def test_regeneration_keeps_prompt_tools_and_envelopes(project):
    old_files = project.read_files()
    project.run_generate()
    new_files = project.read_files()
    assert new_files.keys() == old_files.keys()
    for name in old_files:
        if name.startswith(("intake/prompt.md", "intake/tools/", "intake/dialects/", "intake/envelopes.json")):
            assert new_files[name] == old_files[name], name
    assert json.loads(new_files["manifest.json"]).items() > json.loads(old_files["manifest.json"]).items()


def test_copied_reference_template_renders(host):
    shutil.copytree(FIXTURE.with_name("templates"), "templates")
    host.write_file("formwright.yaml", "templates: templates\ntargets: [reference]")
    host.run_generate()
    assert "known keys and their JSON types" in Path("generated/default/reference.md").read_text()


def test_files_of_the_old_manifest_are_removed_when_no_longer_generated(project):
    project.write_file("formwright.yaml", "targets: []")
    project.run_generate()
    assert project.read_files().keys() == {"manifest.json", "default/surface.json"}
