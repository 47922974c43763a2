"""Install the published wheel and npm package outside the checkout, and use them without Formwright."""

import json
import re
import shutil
import sys
import venv
from pathlib import Path

import pytest

import formwright as fw
from formwright.contracts.publish.commonjs import convert_to_commonjs
from tests.contracts.conftest import ROOT
from tests.contracts.processes import run_process

CONSUMERS = Path(__file__).with_name("consumers")
NODE_MODULES = ROOT / "node_modules"


@pytest.fixture(scope="module")
def version_directory(tmp_path_factory):
    registry = tmp_path_factory.mktemp("registry")
    output = run_process("formwright", "publish", "--to", registry, cwd=Path(__file__).with_name("host"))
    assert "warning" not in output
    return registry / "acme/1.0.0"


@pytest.fixture(scope="module")
def vector_paths(version_directory):
    return [*version_directory.glob("*/vectors.jsonl"), ROOT / "tests/vectors/rich.jsonl"]


@pytest.fixture(scope="module")
def vector_count(vector_paths):
    line_counts = [path.read_bytes().count(b"\n") for path in vector_paths]
    assert len(line_counts) == 3
    assert min(line_counts) > 500
    return sum(line_counts)


@pytest.fixture(scope="module")
def isolated_python(version_directory, tmp_path_factory):
    """The interpreter of a new environment that has only the wheel and its dependencies."""
    directory = tmp_path_factory.mktemp("environment")
    venv.create(directory, symlinks=True)
    python, [wheel] = directory / "bin/python", version_directory.glob("*.whl")
    run_process(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", wheel, cwd=directory)
    return python


@pytest.fixture(scope="module")
def node_project(version_directory, tmp_path_factory):
    """An empty project in which only the tarball is installed."""
    directory = tmp_path_factory.mktemp("node")
    (directory / "package.json").write_text('{"type": "module"}')
    run_process("npm", "install", "--offline", "--no-audit", *version_directory.glob("*.tgz"), cwd=directory)
    assert [path.name for path in directory.glob("node_modules/[!.]*")] == ["acme"]
    shutil.copytree(CONSUMERS, directory, dirs_exist_ok=True)
    return directory


@pytest.fixture
def node_project_with_peers(node_project, tmp_path):
    directory = shutil.copytree(node_project, tmp_path / "project")
    for name in ("ajv", "react", "react-dom", "@types"):
        (directory / "node_modules" / name).symlink_to(NODE_MODULES / name)
    return directory


def test_wheel_passes_every_vector(isolated_python, vector_paths, vector_count, tmp_path):
    output = run_process(isolated_python, "-I", CONSUMERS / "run_vectors.py", "acme", *vector_paths, cwd=tmp_path)
    assert int(output) == vector_count


def test_wheel_does_the_round_trip_without_formwright(isolated_python, tmp_path):
    program = """if True:
        import importlib.util, json, pkgutil, sys
        import acme
        from acme.intake import create_stream, format_submission, parse_form, validate_answers
        from acme.intake.forms.trip import FORM

        assert not importlib.util.find_spec("formwright") and "pydantic" not in sys.modules
        text = "```json\\n" + json.dumps(FORM)[:-1] + ",}\\n```"
        result, stream = parse_form(text), create_stream()
        assert result.form == FORM and result.repairs
        assert stream.feed(text) == FORM["fields"] and stream.finish().form == FORM
        errors = validate_answers(FORM, {"stay": {"start": "2027-01-02", "end": "2027-01-01"}, "guests": [{}]}).errors
        assert [(error.path, error.code) for error in errors] == [
            ("stay", "date-order"), ("guests[0].age", "required"), ("terms", "required")
        ], errors
        assert format_submission({"terms": True}, "openai", "call_1")["tool_call_id"] == "call_1"
        for module in pkgutil.walk_packages(acme.__path__, "acme."):
            importlib.import_module(module.name)
    """
    run_process(isolated_python, "-I", "-c", program, cwd=tmp_path)


def test_wheel_keeps_models_prompts_and_tools(isolated_python, tmp_path):
    program = """if True:
        import pydantic
        from acme.intake import SCHEMA, SYSTEM_PROMPT, TEXT_PROMPT, Form, tool, vectors

        assert tool("anthropic")["name"] == "formloom_collect"
        assert "period" in SYSTEM_PROMPT and "period" in TEXT_PROMPT
        assert SCHEMA["$id"].endswith("1.0.0/intake/schema.json")
        for vector in (vector for vector in vectors() if vector["kind"] == "form"):
            try:
                is_accepted = bool(Form.model_validate(vector["form"]))
            except pydantic.ValidationError:
                is_accepted = False
            assert is_accepted == (vector["valid"] or vector["level"] == "rule"), vector
            print(is_accepted)
    """
    assert set(run_process(isolated_python, "-I", "-c", program, cwd=tmp_path).split()) == {"True", "False"}


@pytest.mark.parametrize("loader", ["import", "require"])
def test_npm_package_passes_every_vector(node_project, vector_paths, vector_count, loader):
    assert int(run_process("node", "run-vectors.mjs", loader, "acme", *vector_paths, cwd=node_project)) == vector_count


def test_npm_modules_have_the_same_exports_in_both_formats(node_project_with_peers, version_directory):
    program = """
        import assert from "node:assert/strict";
        import { createRequire } from "node:module";
        const require = createRequire(import.meta.url);
        for (const name of ["intake", "intake/forms/trip", "store", "element", "react"]) {
          const [imported, required] = [await import(`acme/${name}`), require(`acme/${name}`)];
          assert.match(require.resolve(`acme/${name}`), /_cjs/);
          assert.deepEqual(Object.keys(required).sort(), Object.keys(imported));
        }
        const { FormView } = require("acme/react");
        const properties = { surface: require("acme/intake"), form: require("acme/intake/forms/trip").FORM };
        const html = require("react-dom/server").renderToString(require("react").createElement(FormView, properties));
        assert.match(html, /<formwright-form/);
        console.log(JSON.stringify(await import("acme/intake")));
    """
    exports = json.loads(run_process("node", "--input-type=module", "-e", program, cwd=node_project_with_peers))
    surface = fw.Surface.load(version_directory / "intake")
    constant_names = re.findall(r"^export const (\w+)", (version_directory / "intake/index.ts").read_text(), re.M)
    assert exports.keys() > set(constant_names)
    assert (exports["SYSTEM_PROMPT"], exports["TOOLS"]["openai"]) == (surface.system_prompt, surface.tool("openai"))


def test_npm_declarations_type_check_in_both_formats(node_project_with_peers):
    shutil.copy(node_project_with_peers / "use-types.ts", node_project_with_peers / "use-types.cts")
    options = ["--strict", "--noEmit", "--module", "node16", "--target", "es2022"]
    run_process(NODE_MODULES / ".bin/tsc", *options, "use-types.ts", "use-types.cts", cwd=node_project_with_peers)


def test_ajv_agrees_with_vectors_of_level_schema(node_project_with_peers, version_directory):
    surface = fw.Surface.load(version_directory / "intake")
    vectors = [json.loads(line) for line in (version_directory / "intake/vectors.jsonl").read_bytes().splitlines()]
    answer_vectors = [vector for vector in vectors if vector["kind"] == "answers" and vector["level"] == "schema"]
    schemas = {vector["id"]: json.dumps(surface.answers_schema(vector["form"])) for vector in answer_vectors}
    output = run_process("node", "check-schemas.mjs", cwd=node_project_with_peers, input=json.dumps(schemas))
    assert int(output) == len(schemas) + sum(vector["kind"] == "form" for vector in vectors)


def test_unsupported_module_syntax_is_rejected():
    with pytest.raises(ValueError, match="export default 1"):
        convert_to_commonjs("export default 1;\n")
