"""Open a registry, and its vectors, that Formwright 0.1.0 published."""

import json
import re
import shutil
import tarfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import formwright as fw
from tests.contracts.conftest import ROOT
from tests.contracts.consumers.run_vectors import check_vector


@pytest.fixture(autouse=True)
def legacy_project(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/fixtures/format-1/published", tmp_path / "project"))
    shutil.unpack_archive("registry.tar.gz")


def test_unchanged_project_differs_only_in_wording(run_cli):
    for sides in (("registry", "."), (".", "registry")):
        report = json.loads(run_cli("diff", *sides, "--format", "json").stdout)
        assert report["bump"] in ("none", "patch"), report


def test_registry_verifies_and_takes_new_versions(run_cli, replace_in_file):
    run_cli("verify", "registry")
    run_cli("publish", "--to", "registry", "--version", "1.0.1")
    replace_in_file("forms.yaml", "maximum: 10", "maximum: 7")
    assert "bound-tightened" in run_cli("diff", "registry/legacy/1.0.0", ".", status=1).stdout
    assert "Versions checked: 2. Problems: 0." in run_cli("verify", "registry").stdout


def collect_exports(version):
    """Return the paths in both packages of `version`, and the names that their modules export."""
    directory = Path("registry/legacy", version)
    with zipfile.ZipFile(*directory.glob("*.whl")) as wheel, tarfile.open(*directory.glob("*.tgz")) as tarball:
        paths = {path for path in (*wheel.namelist(), *tarball.getnames()) if ".dist-info/" not in path}
        declarations_path = next(path for path in paths if re.fullmatch(r"package/ask/index(\.d)?\.ts", path))
        declarations = tarball.extractfile(declarations_path).read().decode()
        models, module = (wheel.read(f"legacy/ask/{name}.py").decode() for name in ("models", "__init__"))
    return {
        "paths": paths - {declarations_path},
        "typescript": set(re.findall(r"^export (?:declare )?\w+ (\w+)", declarations, re.M)),
        "models": set(re.findall(r"^(?:class )?([A-Z]\w*[a-z]\w*)[(: ]", models, re.M)),
        "module": set(re.findall(r'"(\w+)"', re.search(r"__all__ = \[[^]]*", module)[0])),
    }


def test_packages_keep_their_files_and_exports(run_cli):
    run_cli("publish", "--to", "registry", "--version", "1.0.1")
    old_exports, new_exports = collect_exports("1.0.0"), collect_exports("1.0.1")
    for kind, names in old_exports.items():
        assert len(names) > 5
        assert names - new_exports[kind] == set(), kind


def test_format_1_vectors_pass():
    surface = fw.Surface.load("registry/legacy/1.0.0/ask")
    functions = SimpleNamespace(
        validate_form=surface.validate,
        validate_answers=surface.validate_answers,
        get_visible_fields=surface.get_visible_fields,
    )
    vectors = [json.loads(line) for line in Path("registry/legacy/1.0.0/ask/vectors.jsonl").read_bytes().splitlines()]
    assert {(vector["format"], vector["kind"]) for vector in vectors} == {
        (1, "form"),
        (1, "answers"),
        (1, "visibility"),
    }
    # An integer between 2.5 and 2.5 was valid in 0.1.0, and is now rejected.
    [unanswerable_vector] = [vector for vector in vectors if vector["id"] == "form-167"]
    assert [error.code for error in surface.validate(unanswerable_vector["form"]).errors] == ["unanswerable"]
    for vector in vectors:
        if vector["form"] != unanswerable_vector["form"]:
            check_vector(functions, vector)
