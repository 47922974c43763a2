import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import formwright as fw

INTAKE = "{fieldTypes: [text, select, boolean], features: {showIf: false}, variants: [combobox], maxFields: 7}"
MINIMAL_TARGETS = "targets: [schema, prompts]\n"
FORMWRIGHT = [sys.executable, "-m", "formwright"]


def test_generate_without_config_builds_default_surface(host):
    output = host.run_generate().output
    names = {"schema.json", "prompt.md", "prompt.text.md", "models.py", "index.ts", "reference.md", "surface.json"}
    names |= {f"tools/{provider}.json" for provider in fw.PROVIDERS} | {"tools/openai.strict.json"}
    assert {f"default/{name}" for name in names} < host.read_files().keys()
    assert {*json.loads(host.read_files()["manifest.json"])["files"], "manifest.json"} == host.read_files().keys()
    assert "tokens a request" in output


def test_generated_files_equal_the_surface_at_run_time(host):
    host.write_file("formwright.yaml", f"surfaces: {{intake: {INTAKE}}}")
    host.run_generate()
    files = host.read_files("generated/intake")
    constructed_surface = fw.Surface(
        field_types=["boolean", "select", "text"], features={"showIf": False}, variants=["combobox"], max_fields=7
    )
    for surface in (
        constructed_surface,
        fw.Surface.load("generated/intake"),
        fw.Surface.load("generated/intake/surface.json"),
    ):
        assert surface.system_prompt == files["prompt.md"].decode()
        assert surface.text_prompt == files["prompt.text.md"].decode()
        assert json.dumps(surface.schema) == json.dumps(json.loads(files["schema.json"]))
        assert surface.tool("gemini") == json.loads(files["tools/gemini.json"])
        assert json.loads(surface.to_json()) == json.loads(files["surface.json"])


def test_output_is_independent_of_hash_seed_directory_and_line_endings(host):
    results = []
    for seed, directory, encode in (
        ("1", "one", bytes),
        ("2", "t w o", lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")),
    ):
        host.use_spec("awkward", f"surfaces: {{default: {{}}, intake: {INTAKE}}}\n")
        Path(directory).mkdir()
        for name in ("awkward.yaml", "formwright.yaml"):
            Path(directory, name).write_bytes(encode(Path(name).read_bytes()))
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        subprocess.run([*FORMWRIGHT, "generate", "-c", Path(directory).absolute()], env=environment, check=True)
        results.append(host.read_files(f"{directory}/generated"))
    assert results[0] == results[1] != {}


def test_check_reports_changed_missing_and_leftover_files_without_writing(host):
    host.write_file("formwright.yaml", MINIMAL_TARGETS + "surfaces: {a: {}, b: {}}")
    host.run_generate()
    Path("generated/a/schema.json").unlink()
    Path("generated/a/prompt.md").write_text("edited\n")
    host.write_file("formwright.yaml", MINIMAL_TARGETS + "surfaces: {a: {}}")
    before = host.read_files()
    result = host.run_command("generate", "--check")
    assert result.exit_code == 1
    for expected in ("a/schema.json:1:1: error[missing]", "a/prompt.md:1:1: error[changed]", "\n-edited\n"):
        assert expected in result.output
    assert "b/prompt.md:1:1: error[leftover]" in result.output
    assert host.read_files() == before


def test_check_ignores_crlf_line_endings(host):
    host.write_file("formwright.yaml", MINIMAL_TARGETS)
    host.run_generate()
    for name, content in host.read_files().items():
        Path("generated", name).write_bytes(content.replace(b"\n", b"\r\n"))
    host.run_generate("--check")


def test_generate_writes_only_changed_files_and_deletes_only_manifest_files(host):
    host.write_file("formwright.yaml", MINIMAL_TARGETS + "surfaces: {a: {}, b: {}, c: {}}")
    host.run_generate()
    host.write_file("generated/b/notes.txt", "user_data")
    os.utime("generated/a/schema.json", (1, 1))
    host.write_file("formwright.yaml", MINIMAL_TARGETS + "surfaces: {a: {}}")
    assert "1 file written, 4 unchanged, 8 removed." in host.run_generate().output
    assert Path("generated/a/schema.json").stat().st_mtime == 1
    assert host.read_files("generated/b") == {"notes.txt": b"user_data"}
    assert not Path("generated/c").exists()


@pytest.mark.parametrize("name", ["default/schema.json", "manifest.json"])
def test_file_outside_manifest_is_not_overwritten(host, name):
    host.write_file(f"generated/{name}", '{"user_data": true}')
    result = host.run_command("generate")
    assert (result.exit_code, name in result.stderr) == (2, True)
    assert host.read_files() == {name: b'{"user_data": true}'}


@pytest.mark.parametrize("entry", ["../keep.txt", "link/keep.txt", "ABSOLUTE"])
def test_manifest_path_outside_output_directory_is_rejected(host, entry):
    host.write_file("keep.txt", "user_data")
    entry = entry.replace("ABSOLUTE", str(Path("keep.txt").absolute()))
    host.write_file("generated/manifest.json", json.dumps({"generator": "formwright", "format": 1, "files": [entry]}))
    Path("generated/link").symlink_to("..")
    assert host.run_command("generate").exit_code == 2
    assert Path("keep.txt").exists()


def test_misnamed_config_is_an_error(host):
    host.write_file("formwright.yml", "surfaces: {a: {}}")
    result = host.run_command("generate")
    assert (result.exit_code, "Rename formwright.yml" in result.stderr) == (2, True)


def test_targets_and_providers_select_output_files(host):
    host.write_file("formwright.yaml", "targets: [tools]\nproviders: [ollama]")
    host.run_generate()
    assert [name for name in host.read_files("generated/default") if "tools/" in name] == ["tools/ollama.json"]
    assert not Path("generated/default/models.py").exists()


def test_overridden_prompt_template_is_stored_in_surface_file(host):
    host.write_file("formwright.yaml", MINIMAL_TARGETS + "templates: custom")
    host.write_file("custom/prompt.md.j2", '\ufeffBe brief, {{ spec.name }}.\r\n{% include "built-in/prompt.md.j2" %}')
    host.run_generate()
    assert fw.Surface.load("generated/default").system_prompt == "Be brief, formloom.\n" + fw.Surface().system_prompt


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("prompt.md.j2", "ok\n{{ nope }}", "custom/prompt.md.j2:2:1: error[template]: 'nope' is undefined."),
        ("guidance.md.j2", "ok\n\n{% if %}", "custom/guidance.md.j2:3:1: error[template]: Expected an expression"),
        (
            "prompt.md",
            "",
            "custom/prompt.md:1:1: error[unknown-template]: No built-in template has this name. "
            'Did you mean "prompt.md.j2"?',
        ),
    ],
)
def test_template_error_has_location(host, name, text, expected):
    host.write_file("formwright.yaml", MINIMAL_TARGETS + "templates: custom")
    host.write_file(f"custom/{name}", text)
    assert host.run_command("generate").stderr.startswith(expected)


def test_init_creates_valid_project_and_does_not_overwrite(host):
    assert host.run_command("init").exit_code == 0
    spec = Path("forms.yaml")
    spec.write_text(spec.read_text().replace("# Add field types of your own:\n#\n", "").replace("\n# ", "\n"))
    host.run_generate()
    assert "rating" in fw.Surface.load("generated/default").system_prompt
    assert json.loads(Path(".formwright/spec.schema.json").read_text())["title"] == "Formwright spec"
    assert host.run_command("init").exit_code == 2
    assert "\nfieldTypes" in spec.read_text()


def test_watch_rebuilds_after_spec_error(host):
    host.use_spec("acme", MINIMAL_TARGETS)
    spec = Path("acme.yaml").read_text()
    with subprocess.Popen(
        [*FORMWRIGHT, "generate", "--watch"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as watcher:

        def read_next_build_output():
            return "".join(
                iter(lambda: watcher.stderr.readline() or pytest.fail("The watch process exited."), WATCH_MESSAGE)
            )

        try:
            assert read_next_build_output() == ""
            host.write_file("acme.yaml", spec + "oops: 1\n")
            assert "unknown-key" in read_next_build_output()
            host.write_file("acme.yaml", spec.replace("Stars", "Moons"))
            while "Moons" not in Path("generated/default/prompt.md").read_text():
                read_next_build_output()
        finally:
            watcher.kill()


WATCH_MESSAGE = "Watching for changes. Press Ctrl+C to stop.\n"


def test_validators_run_from_the_output_directory(host):
    host.write_file("formwright.yaml", f"targets: [validators]\nsurfaces: {{intake: {INTAKE}}}")
    host.write_file("package.json", '{"type": "commonjs"}')
    host.run_generate()
    form = json.dumps({"version": "1.2", "fields": [{"id": "a", "type": "date", "label": "A"}]})
    python_script = f"from generated.intake.validator import *; print(validate_form({form}).errors[0].code)"
    node_script = (
        f"import('./generated/intake/validator.js').then(m => console.log(m.validateForm({form}).errors[0].code))"
    )
    for command in ([sys.executable, "-c", python_script], ["node", "-e", node_script]):
        assert subprocess.check_output(command, text=True) == "unknown-type\n"


def test_existing_package_json_is_kept_until_the_host_removes_it(host):
    host.write_file("formwright.yaml", "targets: [validators]")
    host.write_file("generated/package.json", '{"name": "forms"}')
    host.run_generate()
    assert host.read_files()["package.json"] == b'{"name": "forms"}'
    Path("generated/package.json").unlink()
    assert "package.json:1:1: error[missing]" in host.run_command("generate", "--check").stderr
