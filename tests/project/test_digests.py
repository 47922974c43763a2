"""Test that `generate` skips unchanged surfaces, and that the digests detect every kind of change."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import formwright
from formwright.project import build, digests
from formwright.project.generation import generate_output

CONFIG = """
spec: spec.yaml
templates: templates
targets: [prompts]
surfaces:
  a: {maxFields: 5, forms: {contact: contact.yaml}}
  b: {spec: other.yaml}
"""


@pytest.fixture
def project(host):
    host.write_file("formwright.yaml", CONFIG)
    host.write_file("spec.yaml", "name: s\nversion: 1.0.0\nextends: base.yaml\n")
    for name in ("base", "other"):
        host.write_file(f"{name}.yaml", f"name: {name}\nversion: 1.0.0\nextends: formloom\nguide: {{extra: First.}}\n")
    host.write_file("contact.yaml", "fields: [{id: a, type: text, label: First}]\n")
    host.write_file("templates/prompt.md.j2", '{% include "parts/intro.txt" %}{% include "built-in/prompt.md.j2" %}')
    host.write_file("templates/parts/intro.txt", "First")
    host.run_generate()
    return host


def list_rebuilt_surfaces():
    return list(generate_output(None, True, []).rebuilt_surfaces)


def replace_text(path, old_text, new_text):
    text = Path(path).read_text()
    assert old_text in text
    Path(path).write_text(text.replace(old_text, new_text))


def test_clean_check_in_a_crlf_copy_imports_no_compiler_module(project):
    shutil.copytree(".", "../copy")
    for path in Path("../copy").rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    script = """
import sys
from formwright.cli import main
try:
    main(["generate", "--check"])
finally:
    print(*sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd="../copy", text=True)
    assert "generated is up to date." in output
    assert not {"jinja2", "jsonschema_rs", "ruamel.yaml", "formwright.ir"} & set(output.split())


@pytest.mark.parametrize(
    ("path", "old_text", "new_text", "rebuilt_surfaces"),
    [
        ("formwright.yaml", "maxFields: 5", "maxFields: 6", ["a"]),
        ("formwright.yaml", "[prompts]", "[prompts, schema]", ["a", "b"]),
        ("formwright.yaml", "  b:", "  c:", ["c"]),
        ("formwright.yaml", "  b: {spec: other.yaml}", "", []),
        ("base.yaml", "First", "Other", ["a"]),
        ("other.yaml", "First", "Other", ["b"]),
        ("contact.yaml", "First", "Other", ["a"]),
        ("templates/parts/intro.txt", "First", "Other", ["a", "b"]),
        ("generated/b/prompt.md", "First", "Other", ["b"]),
        ("generated/manifest.json", '"1.0.0"', '"9.0.0"', []),
    ],
)
def test_change_fails_check_and_rebuilds_only_affected_surfaces(project, path, old_text, new_text, rebuilt_surfaces):
    replace_text(path, old_text, new_text)
    assert list_rebuilt_surfaces() == rebuilt_surfaces
    assert project.run_command("generate", "--check").exit_code == 1
    project.run_generate()
    incremental_files = project.read_files()
    shutil.rmtree("generated")
    project.run_generate()
    assert incremental_files == project.read_files()


def test_new_template_override_is_detected(project):
    project.write_file("templates/guidance.md.j2", "Ask.")
    assert project.run_command("generate", "--check").exit_code == 1


@pytest.mark.parametrize("included_path", [".parts/tone.md", "linked/tone.md"])
def test_edit_of_hidden_or_linked_include_is_detected(project, included_path):
    project.write_file("templates/.parts/tone.md", "Be brief.")
    Path("templates/linked").symlink_to(".parts")
    project.write_file("templates/guidance.md.j2", f'{{% include "{included_path}" %}}')
    project.run_generate()
    assert list_rebuilt_surfaces() == []
    project.write_file("templates/.parts/tone.md", "Be kind.")
    assert project.run_command("generate", "--check").exit_code == 1


def test_retargeted_spec_symlink_is_detected(project):
    Path("other.yaml").rename("v1.yaml")
    Path("other.yaml").symlink_to("v1.yaml")
    project.run_generate()
    project.write_file("v2.yaml", Path("v1.yaml").read_text().replace("First", "Other"))
    Path("other.yaml").unlink()
    Path("other.yaml").symlink_to("v2.yaml")
    assert project.run_command("generate", "--check").exit_code == 1


def test_other_version_rebuilds_and_passes_check_if_output_is_equal(project, monkeypatch):
    monkeypatch.setattr(digests, "version", lambda package: "99.0.0")
    assert list_rebuilt_surfaces() == ["a", "b"]
    project.run_generate("--check")
    assert "1 file written" in project.run_generate().output
    assert list_rebuilt_surfaces() == []


@pytest.mark.parametrize(
    ("path", "rebuilt_surfaces"),
    [("emit/dialects/passes.py", ["a", "b"]), ("templates/prompt.md.j2", ["a", "b"]), ("server/api.py", [])],
)
def test_only_compiler_sources_invalidate_digests(project, monkeypatch, tmp_path, path, rebuilt_surfaces):
    package = tmp_path / "package"
    shutil.copytree(Path(formwright.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(digests, "_PACKAGE_DIRECTORY", package)
    assert list_rebuilt_surfaces() == []
    (package / path).write_text("changed")
    assert list_rebuilt_surfaces() == rebuilt_surfaces


def test_file_saved_during_build_is_not_recorded_as_compiled(project, monkeypatch):
    build_project = build.build_project

    def build_after_edit(*arguments):
        replace_text("contact.yaml", "Other", "Third")
        return build_project(*arguments)

    replace_text("contact.yaml", "First", "Other")
    os.utime("contact.yaml", (1, 1))
    with monkeypatch.context() as patch:
        patch.setattr(build, "build_project", build_after_edit)
        project.run_generate()
    assert project.run_command("generate", "--check").exit_code == 1


@pytest.mark.parametrize("records", [None, [], {"a": 1}, {"a": {"sources": [1]}}, {".": {"warnings": "x"}}])
def test_malformed_digests_cause_a_rebuild(project, records):
    manifest = json.loads(Path("generated/manifest.json").read_text())
    Path("generated/manifest.json").write_text(json.dumps(manifest | {"digests": records}))
    assert list_rebuilt_surfaces() == ["a", "b"]
    project.run_generate("--check")


def test_invalid_config_is_not_reported_as_missing(host):
    host.run_generate()
    host.write_file("formwright.yaml", "surfaces: [")
    assert "error[syntax]" in host.run_command("generate", "--check").stderr


def test_skipped_surface_repeats_its_warnings(host):
    host.write_file(
        "formwright.yaml", f"targets: [tools]\nsurfaces: {{a: {{variants: {[f'v{index}' for index in range(1001)]}}}}}"
    )
    warning = host.run_generate().stderr
    assert "limit 1,000" in warning
    assert (list_rebuilt_surfaces(), host.run_generate("--check").stderr) == ([], warning)
