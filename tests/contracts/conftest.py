"""Provide a small project, and helpers that run commands and edit files."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from formwright.cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def small_project(tmp_path, monkeypatch):
    """A project that publishes quickly, as the working directory."""
    directory = tmp_path / "tiny"
    directory.mkdir()
    (directory / "formwright.yaml").write_text(
        "name: tiny\nproviders: [openai]\nsurfaces:\n  ask:\n    fieldTypes: [text, date]\n    maxFields: 2\n"
        "    features: {showIf: false, sections: false}\n"
    )
    monkeypatch.chdir(directory)
    return directory


@pytest.fixture(scope="session")
def write_spec(tmp_path_factory):
    """A function that returns the path of a host's spec. Equal specs share a file, and so a compilation."""
    directory, paths_by_text = tmp_path_factory.mktemp("specs"), {}

    def write_spec(members):
        text = json.dumps({"name": "host", "version": "1.0.0", "extends": "formloom"} | members)
        if text not in paths_by_text:
            paths_by_text[text] = directory / f"{len(paths_by_text)}.json"
            paths_by_text[text].write_text(text)
        return paths_by_text[text]

    return write_spec


@pytest.fixture
def run_cli():
    """A function that runs a command in this process and asserts its exit status."""

    def run_cli(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run_cli


@pytest.fixture
def replace_in_file():
    def replace_in_file(path, old, new):
        text = Path(path).read_text()
        assert old in text
        Path(path).write_text(text.replace(old, new))

    return replace_in_file
