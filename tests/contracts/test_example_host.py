"""Run the example host outside the checkout, as its README describes."""

import json
import re
import shutil

import pytest

import formwright as fw
from tests.contracts.conftest import ROOT
from tests.contracts.processes import run_process


@pytest.fixture(scope="module")
def published_host(tmp_path_factory):
    directory = shutil.copytree(ROOT / "examples/host-repo", tmp_path_factory.mktemp("example") / "host")
    run_process("formwright", "generate", cwd=directory)
    assert "5 passed" in run_process("sh", "ci.sh", "registry", cwd=directory)
    return directory


@pytest.fixture(autouse=True)
def host_copy(published_host, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(published_host, tmp_path / "host"))


def test_tightened_rule_is_major_with_witness(run_cli, replace_in_file):
    replace_in_file("forms.yaml", "<= 2", "<= 1")
    [change] = json.loads(run_cli("diff", "registry", ".", "--format", "json", status=1).stdout)["changes"]
    assert (change["surface"], change["rule"], change["bump"]) == ("feedback", "rule-tightened", "major")
    form = change["witness"]["form"]
    assert [field["type"] for field in form["fields"]] == ["rating", "rating"]
    assert fw.Surface.load("generated/feedback").validate(form).success
    assert [error.code for error in fw.Surface(spec="forms.yaml").validate(form).errors] == ["too-many-ratings"]


def test_removed_field_type_needs_major_version(run_cli, replace_in_file):
    replace_in_file("formwright.yaml", "select, date]", "select]")
    error_output = run_cli("publish", "--to", "registry", "--version", "1.1.0", status=1).stderr
    witness = json.loads(re.search("form: (.*)", error_output)[1])
    run_cli("publish", "--to", "registry", "--version", "2.0.0")
    old, new = (fw.Surface.load(f"registry/acme-forms/{version}/intake") for version in ("1.0.0", "2.0.0"))
    assert (old.validate(witness).success, new.validate(witness).success) == (True, False)
    assert "Versions checked: 2. Problems: 0." in run_cli("verify", "registry").stdout
